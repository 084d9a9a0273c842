import type { AngelKind } from '../../angels.ts';
import { div } from '../../engine/arithmetic.ts';
import type { Hit } from '../../engine/events.ts';
import type { Hero } from '../../engine/hero.ts';
import { playScript } from '../../engine/round-runner.ts';
import { angelKey } from '../../rules/angel-rules.ts';
import { HERO_CLASSES, type HeroClass, type LeagueInput } from '../../vocabulary.ts';
import { findLimitStep } from '../fairness/detectors.ts';
import { drawTerrain, repeated, several, withRound, withWait } from '../scripts.ts';
import type { GeneratorContext } from './corpus.ts';

// A threshold shows only to a hero within a few HP of it, so here angels are chosen to put a hero there.

const MOST_XP_ANGELS = 48;
const MOST_HP_ANGELS = 10;
const HP_ANGELS = ['DarkAngel', 'Dracula', 'LifeGiver', 'SmallAngel', 'GoodBoy'] as const;

/** The fewest angels that bring a hero to this HP without passing its maximum, or else those that come nearest. */
function angelsToReach(
  target: number,
  { kind, hp, maxHp }: Hero,
  { rules }: GeneratorContext,
): readonly AngelKind[] {
  const findGift = (angel: AngelKind): number => rules[angelKey(angel, kind.name, 'hp')]!;
  const gifts = HP_ANGELS.map((angel) => [angel, findGift(angel)] as const);
  const ways = new Map<number, readonly AngelKind[]>([
    [Math.min(findGift('Spawner'), maxHp), ['TheDoomer', 'Spawner']],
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

/** Heroes in a row, each with the angels that visit it in round 1. In round 2 the first joins the second. */
function inOneRow(
  terrain: string,
  heroes: readonly (readonly [HeroClass, readonly AngelKind[]])[],
): LeagueInput {
  return {
    terrain: [terrain.repeat(heroes.length)],
    heroes: heroes.map(([name], col) => ({ class: name, row: 0, col })),
    moves: ['_', heroes.length === 1 ? '_' : 'R'].map((move) => move.padEnd(heroes.length, '_')),
    angels: [heroes.flatMap(([, kinds], col) => kinds.map((kind) => ({ kind, row: 0, col }))), []],
  };
}

function playAlone(name: HeroClass, angels: readonly AngelKind[], { rulebook }: GeneratorContext): Hero {
  const script = inOneRow('L', [[name, angels]]);
  return playScript({ ...script, moves: ['_'] }, rulebook)[0]!;
}

/** A hero whose HP is right on a threshold of its strategies. */
export function strategyBoundary(name: HeroClass, context: GeneratorContext): LeagueInput {
  const { random } = context;
  const levelAngels = repeated(random.below(random.between(1, 21)), 'LevelUpAngel');
  const hero = playAlone(name, levelAngels, context);
  const { attackAbove, attackBelow, defendBelow } = hero.kind.strategies;
  const target = div(hero.maxHp, random.pick([attackAbove, attackBelow, defendBelow]));
  return inOneRow(drawTerrain(random), [[name, [...levelAngels, ...angelsToReach(target, hero, context)]]]);
}

/** A victim near Execute's limit, and a Knight so weakened that its ordinary hits may not kill. */
export function executeBoundary(context: GeneratorContext): LeagueInput {
  const { random, rulebook } = context;
  const levelAngels = repeated(random.below(random.pick([12, MOST_XP_ANGELS])), 'XPAngel');
  const knight = ['knight', [...levelAngels, ...repeated(random.between(2, 5), 'Dracula')]] as const;
  const name = random.pick(HERO_CLASSES);
  const levels = repeated(random.below(21), 'LevelUpAngel');
  const terrain = drawTerrain(random);

  let execute: Hit | undefined;
  playScript(inOneRow(terrain, [knight, [name, levels]]), rulebook, {
    hit: (hit) => void (execute ??= hit.ability === 'execute' ? hit : undefined),
  });
  const offset = random.pick([-1, 1]) * random.pick([1, 2, 3, 10, 20]);
  const wounds = execute
    ? angelsToReach(findLimitStep(execute).result + offset, playAlone(name, levels, context), context)
    : [];
  return inOneRow(terrain, [knight, [name, [...levels, ...wounds]]]);
}

/** A hero of a level at which what grows with levels may have reached its cap. */
export function highLevelFight(name: HeroClass, { random }: GeneratorContext): LeagueInput {
  const opponent = [random.pick(HERO_CLASSES), repeated(random.below(8), 'XPAngel')] as const;
  return inOneRow(drawTerrain(random), [[name, repeated(random.below(MOST_XP_ANGELS), 'XPAngel')], opponent]);
}

/** What one hero may have been through: levels, shifts, a revival, and wounds that leave it at any HP or just alive. */
function drawPast(name: HeroClass, context: GeneratorContext): AngelKind[] {
  const { random } = context;
  const episodes: readonly (() => readonly AngelKind[])[] = [
    () => repeated(random.between(1, 3), 'LevelUpAngel'),
    () => repeated(random.between(5, 12), 'XPAngel'),
    () => repeated(4, 'XPAngel'),
    () => ['TheDoomer', 'Spawner'],
    () => [random.pick(context.rulebook.angelKinds)],
  ];
  const past = several(random.below(4), () => random.pick(episodes)()).flat();
  const hero = playAlone(name, past, context);
  if (!hero.alive || random.below(3) > 0) return past;
  const target = random.between(1, random.pick([10, hero.maxHp]));
  return [
    ...past,
    ...angelsToReach(target, hero, context),
    ...several(random.below(2), () => random.pick(HP_ANGELS)),
  ];
}

/** One hero, two that fight, or one that fights its two neighbours in turn, each with a past of its own. */
export function heroesWithPasts(context: GeneratorContext): LeagueInput {
  const { random } = context;
  const names = several(random.pick([1, 2, 2, 3, 3]), () => random.pick(HERO_CLASSES));
  const heroes = names.map((name) => [name, drawPast(name, context)] as const);
  const script = inOneRow(drawTerrain(random), heroes);
  if (names.length < 3) return withWait(script, random.pick([0, 0, 1]));
  // By the second fight the first hero has stepped back or died, and the middle one may try to flee from the third.
  const secondFight = withRound(script, { 0: 'L', 2: 'L' });
  return random.below(2) === 0 ? secondFight : withRound(secondFight, { [random.between(1, 2)]: 'R' });
}
