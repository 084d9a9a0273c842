import { fraction, under, whole, type NumberRule } from '../../../core/rule-table.ts';
import { capitalised } from '../../../core/wording.ts';
import { STANDARD_ANGELS } from '../angels.ts';
import type { HeroClass } from '../vocabulary.ts';
import { buildGiftRules, SHIFT_BOUNDS, type AngelKey } from './angel-rules.ts';
import { READINGS } from './readings.ts';

interface ClassNumbers {
  readonly hp: number;
  readonly hpPerLevel: number;
  readonly landBonus: number;
  readonly attack: {
    readonly above: number;
    readonly below: number;
    readonly cost: number;
    readonly shift: number;
  };
  readonly defend: { readonly below: number; readonly gain: number; readonly shift: number };
}

type HeroRuleKey =
  | 'hp'
  | 'hp_per_level'
  | 'land_bonus'
  | `attack.${'above_divisor' | 'below_divisor' | 'cost_divisor' | 'shift'}`
  | `defend.${'below_divisor' | 'gain_divisor' | 'shift'}`;

function classRules<Class extends HeroClass>(
  name: Class,
  { hp, hpPerLevel, landBonus, attack, defend }: ClassNumbers,
): Record<`${Class}.${HeroRuleKey}`, NumberRule> {
  const hero = capitalised(name);
  const divisor = (value: number, description: string, min = 1): NumberRule =>
    whole(value, description, { min, max: 100 });
  const rules: Record<HeroRuleKey, NumberRule> = {
    hp: whole(hp, `A ${hero}'s maximum HP at level 0`, { min: 1 }),
    hp_per_level: whole(hpPerLevel, `The maximum HP that a ${hero} gains with each level`),
    land_bonus: fraction(landBonus, `The factor on a ${hero}'s damage on its home terrain`),
    'attack.above_divisor': divisor(
      attack.above,
      `The divisor of max HP above which a ${hero} takes to attack`,
    ),
    'attack.below_divisor': divisor(
      attack.below,
      `The divisor of max HP below which a ${hero} takes to attack`,
    ),
    // A divisor of 1 would make the strategy fatal, a death that the rules do not know.
    'attack.cost_divisor': divisor(attack.cost, `The divisor of HP that a ${hero} pays to attack`, 2),
    'attack.shift': fraction(attack.shift, `The shift that a ${hero} gets for attacking`, SHIFT_BOUNDS),
    'defend.below_divisor': divisor(defend.below, `The divisor of max HP below which a ${hero} defends`),
    'defend.gain_divisor': divisor(defend.gain, `The divisor of HP that a ${hero} gains by defending`),
    'defend.shift': fraction(defend.shift, `The shift that a ${hero} gets for defending`, SHIFT_BOUNDS),
  };
  return under(name, rules);
}

const HERO_RULES = {
  ...classRules('knight', {
    hp: 900,
    hpPerLevel: 80,
    landBonus: 1.15,
    attack: { above: 3, below: 2, cost: 5, shift: 0.5 },
    defend: { below: 3, gain: 4, shift: -0.2 },
  }),
  ...classRules('pyromancer', {
    hp: 500,
    hpPerLevel: 50,
    landBonus: 1.25,
    attack: { above: 4, below: 3, cost: 4, shift: 0.7 },
    defend: { below: 4, gain: 3, shift: -0.3 },
  }),
  ...classRules('rogue', {
    hp: 600,
    hpPerLevel: 40,
    landBonus: 1.15,
    attack: { above: 7, below: 5, cost: 7, shift: 0.4 },
    defend: { below: 7, gain: 2, shift: -0.1 },
  }),
  ...classRules('wizard', {
    hp: 400,
    hpPerLevel: 30,
    landBonus: 1.1,
    attack: { above: 4, below: 2, cost: 10, shift: 0.6 },
    defend: { below: 4, gain: 5, shift: -0.2 },
  }),
  'xp.first_level': whole(250, 'The XP that takes a hero to level 1', { min: 1 }),
  'xp.per_level': whole(50, 'The further XP that each later level takes', { min: 1 }),
  'xp.kill': whole(200, 'The XP for killing a hero of the same level'),
  'xp.kill_per_level': whole(40, 'The XP of a kill lost for each level that the killer is ahead'),
};

/** One rule for each class that has a number. */
function perClass<Class extends HeroClass>(
  numbers: Readonly<Record<Class, number>>,
  makeRule: (value: number, hero: string) => NumberRule,
): Record<Class, NumberRule> {
  const rules: Record<string, NumberRule> = {};
  for (const name in numbers) rules[name] = makeRule(numbers[name], capitalised(name));
  return rules;
}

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

const ABILITY_RULES = {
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

const ANGEL_RULES: Record<AngelKey, NumberRule> = {};
for (const [kind, angel] of STANDARD_ANGELS) Object.assign(ANGEL_RULES, buildGiftRules(kind, angel));

/** The build replaces this file with the JSON of `RULES`, so it must stay plain data and the file's only export. */
export const RULES = { ...HERO_RULES, ...ABILITY_RULES, ...ANGEL_RULES, ...READINGS };
