import { sumBy } from '../../../../core/lists.ts';
import { isSameCell } from '../../assignment/scripts.ts';
import type { Hit, Observer } from '../../engine/events.ts';
import type { Hero } from '../../engine/hero.ts';
import { findTerrain } from '../../engine/round-runner.ts';
import { formatHeroName } from '../../output/observers.ts';
import type { LeagueRules } from '../../rules/table.ts';
import type { LeagueInput, Terrain } from '../../vocabulary.ts';
import {
  burnSteps,
  CRITICAL_RULE,
  damageSteps,
  describeArithmetic,
  isCapped,
  isCritical,
  isOutright,
  showSteps,
  stepNamed,
} from './arithmetic.ts';
import { nameClass, type MaybeTag, type Recorder, type Tag } from './recorder.ts';

export const DAMAGE: Tag = {
  words: 'An attack deals the wrong damage',
  rule: "But for Execute's outright kill, an ability deals round(round(base x land bonus) x modifier), in floats, from the state before the fight.",
  assumes: 'reading.rounding',
};
const STILL_DEFLECTED = 'Deflect still takes its ordinary damage.';
const EXECUTE: Tag = {
  words: "Execute's outright kill goes wrong",
  rule: `Below a share of its maximum HP, which grows with the Knight's level up to a cap, the victim dies outright. ${STILL_DEFLECTED}`,
  assumes: 'reading.deflected_execute',
};
const LIMIT_RULE =
  "The limit is a share of the victim's present maximum HP. That share grows with the Knight's level, and not the victim's.";
const CAP_RULE = "Execute's limit stops growing at {knight.execute.limit_cap} of the victim's maximum HP.";
const SHIFT_RULE = {
  rule: "Each shift by a strategy or an angel is added to each of that hero's own modifiers, for the rest of the game. Only Execute's against a Knight never shifts.",
  assumes: 'reading.execute_on_knight',
} as const;
const SHIFTED: Tag = { words: "the attacker's modifiers have been shifted", ...SHIFT_RULE };
const PLAIN_BACKSTAB: Tag = {
  words: 'it deflects a Backstab in woods that is not critical',
  rule: 'Deflect takes a Backstab as it was dealt, with the land bonus once, and with the critical factor only if it had that.',
};
const LEFT_HOME: Tag = {
  words: 'the attacker has fought on its home terrain, and is now off it',
  rule: 'The land bonus holds only for a fight on the home terrain, and for the effect of that fight.',
};
export const WIZARD_DAMAGE: Tag = {
  words: "A Wizard's attack deals the wrong damage",
  rule: "Drain and Deflect are each rounded once, and Drain goes by the victim's HP before the fight. Deflect takes the opponent's two hits before modifiers, each rounded after its land bonus, and does nothing to a Wizard.",
  isSpecialCase: true,
};

export const REPLACING_RULE =
  'A hero holds one effect: a new one ends both the damage and the stun of the old. A Wizard leaves none and ends none.';
export const REPLACED: Tag = { words: 'the effect has replaced another', rule: REPLACING_RULE };
const REPLACED_BY_OTHER: Tag = { words: 'the effect has replaced one of another kind', rule: REPLACING_RULE };
const REPLACED_STUN: Tag = { words: 'Ignite has replaced an effect that stuns', rule: REPLACING_RULE };

/** A victim with more of its HP than this is far from any limit that a program might have. */
const NEAR_EXECUTE = 0.6;

/** The hits of an attacker's two abilities. */
type AttackHits = readonly [Hit, Hit];

const sumDamage = (attack: AttackHits): number => sumBy(attack, ({ damage }) => damage);

/** Writes down each attack. */
export function fights(input: LeagueInput, rules: LeagueRules, recorder: Recorder): Observer {
  let heroes: readonly Hero[] = [];
  let terrain: Terrain | undefined;
  let round = 0;
  let stepsBefore = 0;
  let hits: Hit[] = [];

  const findLandBonus = ({ kind }: Hero): number => (terrain === kind.home ? kind.landBonus : 1);

  function describeAttacker(attacker: Hero): MaybeTag[] {
    const { shifts, shiftsFrom, firstStrategyRound } = recorder.findPast(attacker);
    const isShiftedTwin = (hero: Hero): boolean =>
      hero !== attacker && hero.kind === attacker.kind && recorder.findPast(hero).shifts.length > 0;
    const shifted = [
      ...[...shiftsFrom].map((source) => `the attacker has a shift from ${source}`),
      firstStrategyRound < round && 'the attacker has a shift from the strategy of an earlier round',
      shifts.length > 1 && 'the attacker has several shifts',
    ];
    const [, ...described] = recorder.describe(attacker, 'the attacker');
    return [
      heroes.some(isShiftedTwin) && {
        words: "another hero of the attacker's class has been shifted",
        ...SHIFT_RULE,
      },
      { words: `the attacker is a ${nameClass(attacker)}`, bearsOnRounding: true, hasOwnCode: true },
      ...described,
      shifts.length > 0 && SHIFTED,
      ...shifted.map((words) => words && { words, ...SHIFT_RULE, broader: SHIFTED }),
      `the attacker is ${terrain === attacker.kind.home ? 'on' : 'off'} its home terrain`,
    ];
  }

  function backstab(hit: Hit): MaybeTag[] {
    const { attacker } = hit;
    if (hit.ability !== 'backstab' || terrain !== 'woods') return [];
    const every = rules['rogue.backstab.critical_every'];
    return [
      [...recorder.findPast(attacker).terrainsFought].some((other) => other !== 'woods') &&
        'a Rogue in woods has fought on other terrain before',
      ((round - 1) % every === 0) !== (attacker.fights % every === 0) &&
        "a Rogue's count of fights is not that of the rounds",
      attacker.fights > 0 && 'a Rogue in woods has fought before',
      attacker.fights > 0 && isCritical(hit) && 'a critical hit is due after the first fight',
    ].map((words) => words && { words, ...CRITICAL_RULE });
  }

  /**
   * Some programs recognise the one modifier that never shifts by its value of 1, which other modifiers can reach too.
   */
  function hasBeenNeutral(hit: Hit): boolean {
    const { attacker, victim, ability } = hit;
    let mod = stepNamed(hit, 'damage')!.operands.mod;
    if (mod === undefined || (ability === 'execute' && victim.kind === attacker.kind)) return false;
    for (const shift of recorder.findPast(attacker).shifts.toReversed())
      if (Math.abs((mod -= shift) - 1) < 0.001) return true;
    return false;
  }

  function deflected(incoming: AttackHits): MaybeTag[] {
    const { attacker } = incoming[0];
    return [
      incoming.some(isCritical) && 'the Wizard takes a critical Backstab',
      incoming.some(isOutright) && {
        words: 'Execute kills the Wizard outright',
        rule: 'Deflect takes the ordinary damage of Execute and Slam, even when Execute kills outright.',
        assumes: 'reading.deflected_execute',
      },
      recorder.findPast(attacker).shifts.length > 0 && "the victim's modifiers have been shifted",
      attacker.fights > 0 && 'the victim has fought before',
    ];
  }

  /** Only a victim that an ordinary attack would leave alive tells where the limit is. */
  function execute([hit, slam]: AttackHits): void {
    const { attacker, victim } = hit;
    const { hp } = victim;
    // Under one reading of Deflect, an outright kill has no base.
    const base = stepNamed(hit, 'base')?.result ?? hp;
    const mod = attacker.modifier(victim.kind.index);
    const ordinary = Math.round(base * findLandBonus(attacker) * mod) + slam.damage;
    if (!isOutright(hit) && (ordinary >= hp || hp > victim.maxHp * NEAR_EXECUTE)) return;
    const conditions = [
      `the victim's HP is ${isOutright(hit) ? 'below' : 'above'} the limit`,
      ...[mod < 1 && 'below 1', mod < 0.01 && '0 or less'].map(
        (words) =>
          words &&
          isOutright(hit) && {
            words: `Execute's modifier is ${words}`,
            rule: `An outright kill takes all of the victim's HP, whatever the modifier. ${STILL_DEFLECTED}`,
            assumes: 'reading.deflected_execute' as const,
          },
      ),
      attacker.level > 0 && { words: 'the Knight is above level 0', rule: LIMIT_RULE },
      isCapped(hit) ? { words: 'the limit is at its cap', rule: CAP_RULE } : 'the limit is short of its cap',
      victim.level > 0 && { words: 'the victim is above level 0', rule: LIMIT_RULE },
    ];
    const working = (): string[] => [
      showSteps(hit, hit.steps.slice(0, 2)),
      `${formatHeroName(victim)} has HP ${hp}, so it ${isOutright(hit) ? 'dies' : `takes only ${ordinary}`}`,
    ];
    recorder.add(victim, 'hp', EXECUTE, conditions, {
      source: { hero: attacker.id, steps: stepsBefore },
      working,
      isLifeOrDeath: true,
      isMasked: ordinary >= hp,
    });
  }

  function strike(attack: AttackHits, incoming: AttackHits): void {
    const { attacker, victim, ability } = attack[0];
    const { hp } = victim;
    const deflects = attacker.kind.name === 'wizard' && victim.kind.name !== 'wizard';
    const state = describeAttacker(attacker);
    const conditions: MaybeTag[] = [
      heroes.some((hero) => !hero.alive && isSameCell(hero, victim)) && {
        words: 'a dead hero lies on the cell',
        rule: 'Two living heroes on a cell fight, whoever lies dead there.',
      },
      deflects &&
        incoming[0].ability === 'backstab' &&
        terrain === 'woods' &&
        !isCritical(incoming[0]) &&
        PLAIN_BACKSTAB,
      ability === 'execute' &&
        isCapped(attack[0]) &&
        hp <= victim.maxHp * NEAR_EXECUTE && {
          words: "the victim is near Execute's limit, which is at its cap",
          rule: CAP_RULE,
        },
      ...backstab(deflects ? incoming[0] : attack[0]),
      terrain !== attacker.kind.home &&
        recorder.findPast(attacker).terrainsFought.has(attacker.kind.home) &&
        LEFT_HOME,
      ...state,
      attack.some(hasBeenNeutral) && {
        words: 'a modifier was exactly 1 before a shift',
        rule: "Every modifier shifts, whatever its value. Only Execute's against a Knight never does.",
        assumes: 'reading.execute_on_knight',
      },
      ...recorder.describe(victim, 'the victim'),
      `the attacker has the ${attacker.id < victim.id ? 'lower' : 'higher'} id`,
      attacker.fights > 0 ? 'the attacker has fought before' : "it is the attacker's first fight",
      terrain === victim.kind.home && 'the victim is on its home terrain',
      terrain !== findTerrain(input.terrain, input.heroes[attacker.id]!) &&
        'the attacker began on other terrain',
      sumDamage(incoming) >= attacker.hp && 'the attacker dies in the same fight',
      ...describeArithmetic(attack, findLandBonus(attacker)),
      hp < victim.maxHp && 'the victim is wounded',
      recorder.findPast(victim).shiftsFrom.has('a strategy') && 'the victim has applied a strategy',
      victim.effectRoundsLeft > 0 && 'the victim is under an effect',
      attacker.effectRoundsLeft > 0 && 'the attacker is under an effect',
      ...(deflects ? deflected(incoming) : []),
    ];
    const working = (): string[] => [
      ...attack.map((hit) => showSteps(hit, damageSteps(hit))),
      `${formatHeroName(victim)}: HP ${hp} - ${attack.map(({ damage }) => damage).join(' - ')} = ${hp - sumDamage(attack)}`,
    ];
    if (ability === 'execute') execute(attack);
    // Deflect depends on the attack that the Wizard takes, which has just been written down.
    const source = { hero: attacker.id, steps: deflects ? recorder.steps.length : stepsBefore };
    recorder.add(victim, 'hp', ability === 'drain' ? WIZARD_DAMAGE : DAMAGE, conditions, {
      source,
      working,
      isMasked: sumDamage(attack) >= hp,
    });

    const past = recorder.findPast(victim);
    if (sumDamage(attack) >= hp)
      past.killedBy = isOutright(attack[0]) ? "Execute's outright kill" : 'a fight';
    if (ability === 'drain') return;
    const overTime = attack[1].ability === 'ignite' ? burnSteps(attack[1]) : damageSteps(attack[1]);
    past.effectWorking =
      attack[1].ability === 'slam' ? undefined : (): string => showSteps(attack[1], overTime);
    const isReplacing = victim.effectRoundsLeft > 0;
    past.effect = [
      `the effect began ${terrain === 'woods' ? 'in' : 'outside'} woods`,
      isReplacing && REPLACED,
      isReplacing && victim.effect!.ability !== attack[1].ability && REPLACED_BY_OTHER,
      isReplacing && victim.effect!.stuns && ability === 'fireblast' && REPLACED_STUN,
      ...state,
    ];
  }

  return {
    roundStarted: (event) => void (round = event.round),
    moved: (event) => void (heroes = event.heroes),
    fightStarted(event) {
      const { first, second } = event;
      terrain = event.terrain;
      stepsBefore = recorder.steps.length;
      hits = [];
      for (const hero of [first, second]) recorder.findPast(hero).context.unshift('the hero fights');
      const [one, other] = [nameClass(first), nameClass(second)];
      recorder.note('two heroes fight', `a ${one} fights`, `a ${other} fights`, `a ${one} fights a ${other}`);
    },
    hit(hit) {
      // After the fourth hit the attacks land, and the state before the fight is gone.
      if (hits.push(hit) < 4) return;
      const [lead, reply] = [hits.slice(0, 2), hits.slice(2)] as unknown as [AttackHits, AttackHits];
      strike(lead, reply);
      strike(reply, lead);
      for (const [{ attacker }] of [lead, reply]) recorder.findPast(attacker).terrainsFought.add(terrain);
    },
  };
}
