import type { Hit } from '../../engine/events.ts';
import { round, times } from '../../engine/float.ts';
import type { Hero } from '../../engine/hero.ts';
import type { Step } from '../../engine/worksheet.ts';
import type { OpenRuleName, Detector } from './detector.ts';

/** More than the share by which three float products can stray from the exact one. */
const FLOAT_SLACK = 2 ** -21;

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
  const exact = factors.reduce((product, factor) => product * factor, 1);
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

/** An ambiguity in an attack's damage is harmless only if the victim dies of it either way. */
export const ambiguousDamage: Detector = (context) => {
  const pending = new Map<Hero, { rule: OpenRuleName; mostSpared: number }>();
  const deflectsVictimHp = context.rules['reading.deflected_execute'] === 'victim_hp';

  function compare(rule: OpenRuleName, { victim, damage }: Hit, others: readonly number[]): void {
    if (others.every((other) => other === damage)) return;
    const spared = Math.max(0, damage - Math.min(...others));
    pending.set(victim, { rule, mostSpared: spared + (pending.get(victim)?.mostSpared ?? 0) });
  }

  return {
    hit(hit) {
      if (hit.ability === 'drain' || hit.ability === 'deflect')
        compare('wizard_arithmetic', hit, wizardDamages(hit));
      if (hit.ability !== 'execute') return;
      const others = executeDamages(hit);
      compare('execute_limit', hit, others);
      if (others.length > 0 && deflectsVictimHp && hit.victim.kind.name === 'wizard')
        context.report('execute_limit', hit.victim);
    },
    wounded({ hero }) {
      const open = pending.get(hero);
      if (open && hero.hp + open.mostSpared > 0) context.report(open.rule, hero);
      pending.delete(hero);
    },
  };
};

export const negativeDamage: Detector = (context) => {
  const check = ({ hero, hpBefore }: { hero: Hero; hpBefore: number }): void => {
    if (hero.hp > hpBefore) context.report('negative_damage', hero);
  };
  return { wounded: check, effectRan: check };
};
