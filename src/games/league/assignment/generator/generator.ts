import { InputError } from '../../../../core/input-error.ts';
import type { AngelKind } from '../../angels.ts';
import { angelKey } from '../../rules/angel-rules.ts';
import {
  HERO_CLASSES,
  type AngelSpawn,
  type Cell,
  type HeroClass,
  type LeagueInput,
} from '../../vocabulary.ts';
import {
  drawRandomWalks,
  drawTerrain,
  meeting,
  several,
  withRound,
  withWait,
  type Fighter,
} from '../scripts.ts';
import { executeBoundary, heroesWithPasts, highLevelFight, strategyBoundary } from './boundaries.ts';
import { Corpus, HIGHEST_LEVEL, type GeneratorContext } from './corpus.ts';

const MOST_LEVELS_AT_ONCE = 500;
/** These angels come several in a row, to bring a hero to a level or an HP that no single angel would. */
const REPEATED_ANGELS: readonly AngelKind[] = ['XPAngel', 'LevelUpAngel', 'DarkAngel'];

function drawAngels({ random, rulebook }: GeneratorContext, { row, col }: Cell, most: number): AngelSpawn[] {
  return several(random.between(0, most), () => {
    const repeats = random.below(4) === 0;
    const kind = random.pick(repeats ? REPEATED_ANGELS : rulebook.angelKinds);
    return several(repeats ? random.between(2, 6) : 1, () => ({ kind, row, col }));
  }).flat();
}

/** Two fighters meet for a round or a few. Afterwards they try to part, and one may go on to later scripts. */
function fight(fighters: Fighter[], corpus: Corpus, context: GeneratorContext): LeagueInput {
  const { random } = context;
  const [left, right] = random.shuffle(fighters);
  const { script: approach, arrival, cell, ids } = meeting(left!, right!, drawTerrain(random));
  const mostAngels = random.pick([0, 0, 3]);
  let script = withRound(approach, arrival, drawAngels(context, cell, mostAngels));
  for (let more = random.pick([0, 0, 0, 1, 1, 2, 3]); more > 0; more--)
    script = withRound(script, {}, drawAngels(context, cell, mostAngels));

  for (const [leaver, stayer] of [ids, ids.toReversed()])
    corpus.offer(withRound(script, { [leaver]: 'U', [stayer]: 'D' }), leaver, stayer);
  return script;
}

/**
 * With no angels to arrange it, an outright kill shows only on a high-level hero below the limit. So new heroes wear
 * the strongest Knights down, and now and then the one with most HP below the limit meets a new Knight.
 */
function outrightKill(corpus: Corpus, context: GeneratorContext): LeagueInput {
  const { random, rules } = context;
  const share = rules['knight.execute.limit'] * random.pick([1, 1.1]);
  const fighters =
    random.below(4) === 0
      ? [corpus.newHero('knight'), corpus.best('knight', ({ hp, maxHp }) => (hp < share * maxHp ? hp : 0))]
      : [
          corpus.newHero(random.pick(HERO_CLASSES)),
          corpus.best('knight', ({ maxHp }) => maxHp * random.fraction()),
        ];
  return fight(fighters, corpus, context);
}

/** A fighter waits, while its strategies work on it, and then angels come. */
function waitForAngels(name: HeroClass, corpus: Corpus, context: GeneratorContext): LeagueInput {
  const { random } = context;
  const fighter = corpus.draw(name);
  const waited = withWait(fighter.script, random.pick([0, 0, 0, 1, 4]));
  const script = withRound(waited, {}, drawAngels(context, fighter, 4));
  corpus.offer(script, fighter.id);
  return script;
}

/**
 * Refuses rules that give very many levels at once. Each level costs the engine a step and a line, in every script
 * tried.
 */
function refuseSteepLevels({ rules, stage }: GeneratorContext): void {
  const gifts = stage === 2 ? HERO_CLASSES.map((name) => rules[angelKey('XPAngel', name, 'xp')]!) : [];
  const most = Math.max(rules['xp.kill'] + HIGHEST_LEVEL * rules['xp.kill_per_level'], ...gifts);
  if (most / rules['xp.per_level'] <= MOST_LEVELS_AT_ONCE) return;
  throw new InputError(
    `under these rules one kill or gift can bring over ${MOST_LEVELS_AT_ONCE} levels, too many for small cases; raise xp.per_level`,
  );
}

export function createScriptGenerator(context: GeneratorContext): (key?: string) => LeagueInput {
  const { random, stage } = context;
  refuseSteepLevels(context);
  const corpus = new Corpus(context);
  return (key = '') => {
    const named = HERO_CLASSES.filter((name) => key.includes(name));
    const name = random.pick(named.length > 0 ? named : HERO_CLASSES);
    if (stage === 2 && random.below(4) > 0) {
      if (key.startsWith('knight.execute.limit')) return executeBoundary(context);
      if (key.endsWith('share_cap')) return highLevelFight(name, context);
      if (/(above|below)_divisor$/.test(key)) return strategyBoundary(name, context);
    }
    if (key === 'knight.execute.limit' && random.below(2) === 0) return outrightKill(corpus, context);
    if (key === '' && stage === 2 && random.below(2) === 0)
      return random.below(6) === 0 ? executeBoundary(context) : heroesWithPasts(context);
    if (random.below(key === '' ? 3 : 20) === 0)
      return drawRandomWalks(random, stage, context.rulebook.angelKinds);
    if (stage === 2 && random.below(3) === 0) return waitForAngels(name, corpus, context);
    const opponent = random.pick(named.length > 0 && random.below(2) === 0 ? named : HERO_CLASSES);
    return fight([corpus.draw(name), corpus.draw(opponent)], corpus, context);
  };
}
