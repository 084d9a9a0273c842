import type { JSX } from 'preact';
import type { Scene } from '../recording.ts';
import { statusOf, type HeroFrame } from './frame.ts';
import { centreOf, type Area, type Gathering, type Point } from './layout.ts';
import { EffectShape, GraveShape, HeroShape, SceneShape, type SignKind } from './symbols.tsx';

const BAR_WIDTH = 72;
const MOST_NAMED = 12;

/** A style and not an attribute, so that a move glides. `--magnify` keeps pieces in sight on tiny cells. */
const placed = ({ x, y }: Point, scale = 1): string =>
  `transform: translate(${x}px, ${y}px) scale(calc(${scale} * var(--magnify)))`;

const fontFor = (label: string): number => Math.min(46, 72 / label.length + 4);

function describe(hero: HeroFrame): string {
  const { name, level, hp, maxHp, row, col } = hero;
  return `${name} at ${row} ${col}, level ${level}, HP ${hp}/${maxHp}. ${statusOf(hero)}`.trim();
}

const describeAll = (heroes: readonly HeroFrame[]): string =>
  [...heroes.slice(0, MOST_NAMED).map(describe), ...(heroes.length > MOST_NAMED ? ['…'] : [])].join('\n');

function Vitals({ hero: { hp, maxHp, level, effect } }: { readonly hero: HeroFrame }): JSX.Element {
  const bar = { x: -BAR_WIDTH / 2, y: 36, height: 10, rx: 3 };
  return (
    <>
      <rect class="bar" {...bar} width={BAR_WIDTH} />
      <rect class="bar full" {...bar} width={BAR_WIDTH * Math.min(hp / maxHp, 1)} />
      {level > 0 && (
        <g class="level" transform="translate(32 -32)">
          <circle r={17} />
          <text>{level}</text>
        </g>
      )}
      {effect && (
        <g transform="translate(-34 -29)">
          <EffectShape stuns={effect.stuns} />
        </g>
      )}
    </>
  );
}

function Token({ hero, detailed }: { readonly hero: HeroFrame; readonly detailed: boolean }): JSX.Element {
  return (
    <>
      <title>{describe(hero)}</title>
      <HeroShape of={hero.class} />
      {hero.death && (
        <g transform="translate(32 -26) scale(.6)">
          <GraveShape />
        </g>
      )}
      {detailed && (
        <text class="label" font-size={fontFor(String(hero.id))}>
          {hero.id}
        </text>
      )}
      {detailed && !hero.death && <Vitals hero={hero} />}
      {detailed && hero.offMap && (
        <text class="whereabouts" y={-40}>
          {hero.row}, {hero.col}
        </text>
      )}
    </>
  );
}

interface Props {
  readonly gatherings: readonly Gathering[];
  readonly chosen: HeroFrame | undefined;
  /** Whether cells are large enough for writing. */
  readonly detailed: boolean;
  readonly choose: (hero: number | undefined) => void;
}

export function Pieces({ gatherings, chosen, detailed, choose }: Props): JSX.Element {
  // An element that keeps its place in the document also keeps its transition.
  const tokens = gatherings.flatMap(({ shown }) => shown).sort((a, b) => a.hero.id - b.hero.id);
  const graves = gatherings.filter(({ buried }) => buried.length > 0);
  const crowds = gatherings.flatMap(({ rest }) => rest ?? []);
  return (
    <>
      {graves.map(({ centre, buried, shown }) => (
        <g class="piece graves" style={placed(centre)} onClick={() => choose(buried[0]!.id)}>
          <title>{describeAll(buried)}</title>
          <g transform={shown.length > 0 ? 'translate(-38 30) scale(.35)' : 'scale(.6)'}>
            <GraveShape />
            {buried.length > 1 && (
              <text x={14} y={24}>
                {buried.length}
              </text>
            )}
          </g>
        </g>
      ))}
      <g>
        {tokens.map(({ hero, slot }) => (
          <g
            key={hero.id}
            class={`piece token ${hero.death ? 'dead' : ''}`}
            style={placed(slot, slot.scale)}
            onClick={() => choose(hero === chosen ? undefined : hero.id)}
          >
            {hero === chosen && <circle class="chosen" r={detailed ? 49 : 100} />}
            <Token hero={hero} detailed={detailed} />
          </g>
        ))}
      </g>
      {crowds.map(({ heroes, slot }) => (
        <g class="piece crowd" style={placed(slot, slot.scale)} onClick={() => choose(heroes[0]!.id)}>
          <title>{describeAll(heroes)}</title>
          <circle r={46} />
          <text font-size={fontFor(`+${heroes.length}`)}>+{heroes.length}</text>
        </g>
      ))}
    </>
  );
}

interface SignsProps {
  readonly scenes: readonly Scene[];
  readonly kind: SignKind;
  readonly area: Area;
}

/** One sign on each cell that has a scene of this kind. */
export function Signs({ scenes, kind, area }: SignsProps): JSX.Element {
  const places = scenes.filter((scene) => scene.kind === kind).map((scene) => placed(centreOf(scene, area)));
  return (
    <g class={`signs ${kind}`}>
      {[...new Set(places)].map((place) => (
        <g style={place}>
          {kind !== 'fight' && <rect x={-47} y={-47} width={94} height={94} rx={16} />}
          <SceneShape of={kind} />
        </g>
      ))}
    </g>
  );
}
