import type { JSX } from 'preact';
import type { Scene } from '../recording.ts';
import { statusOf, type HeroFrame } from './frame.ts';
import { centreOf, UNIT, type Area, type Gathering, type Point } from './layout.ts';
import { GraveShape, HeroShape, SceneShape, type SignKind } from './symbols.tsx';

const BAR_WIDTH = 72;
const MOST_NAMED = 12;

// In CSS pixels. What could not be read on a small piece is left out.
const SMALLEST_ID = 5.5;
export const SMALLEST_PIECE_WITH = { bar: 12, count: 22, level: 40, grave: 48 };

/** A style and not an attribute, so that a move glides. `--magnify` keeps pieces in sight on tiny cells. */
export const placed = ({ x, y }: Point, scale = 1): string =>
  `transform: translate(${x}px, ${y}px) scale(calc(${scale} * var(--magnify)))`;

const fontFor = (label: string): number => Math.min(46, 72 / label.length + 4);

function describe(hero: HeroFrame): string {
  const { name, level, hp, maxHp, row, col } = hero;
  return `${name} at ${row} ${col}, level ${level}, HP ${hp}/${maxHp}. ${statusOf(hero)}`.trim();
}

export const describeAll = (heroes: readonly HeroFrame[]): string =>
  [...heroes.slice(0, MOST_NAMED).map(describe), ...(heroes.length > MOST_NAMED ? ['…'] : [])].join('\n');

function Bar({ hero: { hp, maxHp } }: { readonly hero: HeroFrame }): JSX.Element {
  const bar = { x: -BAR_WIDTH / 2, y: 36, height: 10, rx: 3 };
  return (
    <>
      <rect class="bar" {...bar} width={BAR_WIDTH} />
      <rect class="bar full" {...bar} width={BAR_WIDTH * Math.min(hp / maxHp, 1)} />
    </>
  );
}

function Token({ hero, size }: { readonly hero: HeroFrame; readonly size: number }): JSX.Element {
  const font = fontFor(String(hero.id));
  const detailed = size >= SMALLEST_PIECE_WITH.bar;
  return (
    <>
      <title>{describe(hero)}</title>
      <HeroShape of={hero.class} />
      {hero.death && (
        <g transform="translate(32 -26) scale(.6)">
          <GraveShape />
        </g>
      )}
      {(font * size) / UNIT >= SMALLEST_ID && (
        <text class="label" font-size={font}>
          {hero.id}
        </text>
      )}
      {detailed && !hero.death && <Bar hero={hero} />}
      {size >= SMALLEST_PIECE_WITH.level && !hero.death && hero.level > 0 && (
        <g class="level" transform="translate(32 -32)">
          <circle r={17} />
          <text>{hero.level}</text>
        </g>
      )}
      {detailed && hero.offMap && (
        <text class="whereabouts" y={-40}>
          {hero.row}, {hero.col}
        </text>
      )}
    </>
  );
}

export interface PiecesProps {
  readonly gatherings: readonly Gathering[];
  readonly chosen: HeroFrame | undefined;
  /** Of a piece that has a cell to itself, in CSS pixels. */
  readonly size: number;
  readonly choose: (hero: number | undefined) => void;
}

/** In the order of ids, since an element that keeps its place in the document also keeps its transition. */
export const tokensOf = (gatherings: readonly Gathering[]): Gathering['shown'] =>
  gatherings.flatMap(({ shown }) => shown).sort((a, b) => a.hero.id - b.hero.id);

/** Each click on a group of heroes chooses the next of them. */
export const nextOf = (heroes: readonly HeroFrame[], chosen: HeroFrame | undefined): number =>
  (heroes.find(({ id }) => id > (chosen?.id ?? -1)) ?? heroes[0]!).id;

export function Pieces({ gatherings, chosen, size, choose }: PiecesProps): JSX.Element {
  const graves = gatherings.filter(
    ({ buried, shown }) => buried.length > 0 && (shown.length === 0 || size >= SMALLEST_PIECE_WITH.grave),
  );
  // A crowd that is too small for a count looks like a pile.
  const piles = size < SMALLEST_PIECE_WITH.count ? gatherings.filter(({ rest }) => rest.length > 0) : [];
  return (
    <>
      {piles.map(({ centre, rest }) => (
        <g
          class={`piece ${rest[0]!.death ? 'dead' : ''}`}
          style={placed(centre)}
          onClick={() => choose(nextOf(rest, chosen))}
        >
          <title>{describeAll(rest)}</title>
          <g transform="translate(22 16) scale(.8)">
            <HeroShape of={rest[0]!.class} />
          </g>
        </g>
      ))}
      {graves.map(({ centre, buried, shown }) => (
        <g class="piece graves" style={placed(centre)} onClick={() => choose(nextOf(buried, chosen))}>
          <title>{describeAll(buried)}</title>
          <g transform={shown.length > 0 ? 'translate(-38 30) scale(.35)' : 'scale(.6)'}>
            <GraveShape />
            {buried.length > 1 && size >= SMALLEST_PIECE_WITH.count && (
              <text x={14} y={30}>
                {buried.length}
              </text>
            )}
          </g>
        </g>
      ))}
      <g>
        {tokensOf(gatherings).map(({ hero, slot }) => (
          <g
            key={hero.id}
            class={`piece token ${hero.death ? 'dead' : ''}`}
            style={placed(slot, slot.scale)}
            onClick={() => choose(hero === chosen ? undefined : hero.id)}
          >
            {hero === chosen && <circle class="chosen" r={size >= SMALLEST_PIECE_WITH.bar ? 49 : 100} />}
            <Token hero={hero} size={size * slot.scale} />
          </g>
        ))}
      </g>
    </>
  );
}

interface SignsProps {
  readonly scenes: readonly Scene[];
  readonly kind: SignKind;
  readonly area: Area;
  readonly gatherings: readonly Gathering[];
}

/** One sign on each cell that has a scene of this kind. */
export function Signs({ scenes, kind, area, gatherings }: SignsProps): JSX.Element {
  const places = scenes.filter((scene) => scene.kind === kind).map((scene) => placed(centreOf(scene, area)));
  const occupied = new Set(gatherings.map(({ centre }) => placed(centre)));
  return (
    <g class={`signs ${kind}`}>
      {[...new Set(places)].map((place) => (
        <g class={occupied.has(place) ? undefined : 'alone'} style={place}>
          {kind !== 'fight' && <rect x={-48} y={-48} width={96} height={96} rx={12} />}
          <SceneShape of={kind} />
        </g>
      ))}
    </g>
  );
}
