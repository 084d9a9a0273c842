import type { NumberRule } from '../../../core/rule-table.ts';
import { capitalised } from '../../../core/wording.ts';
import type { HeroClass } from '../vocabulary.ts';

export type ByClass<Value> = Readonly<Record<HeroClass, Value>>;

export const SHIFT_BOUNDS = { min: -100 };

/** One rule for each class that has a number. */
export function perClass<Class extends HeroClass>(
  numbers: Readonly<Record<Class, number>>,
  makeRule: (value: number, hero: string) => NumberRule,
): Record<Class, NumberRule> {
  const rules: Record<string, NumberRule> = {};
  for (const name in numbers) rules[name] = makeRule(numbers[name], capitalised(name));
  return rules;
}
