import type { Hit } from '../../engine/events.ts';
import { div } from '../../engine/float.ts';
import type { Hero } from '../../engine/hero.ts';
import { playScript } from '../../engine/script.ts';
import { angelKey } from '../../rules/angel-rules.ts';
import type { AngelKind } from '../../angels.ts';
import { HERO_CLASSES, type HeroClass, type LeagueInput } from '../../vocabulary.ts';
import { limitOf } from '../fairness/fight-watchers.ts';
import { drawTerrain, several } from './melee.ts';
import type { Drafting } from './stable.ts';

// A threshold shows only to a hero within a few HP of it, so here angels are chosen to put a hero there.

const MOST_TRAINING = 48;
const MOST_HP_ANGELS = 7;
const HP_ANGELS = ['DarkAngel', 'Dracula', 'LifeGiver', 'SmallAngel', 'GoodBoy'] as const;

/** The fewest angels that bring a hero to this HP without passing its maximum, or else those that come nearest. */
function angelsToReach(target: number, { kind, hp, maxHp }: Hero, { rules }: Drafting): readonly AngelKind[] {
  const giftOf = (angel: AngelKind): number => rules[angelKey(angel, kind.name, 'hp')]!;
  const gifts = HP_ANGELS.map((angel) => [angel, giftOf(angel)] as const);
  const ways = new Map<number, readonly AngelKind[]>([
    [Math.min(giftOf('Spawner'), maxHp), ['TheDoomer', 'Spawner']],
    [hp, []],
  ]);
  let nearest = hp;
  // A map's iteration also takes in the entries added on the way, which makes this a breadth-first search.
  for (const [from, angels] of ways) {
    if (Math.abs(from - target) < Math.abs(nearest - target)) nearest = from;
    if (nearest === target) break;
    for (const [angel, gift] of angels.length < MOST_HP_ANGELS ? gifts : []) {
      const to = from + gift;
      if (to > 0 && to <= maxHp && !ways.has(to)) ways.set(to, [...angels, angel]);
    }
  }
  return ways.get(nearest)!;
}

/** Heroes in a row, each with the angels that visit it in round 1. In round 2 the first of two steps up to the second. */
function lineUp(
  terrain: string,
  heroes: readonly (readonly [HeroClass, readonly AngelKind[]])[],
): LeagueInput {
  return {
    terrain: [terrain.repeat(heroes.length)],
    heroes: heroes.map(([name], col) => ({ class: name, row: 0, col })),
    moves: heroes.length === 1 ? ['_', '_'] : ['__', 'R_'],
    angels: [heroes.flatMap(([, kinds], col) => kinds.map((kind) => ({ kind, row: 0, col }))), []],
  };
}

function after(name: HeroClass, angels: readonly AngelKind[], { rulebook }: Drafting): Hero {
  const script = lineUp('L', [[name, angels]]);
  return playScript({ ...script, moves: ['_'] }, rulebook)[0]!;
}

const flock = (count: number, kind: AngelKind): AngelKind[] => several(count, () => kind);

/** A hero whose HP is right on a threshold of its strategies. */
export function strategyCloseCall(name: HeroClass, drafting: Drafting): LeagueInput {
  const { random } = drafting;
  const training = flock(random.below(random.between(1, 21)), 'LevelUpAngel');
  const hero = after(name, training, drafting);
  const { attackAbove, attackBelow, defendBelow } = hero.kind.strategies;
  const target = div(hero.maxHp, random.pick([attackAbove, attackBelow, defendBelow]));
  return lineUp(drawTerrain(random), [[name, [...training, ...angelsToReach(target, hero, drafting)]]]);
}

/** A victim near Execute's limit, and a Knight so weakened that its ordinary hits may not kill. */
export function executeCloseCall(drafting: Drafting): LeagueInput {
  const { random, rulebook } = drafting;
  const training = flock(random.below(random.pick([12, MOST_TRAINING])), 'XPAngel');
  const knight = ['knight', [...training, ...flock(random.between(2, 5), 'Dracula')]] as const;
  const name = random.pick(HERO_CLASSES);
  const levels = flock(random.below(13), 'LevelUpAngel');
  const terrain = drawTerrain(random);

  let execute: Hit | undefined;
  playScript(lineUp(terrain, [knight, [name, levels]]), rulebook, {
    hit: (hit) => void (execute ??= hit.ability === 'execute' ? hit : undefined),
  });
  const offset = random.pick([-1, 1]) * random.pick([1, 2, 3, 10, 20]);
  const wounds = execute
    ? angelsToReach(limitOf(execute).result + offset, after(name, levels, drafting), drafting)
    : [];
  return lineUp(terrain, [knight, [name, [...levels, ...wounds]]]);
}

/** A hero of a level at which what grows with levels may have reached its cap. */
export function veteranBout(name: HeroClass, { random }: Drafting): LeagueInput {
  const opponent = [random.pick(HERO_CLASSES), flock(random.below(8), 'XPAngel')] as const;
  return lineUp(drawTerrain(random), [[name, flock(random.below(MOST_TRAINING), 'XPAngel')], opponent]);
}
