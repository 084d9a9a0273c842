import { sumOf } from '../../../../core/lists.ts';
import { ANGELS } from '../../angels.ts';
import type { Hit } from '../../engine/events.ts';
import { round, times } from '../../engine/float.ts';
import type { Hero } from '../../engine/hero.ts';
import type { Step } from '../../engine/worksheet.ts';
import type { OpenRuleName, Detector } from './detector.ts';

/** More than the share by which three float products can stray from the exact one. */
const FLOAT_SLACK = 2 ** -21;
/** How far a product may stray with the way in which a program stores a shifted modifier. */
const HALF_SLACK = 0.001;

const exactProduct = (factors: readonly number[]): number =>
  factors.reduce((product, factor) => product * factor, 1);

/** Every value that a float product takes, over all orders and groupings of its factors. */
function productsOf(factors: readonly number[]): readonly number[] {
  if (factors.length === 1) return factors;
  return factors.flatMap((first, at) =>
    factors.slice(0, at).flatMap((second, other) => {
      const rest = factors.filter((_, index) => index !== at && index !== other);
      return productsOf([times(first, second), ...rest]);
    }),
  );
}

function roundingsOf(factors: readonly number[]): number[] {
  const exact = exactProduct(factors);
  const isClearCut = round(exact * (1 - FLOAT_SLACK)) === round(exact * (1 + FLOAT_SLACK));
  return isClearCut ? [round(exact)] : productsOf(factors).map(round);
}

/** The last step of Drain and of Deflect multiplies all its operands, of which there are none against a Wizard. */
function wizardDamages({ steps }: Hit): number[] {
  const { operands } = steps.at(-1)!;
  const { share, pool } = operands;
  if (share === undefined) return [];
  const ways = pool === undefined ? [operands] : [operands, { ...operands, pool: round(pool) }];
  return ways.flatMap((way) => roundingsOf(Object.values(way)));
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

/** The step that gives a hit's damage, or a burn's, from a modifier. An outright kill has none. */
const modifiedStep = ({ steps }: Hit, name: 'damage' | 'burn'): Step | undefined =>
  steps.find((step) => step.name === name && 'mod' in step.operands);

/** Both roundings of a product that is next to a half. */
function roundingsOfHalf(step: Step | undefined): number[] {
  if (!step) return [];
  const product = step.unrounded!;
  const below = Math.floor(product);
  const slack = Math.max(HALF_SLACK, Math.abs(product) * 2 * FLOAT_SLACK);
  return Math.abs(product - below - 0.5) <= slack ? [below, below + 1] : [];
}

/** What a hit would deal with this much added to its modifier, rounded either way. */
function damagesWithShift(step: Step | undefined, shift: number): number[] {
  if (!step || shift === 0) return [];
  const { mod, ...factors } = step.operands;
  const product = exactProduct([mod! + shift, ...Object.values(factors)]);
  return [Math.floor(product), Math.ceil(product)];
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
    compare('execute_on_knight', hit, damagesWithShift(modifiedStep(hit, 'damage'), shift));
  }

  function checkHalves(hit: Hit): void {
    const { ability, victim } = hit;
    if (isExecuteFixed && ability === 'execute' && victim.kind.name === 'knight') return;
    compare('shifted_half', hit, roundingsOfHalf(modifiedStep(hit, 'damage')));
    const overTime = modifiedStep(hit, ability === 'paralysis' ? 'damage' : 'burn');
    if (roundingsOfHalf(overTime).length > 0) gettingOpenEffect.add(victim);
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
      if (shifted.has(hit.attacker)) checkHalves(hit);
    },
    wounded({ hero, effect }) {
      const doubts = pending.get(hero) ?? [];
      // A hero left with exactly 0 HP may live too.
      if (hero.hp + sumOf(doubts, ({ mostSpared }) => mostSpared) >= 0)
        for (const { rule } of doubts) context.report(rule, hero);
      pending.delete(hero);
      if (gettingOpenEffect.delete(hero)) underOpenEffect.add(hero);
      else if (effect) underOpenEffect.delete(hero);
    },
    effectRan({ hero }) {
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
    if (hero.hp === 0 && ANGELS[kind].power !== 'kill') context.report('zero_hp', hero);
  },
});

export const negativeDamage: Detector = (context) => {
  const check = ({ hero, hpBefore }: { hero: Hero; hpBefore: number }): void => {
    if (hero.hp > hpBefore) context.report('negative_damage', hero);
  };
  return { wounded: check, effectRan: check };
};
