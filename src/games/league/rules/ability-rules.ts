import { fraction, under, whole, type NumberRule } from '../../../core/rule-table.ts';
import type { HeroClass } from '../vocabulary.ts';
import { perClass } from './keys.ts';

const damage = (
  ability: string,
  base: number,
  perLevel: number,
): Record<'damage' | 'damage_per_level', NumberRule> => ({
  damage: whole(base, `${ability}'s base damage at level 0`),
  damage_per_level: whole(perLevel, `The base damage that ${ability} gains with each level`),
});

function against<Class extends HeroClass = HeroClass>(
  ability: string,
  modifiers: Record<NoInfer<Class>, number>,
): Record<`vs.${Class}`, NumberRule> {
  return under(
    'vs',
    perClass(modifiers, (value, hero) => fraction(value, `${ability}'s modifier against a ${hero}`)),
  );
}

const rounds = (value: number, description: string): NumberRule => whole(value, description, { max: 999 });

export const ABILITY_RULES = {
  ...under('knight.execute', {
    ...damage('Execute', 200, 30),
    ...against('Execute', { knight: 1, pyromancer: 1.1, rogue: 1.15, wizard: 0.8 }),
    limit: fraction(0.2, 'The share of max HP below which Execute kills outright at level 0'),
    limit_per_level: fraction(0.01, "The share that Execute's limit gains with each level"),
    limit_cap: fraction(0.4, "The largest share that Execute's limit reaches"),
  }),
  ...under('knight.slam', {
    ...damage('Slam', 100, 40),
    ...against('Slam', { knight: 1.2, pyromancer: 0.9, rogue: 0.8, wizard: 1.05 }),
    rounds: rounds(1, 'The number of rounds for which Slam stuns'),
  }),
  ...under('pyromancer.fireblast', {
    ...damage('Fireblast', 350, 50),
    ...against('Fireblast', { knight: 1.2, pyromancer: 0.9, rogue: 0.8, wizard: 1.05 }),
  }),
  ...under('pyromancer.ignite', {
    ...damage('Ignite', 150, 20),
    ...against('Ignite', { knight: 1.2, pyromancer: 0.9, rogue: 0.8, wizard: 1.05 }),
    burn: whole(50, "The base damage a round of Ignite's burn at level 0"),
    burn_per_level: whole(30, "The base damage that Ignite's burn gains with each level"),
    rounds: rounds(2, 'The number of rounds for which Ignite burns'),
  }),
  ...under('rogue.backstab', {
    ...damage('Backstab', 200, 20),
    ...against('Backstab', { knight: 0.9, pyromancer: 1.25, rogue: 1.2, wizard: 1.25 }),
    critical_every: whole(3, 'The number of fights from one critical Backstab to the next', {
      min: 1,
      max: 999,
    }),
    critical_factor: fraction(1.5, 'The factor on a critical Backstab'),
  }),
  ...under('rogue.paralysis', {
    ...damage('Paralysis', 40, 10),
    ...against('Paralysis', { knight: 0.8, pyromancer: 1.2, rogue: 0.9, wizard: 1.25 }),
    rounds: rounds(3, 'The number of rounds that Paralysis lasts outside woods'),
    woods_rounds: rounds(6, 'The number of rounds that Paralysis lasts in woods'),
  }),
  ...under('wizard.drain', {
    share: fraction(0.2, 'The share of the pool that Drain takes at level 0'),
    share_per_level: fraction(0.05, "What Drain's share gains with each level"),
    pool: fraction(0.3, "The largest share of the victim's max HP in Drain's pool"),
    ...against('Drain', { knight: 1.2, pyromancer: 0.9, rogue: 0.8, wizard: 1.05 }),
  }),
  ...under('wizard.deflect', {
    share: fraction(0.35, 'The share of the damage taken that Deflect returns at level 0'),
    share_per_level: fraction(0.02, "What Deflect's share gains with each level"),
    share_cap: fraction(0.7, 'The largest share that Deflect returns'),
    ...against<Exclude<HeroClass, 'wizard'>>('Deflect', { knight: 1.4, pyromancer: 1.3, rogue: 1.2 }),
  }),
};
