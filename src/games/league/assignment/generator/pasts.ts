import type { AngelKind } from '../../angels.ts';
import { HERO_CLASSES, type HeroClass, type LeagueInput } from '../../vocabulary.ts';
import { after, angelsToReach, HP_ANGELS, inOneRow } from './boundaries.ts';
import type { GeneratorContext } from './corpus.ts';
import { drawTerrain, several } from './random-walks.ts';
import { repeated, withRound, withWait } from './scripts.ts';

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
  const hero = after(name, past, context);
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
  // The first steps back or is dead by then, and the one in the middle may try to get away from the last.
  const secondFight = withRound(script, { 0: 'L', 2: 'L' });
  return random.below(2) === 0 ? secondFight : withRound(secondFight, { [random.between(1, 2)]: 'R' });
}
