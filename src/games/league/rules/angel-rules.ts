import { fraction, whole, type NumberRule, type RuleValues } from '../../../core/rule-table.ts';
import { capitalised } from '../../../core/wording.ts';
import {
  AMOUNTS,
  STANDARD_ANGELS,
  STANDARD_KINDS,
  type Amount,
  type AngelDefinition,
  type AngelKind,
  type Verb,
} from '../angels.ts';
import { HERO_CLASSES, type HeroClass } from '../vocabulary.ts';

export const SHIFT_BOUNDS = { min: -100 };

export type AngelKey = `angel.${string}.${HeroClass}.${Amount}`;

/** The key that adds an angel, and holds the verb of its visits. */
export const LOGS_KEY = /^angel\.([^.]+)\.logs$/;

/** `XPAngel` as `xp_angel`. */
const toSnakeCase = (kind: AngelKind): string => kind.replace(/(?<=.)(?=[A-Z][a-z])/g, '_').toLowerCase();
const STANDARD_KEY_NAMES = new Map(STANDARD_KINDS.map((kind) => [kind, toSnakeCase(kind)]));
export const toKeyName = (kind: AngelKind): string => STANDARD_KEY_NAMES.get(kind) ?? toSnakeCase(kind);

/** `war_angel` as `WarAngel`. */
export const toAngelKind = (keyName: string): AngelKind => keyName.split('_').map(capitalised).join('');

/** As in `angel.xp_angel.wizard.xp`. */
export const angelKey = (kind: AngelKind, hero: HeroClass, amount: Amount): AngelKey =>
  `angel.${toKeyName(kind)}.${hero}.${amount}`;

type PartialRuleValues = Readonly<Partial<RuleValues>>;

function readAddedAngel(kind: AngelKind, verb: Verb, rules: PartialRuleValues): AngelDefinition {
  const gifts = AMOUNTS.map(
    (amount) => [amount, HERO_CLASSES.map((hero) => Number(rules[angelKey(kind, hero, amount)]))] as const,
  );
  return {
    verb,
    ...Object.fromEntries(gifts.filter(([, amounts]) => amounts.some((amount) => amount !== 0))),
  };
}

/** The course's angels, and after them those that these rules add. */
export function listAngels(rules: PartialRuleValues): ReadonlyMap<AngelKind, AngelDefinition> {
  const angels = new Map(STANDARD_ANGELS);
  for (const key of Object.keys(rules).filter((one) => one.endsWith('.logs'))) {
    const kind = toAngelKind(LOGS_KEY.exec(key)![1]!);
    angels.set(kind, readAddedAngel(kind, rules[key] as Verb, rules));
  }
  return angels;
}

export function buildGiftRules(kind: AngelKind, angel: AngelDefinition): Record<AngelKey, NumberRule> {
  function buildRule(amount: Amount, value: number, hero: string): NumberRule {
    if (amount === 'shift') return fraction(value, `The shift that ${kind} gives a ${hero}`, SHIFT_BOUNDS);
    if (amount === 'xp') return whole(value, `The XP that ${kind} gives a ${hero}`);
    if (angel.power === 'revive')
      return whole(value, `The HP at which ${kind} revives a ${hero}`, { min: 1 });
    return whole(value, `The change of HP that ${kind} brings a ${hero}`, { min: -1_000_000 });
  }
  const rules: Record<AngelKey, NumberRule> = {};
  for (const amount of AMOUNTS) {
    angel[amount]?.forEach((value, at) => {
      const hero = HERO_CLASSES[at]!;
      rules[angelKey(kind, hero, amount)] = buildRule(amount, value, capitalised(hero));
    });
  }
  return rules;
}
