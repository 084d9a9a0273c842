import { sumBy } from '../../../../core/lists.ts';
import { findPower } from '../../angels.ts';
import { div, float, round, times, type WorksheetStep } from '../../engine/arithmetic.ts';
import type { Hit, Observer } from '../../engine/events.ts';
import type { Hero } from '../../engine/hero.ts';
import { findTerrain } from '../../engine/round-runner.ts';
import { angelKey } from '../../rules/angel-rules.ts';
import type { LeagueRules } from '../../rules/table.ts';
import { COL_STEPS, detectStage, ROW_STEPS, type LeagueInput } from '../../vocabulary.ts';
import { cellKey } from '../scripts.ts';

/** The points on which programs that pass every official case still disagree. */
export const OPEN_RULES = {
  wizard_arithmetic:
    "Drain's or Deflect's damage depends on the order of its factors, or on rounding the pool",
  execute_limit: "Execute's victim is right at the limit",
  strategy_threshold: 'a strategy depends on whether its threshold is a whole number',
  dying_move: 'Spawner looks for a hero that an effect killed before its move',
  effect_in_grave: "it matters whether a revived hero's effect ran down while it was dead",
  negative_damage: 'negative damage heals',
  overheal: 'GoodBoy or SmallAngel would heal past the maximum',
  crowd: 'three living heroes meet on a cell',
  off_map: 'a hero steps off the map',
  strategy_rounding: "a strategy's cost or gain is not a whole number of HP",
  zero_hp: 'a fight or an angel leaves a hero with exactly 0 HP',
  execute_on_knight: 'a Knight that has used a strategy uses Execute on a Knight',
  shifted_half: 'the damage of a hit with a shifted modifier ends in a half',
  wizard_mutual_kill:
    'a Wizard and a hero of another class kill each other, and either death could be logged first',
} as const;

export type OpenRuleName = keyof typeof OPEN_RULES;

export interface DetectorContext {
  readonly input: LeagueInput;
  readonly rules: LeagueRules;
  /** The round being played. */
  readonly round: number;
  /**
   * Notes that another choice on this rule would change what becomes of this hero. `hpChanges` are what each such choice
   * would add to its HP, where that is all that would differ at once.
   */
  report(rule: OpenRuleName, hero: Hero, hpChanges?: readonly number[]): void;
}

/** Looks out for one open rule, or a few of a kind. */
export type Detector = (context: DetectorContext) => Observer;

const OTHER_ROUNDINGS = [-1, 1];

type Threshold = (maxHp: number, divisor: number) => number;

const FRACTIONAL_THRESHOLDS: readonly Threshold[] = [
  (maxHp, divisor) => maxHp / divisor,
  (maxHp, divisor) => times(float(1 / divisor), maxHp),
];

/** Gives the strategy that a hero with this HP would choose, and its HP after that, if `threshold` worked out the limits. */
function chooseStrategy(hp: number, { maxHp, kind }: Hero, threshold: Threshold): [string, number] {
  const { attackAbove, attackBelow, attackCost, defendBelow, defendGain } = kind.strategies;
  if (hp > threshold(maxHp, attackAbove) && hp < threshold(maxHp, attackBelow))
    return ['attack', hp - div(hp, attackCost)];
  return hp < threshold(maxHp, defendBelow) ? ['defend', hp + div(hp, defendGain)] : ['none', hp];
}

/** The engine raises no event for a hero that applies no strategy, so this checks every turn on which one could apply. */
export const strategyThresholds: Detector = (context) => {
  if (detectStage(context.input) === 1) return {};
  const whenStunned = context.rules['reading.strategy_when_stunned'] === 'apply';
  const beforeEffect = context.rules['reading.strategy_order'] === 'before_effect';
  // Before round 1 all are at full HP, which is below no threshold.
  let heroes: readonly Hero[] = [];

  function check(hero: Hero, hp: number): void {
    if (hp <= 0) return;
    const [chosen, after] = chooseStrategy(hp, hero, div);
    const changes = FRACTIONAL_THRESHOLDS.map((threshold) => chooseStrategy(hp, hero, threshold))
      .filter(([other]) => other !== chosen)
      .flatMap(([, other]) => [0, ...OTHER_ROUNDINGS].map((rounding) => other + rounding - after));
    if (changes.length > 0) context.report('strategy_threshold', hero, changes);
  }

  return {
    roundStarted() {
      for (const hero of heroes) {
        const chooses = hero.effectRoundsLeft === 0 || (beforeEffect && (whenStunned || !hero.effect!.stuns));
        if (chooses) check(hero, hero.hp);
      }
    },
    effectRan({ hero, effect }) {
      if (!beforeEffect && (whenStunned || !effect.stuns)) check(hero, hero.hp);
    },
    roundEnded: (event) => void (heroes = event.heroes),
  };
};

/** The official cases show that the other three classes' gains are rounded down. */
export const strategyRounding: Detector = (context) => ({
  strategyApplied({ hero, strategy, hpBefore }) {
    if (strategy === 'defend' && hero.kind.name !== 'wizard') return;
    const { attackCost, defendGain } = hero.kind.strategies;
    if (hpBefore % (strategy === 'attack' ? attackCost : defendGain) !== 0)
      context.report('strategy_rounding', hero, OTHER_ROUNDINGS);
  },
});

/** Nobody moves between the start of the fights and the end of the round, so the cells can be read then. */
export const positions: Detector = (context) => {
  const deadBeforeFights = new Set<Hero>();
  const fought = new Map<string, number>();
  return {
    killedByEffect: ({ hero }) => void deadBeforeFights.add(hero),
    fightStarted: ({ first }) => void fought.set(cellKey(first), 0),
    roundEnded({ heroes }) {
      for (const hero of heroes) {
        if (!findTerrain(context.input.terrain, hero)) context.report('off_map', hero);
        const others =
          fought.size === 0 || deadBeforeFights.has(hero) ? undefined : fought.get(cellKey(hero));
        if (others === 2) context.report('crowd', hero);
        if (others !== undefined) fought.set(cellKey(hero), others + 1);
        if (hero.alive) deadBeforeFights.delete(hero);
        else deadBeforeFights.add(hero);
      }
      fought.clear();
    },
  };
};

/** How far a product may stray with the way in which a program stores and multiplies its factors. */
const HALF_SLACK = 0.001;
/** The floats of a large product stray further, by up to this share of it. */
const FLOAT_SLACK = 2 ** -20;

const multiply = (factors: WorksheetStep['operands']): number =>
  Object.values(factors).reduce((product, factor) => product * factor, 1);

/** What a product rounds to, which next to a half is either neighbour. */
function listRoundings(product: number): number[] {
  const below = Math.floor(product);
  const isHalf = Math.abs(product - below - 0.5) <= Math.max(HALF_SLACK, Math.abs(product) * FLOAT_SLACK);
  return isHalf ? [below, below + 1] : [round(product)];
}

/** The step that gives a hit's damage, or a burn's, from a modifier. An outright kill has none. */
const modifiedStep = ({ steps }: Hit, name: 'damage' | 'burn' = 'damage'): WorksheetStep | undefined =>
  steps.find((step) => step.name === name && 'mod' in step.operands);

const listStepRoundings = (step: WorksheetStep | undefined): number[] =>
  step ? listRoundings(step.unrounded!) : [];

function wizardDamages(hit: Hit): number[] {
  const step = modifiedStep(hit);
  const pool = step?.operands.pool;
  const withRoundedPool =
    pool === undefined ? [] : listRoundings(multiply({ ...step!.operands, pool: round(pool) }));
  return [...listStepRoundings(step), ...withRoundedPool];
}

export const findLimitStep = ({ steps }: Hit): WorksheetStep => steps.find(({ name }) => name === 'limit')!;

/** The limit may be rounded, cut to a whole number or left as it is, and HP equal to it may or may not be enough. */
function executeDamages(hit: Hit): number[] {
  const { hp } = hit.victim;
  const { result, unrounded } = findLimitStep(hit);
  if (hp === result) return [hp];
  // The ordinary damage of an outright kill was not worked out, so it might be any.
  return hp === Math.floor(unrounded!) ? [-Infinity] : [];
}

/** What a hit would deal with this much added to its modifier. */
function damagesWithShift(hit: Hit, shift: number): number[] {
  const operands = modifiedStep(hit)?.operands;
  return operands && shift !== 0 ? listRoundings(multiply({ ...operands, mod: operands.mod! + shift })) : [];
}

/** An ambiguity in an attack's damage is harmless only if the victim dies of it either way. */
export const ambiguousDamage: Detector = (context) => {
  const deflectsVictimHp = context.rules['reading.deflected_execute'] === 'victim_hp';
  const isExecuteFixed = context.rules['reading.execute_on_knight'] === 'fixed';
  const shifted = new Set<Hero>();
  const strategyShifts = new Map<Hero, number>();
  const pending = new Map<Hero, { rule: OpenRuleName; spared: number[] }[]>();
  /** The heroes that are about to get an effect whose damage could round either way, and the heroes that have one. */
  const gettingOpenEffect = new Set<Hero>();
  const underOpenEffect = new Set<Hero>();

  function compare(rule: OpenRuleName, { victim, damage }: Hit, others: readonly number[]): void {
    if (others.every((other) => other === damage)) return;
    const spared = others.map((other) => damage - other);
    pending.set(victim, [...(pending.get(victim) ?? []), { rule, spared }]);
  }

  function checkExecute(hit: Hit): void {
    const others = executeDamages(hit);
    compare('execute_limit', hit, others);
    if (others.length > 0 && deflectsVictimHp && hit.victim.kind.name === 'wizard')
      context.report('execute_limit', hit.victim);
    if (hit.victim.kind.name !== 'knight') return;
    const shift = (strategyShifts.get(hit.attacker) ?? 0) * (isExecuteFixed ? 1 : -1);
    compare('execute_on_knight', hit, damagesWithShift(hit, shift));
  }

  function checkHalves(hit: Hit): void {
    const { ability, victim } = hit;
    if (isExecuteFixed && ability === 'execute' && victim.kind.name === 'knight') return;
    compare('shifted_half', hit, listStepRoundings(modifiedStep(hit)));
    const overTime = modifiedStep(hit, ability === 'paralysis' ? 'damage' : 'burn');
    if (listStepRoundings(overTime).length > 1) gettingOpenEffect.add(victim);
  }

  return {
    strategyApplied({ hero, shift }) {
      if (shift !== 0) shifted.add(hero);
      strategyShifts.set(hero, (strategyShifts.get(hero) ?? 0) + shift);
    },
    angelVisited({ hero, shift }) {
      if (shift !== 0) shifted.add(hero);
    },
    hit(hit) {
      if (hit.ability === 'drain' || hit.ability === 'deflect')
        compare('wizard_arithmetic', hit, wizardDamages(hit));
      if (hit.ability === 'execute') checkExecute(hit);
      if (hit.damage < 0) compare('negative_damage', hit, [0]);
      if (shifted.has(hit.attacker)) checkHalves(hit);
    },
    wounded({ hero, effect }) {
      const doubts = pending.get(hero) ?? [];
      // A hero left with exactly 0 HP may live too.
      if (hero.hp + sumBy(doubts, ({ spared }) => Math.max(0, ...spared)) >= 0)
        for (const { rule, spared } of doubts) context.report(rule, hero, spared);
      pending.delete(hero);
      if (gettingOpenEffect.delete(hero)) underOpenEffect.add(hero);
      else if (effect) underOpenEffect.delete(hero);
    },
    effectRan({ hero, hpBefore }) {
      if (hero.hp > hpBefore) context.report('negative_damage', hero, [hpBefore - hero.hp]);
      if (underOpenEffect.has(hero) && hero.hp >= 0) context.report('shifted_half', hero, OTHER_ROUNDINGS);
    },
  };
};

/** The official cases show that an effect kills at 0 HP, and TheDoomer kills whatever the HP. */
export const zeroHp: Detector = (context) => ({
  wounded({ hero }) {
    if (hero.hp === 0) context.report('zero_hp', hero, [0]);
  },
  angelVisited({ kind, hero }) {
    if (hero.hp === 0 && findPower(kind) !== 'kill') context.report('zero_hp', hero, [0]);
  },
});

/** Programs work out a Wizard's attack last, and some log the deaths in that order. No official case has such a pair. */
export const mutualKills: Detector = (context) => ({
  killedInFight({ hero, killer }) {
    const isLoneWizard = hero.kind.name === 'wizard' && killer.kind.name !== 'wizard';
    if (isLoneWizard && !killer.alive && detectStage(context.input) === 2)
      context.report('wizard_mutual_kill', hero);
  },
});

/** Where a hero lies shows only when Spawner comes to one of the two cells that it might lie on. */
export const dyingMoves: Detector = (context) => {
  const mirrored = context.rules['reading.angel_cell'] === 'col_row';
  const possibleGraves = new Map<string, Hero>();
  return {
    killedByEffect({ hero }) {
      const move = context.input.moves[context.round - 1]!.charCodeAt(hero.id);
      const here = cellKey(hero);
      const there = cellKey({ row: hero.row + ROW_STEPS[move]!, col: hero.col + COL_STEPS[move]! });
      if (here !== there && !hero.effect!.stuns) possibleGraves.set(here, hero).set(there, hero);
    },
    angelSpawned({ kind, row, col }) {
      const hero = possibleGraves.get(cellKey(mirrored ? { row: col, col: row } : { row, col }));
      if (kind === 'Spawner' && hero) context.report('dying_move', hero);
    },
  };
};

export const effectsInGraves: Detector = (context) => {
  const deathRounds = new Map<Hero, number>();
  /** How many rounds of its effect a hero would have lost while it was dead. */
  const lost = new Map<Hero, number>();
  const noteDeath = ({ hero }: { hero: Hero }): void => void deathRounds.set(hero, context.round);
  /** A program that counts a stun down at the move may skip the round in which the effect kills. */
  const diedStunned = new Set<Hero>();
  return {
    roundStarted() {
      for (const hero of diedStunned)
        if (hero.alive && hero.effectRoundsLeft === 0) context.report('effect_in_grave', hero);
    },
    killedInFight: noteDeath,
    killedByEffect({ hero }) {
      noteDeath({ hero });
      if (hero.effect!.stuns) diedStunned.add(hero);
    },
    killedByAngel: noteDeath,
    revived: ({ hero }) =>
      void lost.set(hero, (lost.get(hero) ?? 0) + context.round - deathRounds.get(hero)!),
    wounded({ hero, effect }) {
      if (!effect) return;
      lost.delete(hero);
      diedStunned.delete(hero);
    },
    effectRan({ hero }) {
      if (hero.effectRoundsLeft < (lost.get(hero) ?? 0)) context.report('effect_in_grave', hero);
    },
  };
};

export const overhealing: Detector = (context) => ({
  angelVisited({ kind, hero, hpBefore }) {
    if (kind !== 'GoodBoy' && kind !== 'SmallAngel') return;
    const uncapped = hpBefore + context.rules[angelKey(kind, hero.kind.name, 'hp')]!;
    if (uncapped > hero.maxHp) context.report('overheal', hero, [uncapped - hero.hp, hero.maxHp - hero.hp]);
  },
});
