import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo } from 'preact/hooks';
import type { Cell } from '../../vocabulary.ts';
import type { HeroRecord, Recording } from '../recording.ts';
import { Badges } from './badges.tsx';
import type { HeroFrame } from './frame.ts';
import { drawGround } from './ground.tsx';
import { IconButton } from './icon-button.tsx';
import { areaOf, centreOf, gather, roomOn, UNIT, type Area } from './layout.ts';
import { Pieces, Signs } from './pieces.tsx';
import { MARGIN, RULER, useCamera } from './use-camera.ts';
import { useKeys } from './use-keys.ts';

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
  const points = hero.cells.map(([, [row, col]]) => centreOf({ row, col }, area));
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

interface Props {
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

export function Board({ recording, round, heroes, chosen, spot, choose, children }: Props): JSX.Element {
  const area = useMemo(() => areaOf(recording), []);
  const { top, left, rows, cols } = area;
  const subject = spot ?? chosen;
  const target = subject && centreOf(subject, area);
  const { ref, cellSize, maxHeight, zoomedIn, canZoomIn, zoomIn, zoomOut } = useCamera(area, target);
  useKeys({ '+': zoomIn, '=': zoomIn, '-': zoomOut });

  // A hero or a scene may be chosen far down the page.
  const reveal = (): void => ref.current!.scrollIntoView({ block: 'nearest' });
  useEffect(() => chosen && reveal(), [chosen?.id]);
  useEffect(() => spot && reveal(), [spot]);

  const scenes = recording.scenes[round]!;
  const gatherings = gather(heroes, area, { round, chosen, room: roomOn(cellSize) });
  const magnify = Math.max(1, SMALLEST_PIECE / cellSize);
  const signs = { scenes, area, gatherings };
  const pieces = { gatherings, chosen, choose, size: cellSize * magnify };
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
