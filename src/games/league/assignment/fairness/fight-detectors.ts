import { sumBy } from '../../../../core/lists.ts';
import { powerOf } from '../../angels.ts';
import type { Hit } from '../../engine/events.ts';
import { round } from '../../engine/float.ts';
import type { Hero } from '../../engine/hero.ts';
import type { Step } from '../../engine/worksheet.ts';
import { stageOf } from '../../vocabulary.ts';
import type { OpenRuleName, Detector } from './detector.ts';

/** How far a product may stray with the way in which a program stores and multiplies its factors. */
const HALF_SLACK = 0.001;
/** The floats of a large product stray further, by up to this share of it. */
const FLOAT_SLACK = 2 ** -20;

const productOf = (factors: Step['operands']): number =>
  Object.values(factors).reduce((product, factor) => product * factor, 1);

/** What a product rounds to, which next to a half is either neighbour. */
function roundingsOf(product: number): number[] {
  const below = Math.floor(product);
  const isHalf = Math.abs(product - below - 0.5) <= Math.max(HALF_SLACK, Math.abs(product) * FLOAT_SLACK);
  return isHalf ? [below, below + 1] : [round(product)];
}

/** The step that gives a hit's damage, or a burn's, from a modifier. An outright kill has none. */
const modifiedStep = ({ steps }: Hit, name: 'damage' | 'burn' = 'damage'): Step | undefined =>
  steps.find((step) => step.name === name && 'mod' in step.operands);

const roundingsOfStep = (step: Step | undefined): number[] => (step ? roundingsOf(step.unrounded!) : []);

function wizardDamages(hit: Hit): number[] {
  const step = modifiedStep(hit);
  const pool = step?.operands.pool;
  const withRoundedPool =
    pool === undefined ? [] : roundingsOf(productOf({ ...step!.operands, pool: round(pool) }));
  return [...roundingsOfStep(step), ...withRoundedPool];
}

export const limitOf = ({ steps }: Hit): Step => steps.find(({ name }) => name === 'limit')!;

/** The limit may be rounded, cut to a whole number or left as it is, and HP equal to it may or may not be enough. */
function executeDamages(hit: Hit): number[] {
  const { hp } = hit.victim;
  const { result, unrounded } = limitOf(hit);
  if (hp === result) return [hp];
  // The ordinary damage of an outright kill was not worked out, so it might be any.
  return hp === Math.floor(unrounded!) ? [-Infinity] : [];
}

/** What a hit would deal with this much added to its modifier. */
function damagesWithShift(hit: Hit, shift: number): number[] {
  const operands = modifiedStep(hit)?.operands;
  return operands && shift !== 0 ? roundingsOf(productOf({ ...operands, mod: operands.mod! + shift })) : [];
}

/** An ambiguity in an attack's damage is harmless only if the victim dies of it either way. */
export const ambiguousDamage: Detector = (context) => {
  const deflectsVictimHp = context.rules['reading.deflected_execute'] === 'victim_hp';
  const isExecuteFixed = context.rules['reading.execute_on_knight'] === 'fixed';
  const shifted = new Set<Hero>();
  const strategyShifts = new Map<Hero, number>();
  const pending = new Map<Hero, { rule: OpenRuleName; mostSpared: number }[]>();
  /** Those about to get an effect whose damage could round either way, and those that have one. */
  const gettingOpenEffect = new Set<Hero>();
  const underOpenEffect = new Set<Hero>();

  function compare(rule: OpenRuleName, { victim, damage }: Hit, others: readonly number[]): void {
    if (others.every((other) => other === damage)) return;
    const mostSpared = Math.max(0, damage - Math.min(...others));
    pending.set(victim, [...(pending.get(victim) ?? []), { rule, mostSpared }]);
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
    compare('shifted_half', hit, roundingsOfStep(modifiedStep(hit)));
    const overTime = modifiedStep(hit, ability === 'paralysis' ? 'damage' : 'burn');
    if (roundingsOfStep(overTime).length > 1) gettingOpenEffect.add(victim);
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
      if (hero.hp + sumBy(doubts, ({ mostSpared }) => mostSpared) >= 0)
        for (const { rule } of doubts) context.report(rule, hero);
      pending.delete(hero);
      if (gettingOpenEffect.delete(hero)) underOpenEffect.add(hero);
      else if (effect) underOpenEffect.delete(hero);
    },
    effectRan({ hero, hpBefore }) {
      if (hero.hp > hpBefore) context.report('negative_damage', hero);
      if (underOpenEffect.has(hero) && hero.hp >= 0) context.report('shifted_half', hero);
    },
  };
};

/** The official cases show that an effect kills at 0 HP, and TheDoomer kills whatever the HP. */
export const zeroHp: Detector = (context) => ({
  wounded({ hero }) {
    if (hero.hp === 0) context.report('zero_hp', hero);
  },
  angelVisited({ kind, hero }) {
    if (hero.hp === 0 && powerOf(kind) !== 'kill') context.report('zero_hp', hero);
  },
});

/** Programs work out a Wizard's attack last, and some log the deaths in that order. No official case has such a pair. */
export const mutualKills: Detector = (context) => ({
  killedInFight({ hero, killer }) {
    const isLoneWizard = hero.kind.name === 'wizard' && killer.kind.name !== 'wizard';
    if (isLoneWizard && !killer.alive && stageOf(context.input) === 2)
      context.report('wizard_mutual_kill', hero);
  },
});
