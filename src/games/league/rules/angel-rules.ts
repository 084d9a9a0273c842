import { fraction, whole, type NumberRule } from '../../../core/rule-table.ts';
import { capitalised } from '../../../core/wording.ts';
import { HERO_CLASSES, type AngelKind, type HeroClass } from '../vocabulary.ts';
import { SHIFT_BOUNDS } from './keys.ts';

export type Amount = 'shift' | 'hp' | 'xp';

/** In the order of `HERO_CLASSES`: Knight, Pyromancer, Rogue, Wizard. */
type Amounts = readonly [number, number, number, number];

export interface AngelNature extends Partial<Record<Amount, Amounts>> {
  readonly verb: 'helped' | 'hit';
  readonly power?: 'kill' | 'revive' | 'promote';
}

export const ANGELS: Readonly<Record<AngelKind, AngelNature>> = {
  DamageAngel: { verb: 'helped', shift: [0.15, 0.2, 0.3, 0.4] },
  DarkAngel: { verb: 'hit', hp: [-40, -30, -10, -20] },
  Dracula: { verb: 'hit', shift: [-0.2, -0.3, -0.1, -0.4], hp: [-60, -40, -35, -20] },
  GoodBoy: { verb: 'helped', shift: [0.4, 0.5, 0.4, 0.3], hp: [20, 30, 40, 50] },
  LevelUpAngel: { verb: 'helped', power: 'promote', shift: [0.1, 0.2, 0.15, 0.25] },
  LifeGiver: { verb: 'helped', hp: [100, 80, 90, 120] },
  SmallAngel: { verb: 'helped', shift: [0.1, 0.15, 0.05, 0.1], hp: [10, 15, 20, 25] },
  Spawner: { verb: 'helped', power: 'revive', hp: [200, 150, 180, 120] },
  TheDoomer: { verb: 'hit', power: 'kill' },
  XPAngel: { verb: 'helped', xp: [45, 50, 40, 60] },
};

export type AngelKey = `angel.${string}.${HeroClass}.${Amount}`;

/** As in `angel.xp_angel.wizard.xp`. */
export const angelKey = (kind: AngelKind, hero: HeroClass, amount: Amount): AngelKey =>
  `angel.${kind.replace(/(?<=.)(?=[A-Z][a-z])/g, '_').toLowerCase()}.${hero}.${amount}`;

function ruleFor(kind: AngelKind, amount: Amount, value: number, hero: string): NumberRule {
  if (amount === 'shift') return fraction(value, `The shift that ${kind} gives a ${hero}`, SHIFT_BOUNDS);
  if (amount === 'xp') return whole(value, `The XP that ${kind} gives a ${hero}`);
  if (ANGELS[kind].power === 'revive')
    return whole(value, `The HP at which ${kind} revives a ${hero}`, { min: 1 });
  return whole(value, `The change of HP that ${kind} brings a ${hero}`, { min: -1_000_000 });
}

export const ANGEL_RULES: Record<AngelKey, NumberRule> = {};
for (const kind of Object.keys(ANGELS) as AngelKind[]) {
  for (const amount of ['shift', 'hp', 'xp'] as const) {
    ANGELS[kind][amount]?.forEach((value, at) => {
      const hero = HERO_CLASSES[at]!;
      ANGEL_RULES[angelKey(kind, hero, amount)] = ruleFor(kind, amount, value, capitalised(hero));
    });
  }
}
