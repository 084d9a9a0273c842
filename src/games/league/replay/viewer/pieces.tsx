// The heroes on the map: their pieces, the signs of events and the badges.
import type { JSX } from 'preact';
import { clamp } from '../../../../core/numbers.ts';
import type { Scene } from '../recording.ts';
import { findCentre, type Area, type CellLayout, type Point } from './layout.ts';
import { describeStatus, type HeroFrame } from './playback.ts';
import {
  BADGE,
  CountShape,
  EffectShape,
  GraveShape,
  HeroShape,
  SceneShape,
  UNIT,
  type SignKind,
} from './widgets.tsx';

const BAR_WIDTH = 72;
const MOST_NAMED = 12;

// In CSS pixels. What could not be read on a small piece is left out.
const SMALLEST_ID = 5.5;
const SMALLEST_PIECE_WITH = { bar: 12, count: 22, level: 40, grave: 48 };

/** A CSS transform rather than an SVG attribute, so that moves are animated. `--magnify` keeps pieces in sight on tiny cells. */
const toTransform = ({ x, y }: Point, scale = 1): string =>
  `transform: translate(${x}px, ${y}px) scale(calc(${scale} * var(--magnify)))`;

const chooseFontSize = (label: string): number => Math.min(46, 72 / label.length + 4);

function describeHero(hero: HeroFrame): string {
  const { name, level, hp, maxHp, row, col } = hero;
  return `${name} at ${row} ${col}, level ${level}, HP ${hp}/${maxHp}. ${describeStatus(hero)}`.trim();
}

const describeHeroes = (heroes: readonly HeroFrame[]): string =>
  [...heroes.slice(0, MOST_NAMED).map(describeHero), ...(heroes.length > MOST_NAMED ? ['…'] : [])].join('\n');

function HpBar({ hero: { hp, maxHp } }: { readonly hero: HeroFrame }): JSX.Element {
  const bar = { x: -BAR_WIDTH / 2, y: 36, height: 10, rx: 3 };
  return (
    <>
      <rect class="bar" {...bar} width={BAR_WIDTH} />
      <rect class="bar full" {...bar} width={BAR_WIDTH * Math.min(hp / maxHp, 1)} />
    </>
  );
}

function HeroPiece({ hero, size }: { readonly hero: HeroFrame; readonly size: number }): JSX.Element {
  const font = chooseFontSize(String(hero.id));
  const detailed = size >= SMALLEST_PIECE_WITH.bar;
  return (
    <>
      <title>{describeHero(hero)}</title>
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
      {detailed && !hero.death && <HpBar hero={hero} />}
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
  readonly layouts: readonly CellLayout[];
  readonly chosen: HeroFrame | undefined;
  /** The size of a piece that has a cell to itself, in CSS pixels. */
  readonly size: number;
  readonly choose: (hero: number | undefined) => void;
}

/** Sorted by id, since an element is animated only while it keeps its place in the document. */
const listShownHeroes = (layouts: readonly CellLayout[]): CellLayout['shown'] =>
  layouts.flatMap(({ shown }) => shown).sort((a, b) => a.hero.id - b.hero.id);

/** Each click on a group of heroes chooses the next of them. */
const findNextId = (heroes: readonly HeroFrame[], chosen: HeroFrame | undefined): number =>
  (heroes.find(({ id }) => id > (chosen?.id ?? -1)) ?? heroes[0]!).id;

export function Pieces({ layouts, chosen, size, choose }: PiecesProps): JSX.Element {
  const graves = layouts.filter(
    ({ buried, shown }) => buried.length > 0 && (shown.length === 0 || size >= SMALLEST_PIECE_WITH.grave),
  );
  // A crowd that is too small for a count looks like a pile.
  const piles = size < SMALLEST_PIECE_WITH.count ? layouts.filter(({ rest }) => rest.length > 0) : [];
  return (
    <>
      {piles.map(({ centre, rest }) => (
        <g
          class={`piece ${rest[0]!.death ? 'dead' : ''}`}
          style={toTransform(centre)}
          onClick={() => choose(findNextId(rest, chosen))}
        >
          <title>{describeHeroes(rest)}</title>
          <g transform="translate(22 16) scale(.8)">
            <HeroShape of={rest[0]!.class} />
          </g>
        </g>
      ))}
      {graves.map(({ centre, buried, shown }) => (
        <g
          class="piece graves"
          style={toTransform(centre)}
          onClick={() => choose(findNextId(buried, chosen))}
        >
          <title>{describeHeroes(buried)}</title>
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
        {listShownHeroes(layouts).map(({ hero, slot }) => (
          <g
            key={hero.id}
            class={`piece token ${hero.death ? 'dead' : ''}`}
            style={toTransform(slot, slot.scale)}
            onClick={() => choose(hero === chosen ? undefined : hero.id)}
          >
            {hero === chosen && <circle class="chosen" r={size >= SMALLEST_PIECE_WITH.bar ? 49 : 100} />}
            <HeroPiece hero={hero} size={size * slot.scale} />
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
  readonly layouts: readonly CellLayout[];
}

/** One sign on each cell that has a scene of this kind. */
export function Signs({ scenes, kind, area, layouts }: SignsProps): JSX.Element {
  const places = scenes
    .filter((scene) => scene.kind === kind)
    .map((scene) => toTransform(findCentre(scene, area)));
  const occupied = new Set(layouts.map(({ centre }) => toTransform(centre)));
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

/** In CSS pixels. A badge is at least this large, unless its piece is too small for that. */
const READABLE_BADGE = 15;
/** A badge's size as a share of its piece's. At `least`, it stays within the piece's square and covers no neighbour. */
const SHARE_OF_PIECE = { least: 0.36, most: 0.85 };

/** Puts a badge on a corner of a piece of `size` pixels. A larger badge lies further out, so that the id stays visible. */
function placeOnCorner(side: -1 | 1, size: number): string {
  const share = clamp(READABLE_BADGE / size, SHARE_OF_PIECE.least, SHARE_OF_PIECE.most);
  const offset = side * (20 + 30 * share);
  return `translate(${offset} ${offset}) scale(${(share * UNIT) / BADGE})`;
}

/** Badges for effects and for the number of hidden heroes on a cell. They are drawn last, so that no piece hides them. */
export function Badges({ layouts, chosen, size, choose }: PiecesProps): JSX.Element {
  const affected = listShownHeroes(layouts).filter(({ hero }) => hero.effect && !hero.death);
  const crowds = size < SMALLEST_PIECE_WITH.count ? [] : layouts.filter(({ rest }) => rest.length > 0);
  return (
    <>
      {crowds.map(({ centre, rest }) => (
        <g
          class={`piece crowd ${rest.some(({ death }) => death) ? 'fatal' : ''}`}
          style={toTransform(centre)}
          onClick={() => choose(findNextId(rest, chosen))}
        >
          <title>{describeHeroes(rest)}</title>
          <g transform={placeOnCorner(1, size)}>
            <CountShape count={rest.length} />
          </g>
        </g>
      ))}
      <g class="effects">
        {affected.map(({ hero, slot }) => (
          <g key={hero.id} style={toTransform(slot, slot.scale)}>
            <g transform={placeOnCorner(-1, size * slot.scale)}>
              <EffectShape stuns={hero.effect!.stuns} />
            </g>
          </g>
        ))}
      </g>
    </>
  );
}
