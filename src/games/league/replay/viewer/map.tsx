// The map's panel: the board with its ground and rulers, the zoom, and the legend.
import type { ComponentChildren, JSX, RefObject } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useRef, useState } from 'preact/hooks';
import { clamp } from '../../../../core/numbers.ts';
import { capitalised } from '../../../../core/wording.ts';
import { HERO_CLASSES, toLetter, TERRAINS, type Cell, type Stage } from '../../vocabulary.ts';
import type { HeroRecord, Recording } from '../recording.ts';
import { countRoom, findCentre, layOutHeroes, measureArea, type Area, type Point } from './layout.ts';
import { Badges, Pieces, Signs } from './pieces.tsx';
import type { HeroFrame } from './playback.ts';
import {
  BADGE,
  CountShape,
  EffectShape,
  GraveShape,
  HeroShape,
  Icon,
  IconButton,
  SceneShape,
  UNIT,
  useKeys,
  usePrinting,
} from './widgets.tsx';

// In CSS pixels.
const LEAST_TEXTURED_CELL = 14;
const SMALLEST_PIECE = 11;
const RULER_SPACING = 22;

const RULER_STEPS = [1, 2, 5, 10, 20, 50, 100];
const MOST_GLIDING_HEROES = 100;

function drawRuler(axis: 'rows' | 'cols', first: number, count: number, cellSize: number): JSX.Element {
  const step = RULER_STEPS.find((cells) => cells * cellSize >= RULER_SPACING) ?? RULER_STEPS.at(-1)!;
  const numbers = Array.from({ length: count }, (_, at) => first + at).filter((at) => at % step === 0);
  return (
    <div class={`ruler ${axis}`} aria-hidden="true">
      {numbers.map((number) => (
        <span style={{ '--at': `${(number - first + 0.5) * cellSize}px` }}>{number}</span>
      ))}
    </div>
  );
}

function Trail({ hero, round, area }: { hero: HeroRecord; round: number; area: Area }): JSX.Element {
  const points = hero.cells.map(([, [row, col]]) => findCentre({ row, col }, area));
  const now = hero.cells.findLastIndex(([since]) => since <= round);
  const through = (from: number, to?: number): string =>
    points
      .slice(from, to)
      .map(({ x, y }) => `${x},${y}`)
      .join(' ');
  return (
    <g class={`trail ${hero.class}`}>
      <polyline class="ahead" points={through(now)} />
      <polyline class="edge" points={through(0, now + 1)} />
      <polyline class="behind" points={through(0, now + 1)} />
      <circle cx={points[0]!.x} cy={points[0]!.y} r={9} />
    </g>
  );
}

interface BoardProps {
  readonly recording: Recording;
  readonly round: number;
  readonly heroes: readonly HeroFrame[];
  readonly chosen: HeroFrame | undefined;
  /** A cell to point out. */
  readonly spot: Cell | undefined;
  readonly choose: (hero: number | undefined) => void;
  /** More tools, beside the zoom. */
  readonly children: ComponentChildren;
}

export function Board({ recording, round, heroes, chosen, spot, choose, children }: BoardProps): JSX.Element {
  const area = useMemo(() => measureArea(recording), []);
  const { top, left, rows, cols } = area;
  const subject = spot ?? chosen;
  const target = subject && findCentre(subject, area);
  const { ref, isMeasured, cellSize, maxHeight, zoomedIn, canZoomIn, zoomIn, zoomOut } = useCamera(
    area,
    target,
  );
  useKeys({ '+': zoomIn, '=': zoomIn, '-': zoomOut });

  // A hero or a scene may be chosen far down the page, so the map scrolls back into view.
  const reveal = (): void => ref.current!.scrollIntoView({ block: 'nearest' });
  useEffect(() => chosen && reveal(), [chosen?.id]);
  useEffect(() => spot && reveal(), [spot]);

  const scenes = recording.scenes[round]!;
  // Pieces that were drawn before the map knew its size would be seen gliding down from a huge one.
  const layouts = layOutHeroes(isMeasured ? heroes : [], area, { round, chosen, room: countRoom(cellSize) });
  const magnify = Math.max(1, SMALLEST_PIECE / cellSize);
  const signs = { scenes, area, layouts };
  const pieces = { layouts, chosen, choose, size: cellSize * magnify };
  const layer = {
    viewBox: [left, top, cols, rows].map((cells) => cells * UNIT).join(' '),
    width: cols * cellSize,
    height: rows * cellSize,
  };
  return (
    <>
      <div class="tools">
        {children}
        <IconButton icon="minus" label="Zoom out" enabled={zoomedIn} onClick={zoomOut} />
        <IconButton icon="plus" label="Zoom in" enabled={canZoomIn} onClick={zoomIn} />
      </div>
      <div
        ref={ref}
        class={`board ${zoomedIn ? 'pannable' : ''}`}
        tabIndex={zoomedIn ? 0 : -1}
        role="img"
        aria-label="The map. The table of heroes and the round's events tell all that it shows."
        style={{
          maxHeight: `${maxHeight}px`,
          '--ruler': `${RULER}px`,
          '--margin': `${MARGIN}px`,
          '--magnify': magnify,
          '--pixel': UNIT / cellSize,
        }}
      >
        {useMemo(() => drawRuler('cols', left, cols, cellSize), [cellSize])}
        {useMemo(() => drawRuler('rows', top, rows, cellSize), [cellSize])}
        <svg class={`ground ${cellSize >= LEAST_TEXTURED_CELL ? 'textured' : ''}`} {...layer}>
          {useMemo(() => drawGround(recording.terrain), [])}
        </svg>
        <svg class={`pieces ${heroes.length <= MOST_GLIDING_HEROES ? 'gliding' : ''}`} {...layer}>
          <Signs kind="fight" {...signs} />
          {chosen && <Trail hero={recording.heroes[chosen.id]!} round={round} area={area} />}
          <Pieces {...pieces} />
          <Signs kind="helped" {...signs} />
          <Signs kind="hit" {...signs} />
          <Badges {...pieces} />
          {spot && target && <circle class="spot" cx={target.x} cy={target.y} r={0.72 * UNIT * magnify} />}
        </svg>
      </div>
    </>
  );
}

function traceTerrain(letters: string, row: number, letter: string): string {
  const runs = [...letters.matchAll(new RegExp(`${letter}+`, 'g'))];
  return runs
    .map(
      ({ index, 0: { length } }) =>
        `M${index * UNIT} ${row * UNIT}h${length * UNIT}v${UNIT}H${index * UNIT}z`,
    )
    .join('');
}

/** One shape for each terrain of each row: few enough to build at once, and small enough to skip when out of sight. */
const drawGround = (rows: readonly string[]): JSX.Element[] =>
  rows.flatMap((letters, row) =>
    TERRAINS.map((terrain) => <path class={terrain} d={traceTerrain(letters, row, toLetter(terrain))} />),
  );

// Lengths are in CSS pixels.
const RULER = 20;
/** Left free around the map, since the badge of a small piece reaches over its cell. */
const MARGIN = 7;
const FRAME = RULER + 2 * MARGIN;
const LARGEST_CELL = 200;
/** What the heading, the controls and the legend take of the window's height. */
const HEIGHT_TAKEN = 250;
const LEAST_HEIGHT = 260;
const ROOM_ON_PAPER = { width: 600, height: 600 };

export interface Camera {
  /** Attach this to the element that scrolls. */
  readonly ref: RefObject<HTMLDivElement | null>;
  /** False in the first drawing, before the room for the map is known. */
  readonly isMeasured: boolean;
  readonly cellSize: number;
  readonly maxHeight: number;
  readonly zoomedIn: boolean;
  readonly canZoomIn: boolean;
  readonly zoomIn: () => void;
  readonly zoomOut: () => void;
}

/** Fits the area to the window, zooms by doubling, and keeps the target in sight. */
function useCamera(area: Area, target: Point | undefined): Camera {
  const ref = useRef<HTMLDivElement>(null);
  const printing = usePrinting();
  const [roomOnScreen, setRoom] = useState({ width: 0, height: 0 });
  const room = printing ? ROOM_ON_PAPER : roomOnScreen;
  const [zoom, setZoom] = useState(1);
  const fit = Math.min((room.width - FRAME) / area.cols, (room.height - FRAME) / area.rows);
  const sizeAt = (factor: number): number => clamp(fit * factor, 0.1, LARGEST_CELL);
  const cellSize = sizeAt(printing ? 1 : zoom);
  const middleBeforeZoom = useRef<Point | undefined>(undefined);

  useLayoutEffect(() => {
    const measure = (): void =>
      setRoom({
        width: ref.current!.offsetWidth - 1,
        height: Math.max(document.documentElement.clientHeight - HEIGHT_TAKEN, LEAST_HEIGHT),
      });
    measure();
    addEventListener('resize', measure);
    return () => removeEventListener('resize', measure);
  }, []);

  useLayoutEffect(() => {
    const point = target ?? middleBeforeZoom.current;
    middleBeforeZoom.current = undefined;
    if (!point) return;
    const { clientWidth, clientHeight } = ref.current!;
    ref.current!.scrollTo(
      (point.x / UNIT - area.left) * cellSize - (clientWidth - FRAME) / 2,
      (point.y / UNIT - area.top) * cellSize - (clientHeight - FRAME) / 2,
    );
  }, [cellSize, target?.x, target?.y]);

  function zoomTo(factor: number): void {
    if (factor < 1 || (factor > zoom && cellSize === LARGEST_CELL)) return;
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = ref.current!;
    middleBeforeZoom.current = {
      x: ((scrollLeft + (clientWidth - FRAME) / 2) / cellSize + area.left) * UNIT,
      y: ((scrollTop + (clientHeight - FRAME) / 2) / cellSize + area.top) * UNIT,
    };
    setZoom(factor);
  }

  return {
    ref,
    isMeasured: room.height > 0,
    cellSize,
    maxHeight: room.height + 1,
    zoomedIn: cellSize > sizeAt(1),
    canZoomIn: cellSize < LARGEST_CELL,
    zoomIn: () => zoomTo(zoom * 2),
    zoomOut: () => zoomTo(zoom / 2),
  };
}

function LegendItem({
  name,
  size,
  children,
}: {
  name: string;
  size?: number;
  children: JSX.Element;
}): JSX.Element {
  return (
    <li>
      <Icon size={size}>{children}</Icon> {name}
    </li>
  );
}

export const Legend = ({ stage }: { readonly stage: Stage }): JSX.Element => (
  <ul class="legend" aria-label="Legend">
    {HERO_CLASSES.map((name) => (
      <LegendItem name={capitalised(name)}>
        <HeroShape of={name} />
      </LegendItem>
    ))}
    {TERRAINS.map((name) => (
      <LegendItem name={capitalised(name)}>
        <rect class="swatch" width={UNIT} height={UNIT} fill={`url(#${name})`} />
      </LegendItem>
    ))}
    <LegendItem name="Fight">
      <SceneShape of="fight" />
    </LegendItem>
    {stage === 2 && (
      <>
        <LegendItem name="Angel that helps">
          <SceneShape of="helped" />
        </LegendItem>
        <LegendItem name="Angel that hits">
          <SceneShape of="hit" />
        </LegendItem>
      </>
    )}
    <LegendItem name="Stunned" size={BADGE}>
      <EffectShape stuns />
    </LegendItem>
    <LegendItem name="Burning" size={BADGE}>
      <EffectShape stuns={false} />
    </LegendItem>
    <LegendItem name="Level" size={BADGE}>
      <g class="level">
        <circle r={19} />
        <text>1</text>
      </g>
    </LegendItem>
    <LegendItem name="Others here" size={BADGE}>
      <CountShape count={1} />
    </LegendItem>
    <LegendItem name="Dead">
      <GraveShape />
    </LegendItem>
  </ul>
);
