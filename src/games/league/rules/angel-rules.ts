import { fraction, whole, type NumberRule } from '../../../core/rule-table.ts';
import { capitalised } from '../../../core/wording.ts';
import { ANGEL_KINDS, ANGELS, type Amount, type AngelKind } from '../angels.ts';
import { HERO_CLASSES, type HeroClass } from '../vocabulary.ts';
import { SHIFT_BOUNDS } from './keys.ts';

export type AngelKey = `angel.${string}.${HeroClass}.${Amount}`;

const KEY_NAMES = new Map(
  ANGEL_KINDS.map((kind) => [kind, kind.replace(/(?<=.)(?=[A-Z][a-z])/g, '_').toLowerCase()]),
);

/** As in `angel.xp_angel.wizard.xp`. */
export const angelKey = (kind: AngelKind, hero: HeroClass, amount: Amount): AngelKey =>
  `angel.${KEY_NAMES.get(kind)!}.${hero}.${amount}`;

function ruleFor(kind: AngelKind, amount: Amount, value: number, hero: string): NumberRule {
  if (amount === 'shift') return fraction(value, `The shift that ${kind} gives a ${hero}`, SHIFT_BOUNDS);
  if (amount === 'xp') return whole(value, `The XP that ${kind} gives a ${hero}`);
  if (ANGELS[kind].power === 'revive')
    return whole(value, `The HP at which ${kind} revives a ${hero}`, { min: 1 });
  return whole(value, `The change of HP that ${kind} brings a ${hero}`, { min: -1_000_000 });
}

export const ANGEL_RULES: Record<AngelKey, NumberRule> = {};
for (const kind of ANGEL_KINDS) {
  for (const amount of ['shift', 'hp', 'xp'] as const) {
    ANGELS[kind][amount]?.forEach((value, at) => {
      const hero = HERO_CLASSES[at]!;
      ANGEL_RULES[angelKey(kind, hero, amount)] = ruleFor(kind, amount, value, capitalised(hero));
    });
  }
}
