import { InputError } from '../../../../core/input-error.ts';
import type { Random } from '../../../../core/random.ts';
import { angelKey } from '../../rules/angel-rules.ts';
import { ANGEL_KINDS, type AngelKind } from '../../angels.ts';
import {
  HERO_CLASSES,
  type AngelSpawn,
  type Cell,
  type HeroClass,
  type LeagueInput,
} from '../../vocabulary.ts';
import { executeCloseCall, strategyCloseCall, veteranBout } from './close-calls.ts';
import { drawMelee, drawTerrain, several } from './melee.ts';
import { meeting, withRest, withRound, type Fighter } from './scripts.ts';
import { HIGHEST_LEVEL, Stable, type Drafting } from './stable.ts';

const MOST_LEVELS_AT_ONCE = 500;
/** These come in numbers, to bring a hero to a level or an HP that no single angel would. */
const FLOCKING: readonly AngelKind[] = ['XPAngel', 'LevelUpAngel', 'DarkAngel'];

function drawAngels(random: Random, { row, col }: Cell, most: number): AngelSpawn[] {
  return several(random.between(0, most), () => {
    const flocks = random.below(4) === 0;
    const kind = random.pick(flocks ? FLOCKING : ANGEL_KINDS);
    return several(flocks ? random.between(2, 6) : 1, () => ({ kind, row, col }));
  }).flat();
}

/** Two fighters meet for a round or a few. Afterwards they try to part, and one may go on to later drafts. */
function bout(fighters: Fighter[], stable: Stable, random: Random): LeagueInput {
  const [left, right] = random.shuffle(fighters);
  const { script: approach, arrival, ring, ids } = meeting(left!, right!, drawTerrain(random));
  const mostAngels = random.pick([0, 0, 3]);
  let script = withRound(approach, arrival, drawAngels(random, ring, mostAngels));
  for (let more = random.pick([0, 0, 0, 1, 1, 2, 3]); more > 0; more--)
    script = withRound(script, {}, drawAngels(random, ring, mostAngels));

  for (const [leaver, stayer] of [ids, ids.toReversed()])
    stable.offer(withRound(script, { [leaver]: 'U', [stayer]: 'D' }), leaver, stayer);
  return script;
}

/**
 * With no angels to arrange it, an outright kill shows only on a veteran below the limit whom a novice could not kill.
 * So novices wear the greatest Knights down, and now and then the stoutest below the limit meets a novice Knight.
 */
function execution(stable: Stable, { random, rules }: Drafting): LeagueInput {
  const share = rules['knight.execute.limit'] * random.pick([1, 1.1]);
  const fighters =
    random.below(4) === 0
      ? [stable.novice('knight'), stable.best('knight', ({ hp, maxHp }) => (hp < share * maxHp ? hp : 0))]
      : [
          stable.novice(random.pick(HERO_CLASSES)),
          stable.best('knight', ({ maxHp }) => maxHp * random.fraction()),
        ];
  return bout(fighters, stable, random);
}

/** A fighter waits, while its strategies work on it, and then angels come. */
function rest(name: HeroClass, stable: Stable, random: Random): LeagueInput {
  const fighter = stable.draw(name);
  const rested = withRest(fighter.script, random.pick([0, 0, 0, 1, 4]));
  const script = withRound(rested, {}, drawAngels(random, fighter, 4));
  stable.offer(script, fighter.id);
  return script;
}

/** Each level is a step of the engine and a line of the log, in every one of countless drafts. */
function refuseSteepLevels({ rules, stage }: Drafting): void {
  const gifts = stage === 2 ? HERO_CLASSES.map((name) => rules[angelKey('XPAngel', name, 'xp')]!) : [];
  const most = Math.max(rules['xp.kill'] + HIGHEST_LEVEL * rules['xp.kill_per_level'], ...gifts);
  if (most / rules['xp.per_level'] <= MOST_LEVELS_AT_ONCE) return;
  throw new InputError(
    `under these rules one kill or gift can bring over ${MOST_LEVELS_AT_ONCE} levels, too many for small cases; raise xp.per_level`,
  );
}

export function drafter(drafting: Drafting): (key?: string) => LeagueInput {
  const { random, stage } = drafting;
  refuseSteepLevels(drafting);
  const stable = new Stable(drafting);
  return (key = '') => {
    const named = HERO_CLASSES.filter((name) => key.includes(name));
    const name = random.pick(named.length > 0 ? named : HERO_CLASSES);
    if (stage === 2 && random.below(4) > 0) {
      if (key.startsWith('knight.execute.limit')) return executeCloseCall(drafting);
      if (key.endsWith('share_cap')) return veteranBout(name, drafting);
      if (/(above|below)_divisor$/.test(key)) return strategyCloseCall(name, drafting);
    }
    if (key === 'knight.execute.limit' && random.below(2) === 0) return execution(stable, drafting);
    if (random.below(key === '' ? 2 : 20) === 0) return drawMelee(random, stage);
    if (stage === 2 && random.below(3) === 0) return rest(name, stable, random);
    const opponent = random.pick(named.length > 0 && random.below(2) === 0 ? named : HERO_CLASSES);
    return bout([stable.draw(name), stable.draw(opponent)], stable, random);
  };
}
