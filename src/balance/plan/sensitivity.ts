import { InputError } from '../../core/input-error.ts';
import type { Written } from '../../core/numbers.ts';
import type { NumberRule, RuleValue } from '../../core/rule-table.ts';
import { nearMiss, quote } from '../../core/wording.ts';
import type { Nudge, VariantSpec } from '../study.ts';
import type { Drafter } from './drafter.ts';
import { tidy } from './sweep.ts';

const NUDGE = 0.1;

/** Whether a key fits a pattern in which `*` stands for any text. A regular expression could backtrack for ever. */
function fits(key: string, pattern: string): boolean {
  const [first = '', ...parts] = pattern.split('*');
  const last = parts.pop();
  if (last === undefined || !key.startsWith(first)) return key === pattern;
  let from = first.length;
  for (const part of parts) {
    const at = key.indexOf(part, from);
    if (at === -1) return false;
    from = at + part.length;
  }
  return key.slice(from).endsWith(last);
}

function keysMatching({ text, place }: Written, { game }: Drafter): string[] {
  const keys = [...game.rules.rules.keys()];
  const matching = keys.filter((key) => fits(key.toLowerCase(), text.trim().toLowerCase()));
  if (matching.length > 0) return matching;
  const near = nearMiss(text, [...keys, ...keys.map((key) => key.replace(/\.[^.]*$/, '.*'))]);
  const hint = near === undefined ? `\`sim rules ${game.name}\` lists them` : `did you mean "${near}"?`;
  throw new InputError(`no rule matches ${quote(text)}; ${hint}`, place);
}

/** A tenth up, and in case the game refuses that, a tenth down. */
function neighboursOf(value: number, { kind }: NumberRule): number[] {
  const size = Math.abs(value) * NUDGE;
  const step = kind === 'whole' ? Math.max(Math.round(size), 1) : size || NUDGE;
  return [tidy(value + step), tidy(value - step)];
}

/** One variant for each matching number, and one for each other choice of a matching choice. */
export function planSensitivity(
  patterns: readonly Written[],
  drafter: Drafter,
  warn: (message: string) => void,
): { nudges: Nudge[]; variants: VariantSpec[] } {
  const nudges: Nudge[] = [];
  const variants: VariantSpec[] = [];
  for (const key of new Set(patterns.flatMap((pattern) => keysMatching(pattern, drafter)))) {
    const rule = drafter.game.rules.rules.get(key)!;
    const from = drafter.rules[key]!;
    const nudge = (to: RuleValue): boolean => {
      const variant = drafter.attempt(`${key} ${from} to ${to}`, 'sensitivity', [{ key, value: to }]);
      if (!variant) return false;
      variants.push(variant);
      nudges.push({ key, from, to, variant: variant.name });
      return true;
    };
    const moved =
      rule.kind === 'choice'
        ? rule.choices.filter((choice) => choice !== from && nudge(choice)).length > 0
        : neighboursOf(Number(from), rule).some(nudge);
    if (!moved) warn(`${key} is left out of the ranking: the game allows no small change to it`);
  }
  return { nudges, variants };
}
