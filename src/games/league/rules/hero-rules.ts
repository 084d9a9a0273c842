import { fraction, under, whole, type NumberRule } from '../../../core/rule-table.ts';
import { capitalised } from '../../../core/wording.ts';
import type { HeroClass } from '../vocabulary.ts';
import { SHIFT_BOUNDS } from './keys.ts';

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

type ClassKey =
  | 'hp'
  | 'hp_per_level'
  | 'land_bonus'
  | `attack.${'above_divisor' | 'below_divisor' | 'cost_divisor' | 'shift'}`
  | `defend.${'below_divisor' | 'gain_divisor' | 'shift'}`;

function classRules<Class extends HeroClass>(
  name: Class,
  { hp, hpPerLevel, landBonus, attack, defend }: ClassNumbers,
): Record<`${Class}.${ClassKey}`, NumberRule> {
  const hero = capitalised(name);
  const divisor = (value: number, description: string, min = 1): NumberRule =>
    whole(value, description, { min, max: 100 });
  const rules: Record<ClassKey, NumberRule> = {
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

export const HERO_RULES = {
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
