import type { Host } from '../../core/game-input.ts';
import { InputError } from '../../core/input-error.ts';
import { listNearbyValues, type Written } from '../../core/numbers.ts';
import type { RuleValue } from '../../core/rule-table.ts';
import { grouped, nearMiss, quote } from '../../core/wording.ts';
import type { Nudge, Variant } from './experiment.ts';
import { LIMITS } from './schema.ts';
import type { Baseline } from './variants.ts';

/** In a pattern, `*` stands for any text. A regular expression is avoided, since it could backtrack for ever. */
function matchesPattern(key: string, pattern: string): boolean {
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

function listMatchingKeys({ text, place }: Written, { game, table }: Baseline): string[] {
  const keys = [...table.rules.keys()];
  const matching = keys.filter((key) => matchesPattern(key.toLowerCase(), text.trim().toLowerCase()));
  if (matching.length > 0) return matching;
  const near = nearMiss(text, [...keys, ...keys.map((key) => key.replace(/\.[^.]*$/, '.*'))]);
  const hint = near === undefined ? `\`sim rules ${game.name}\` lists them` : `did you mean "${near}"?`;
  throw new InputError(`no rule matches ${quote(text)}; ${hint}`, place);
}

/**
 * Makes a variant for each numeric rule that matches, a little higher or else a little lower, and a variant for each
 * other value of a choice that matches.
 */
export function sensitivityOf(
  patterns: readonly Written[],
  baseline: Baseline,
  host: Host,
): { nudges: Nudge[]; variants: Variant[] } {
  const nudges: Nudge[] = [];
  const variants: Variant[] = [];
  const keys = new Set(patterns.flatMap((pattern) => listMatchingKeys(pattern, baseline)));
  if (keys.size > LIMITS.variants) {
    const reason = `${grouped(keys.size)} rules match, past the limit of ${grouped(LIMITS.variants)}`;
    throw new InputError(reason, patterns.at(-1)!.place);
  }
  for (const key of keys) {
    const rule = baseline.table.rules.get(key)!;
    const from = baseline.rules[key]!;
    const nudge = (to: RuleValue): boolean => {
      const variant = baseline.tryToVary(`${key} ${from} to ${to}`, 'sensitivity', [{ key, value: to }]);
      if (!variant) return false;
      variants.push(variant);
      nudges.push({ key, from, to, variant: variant.name });
      return true;
    };
    const moved =
      rule.kind === 'choice'
        ? rule.choices.filter((choice) => choice !== from && nudge(choice)).length > 0
        : listNearbyValues(rule, Number(from)).reverse().some(nudge);
    if (!moved) host.warn(`${key} is left out of the ranking: the game allows no small change to it`);
  }
  return { nudges, variants };
}
