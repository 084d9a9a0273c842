import { sumOf } from '../../../core/lists.ts';
import type { Tag } from '../../../core/probing.ts';
import type { Mistake } from './mistakes.ts';
import { matches, type Pattern } from './patterns.ts';

/** Below this share of wrong probes, a pattern's conditions do not tell the whole story. */
const CLEAN_SHARE = 0.8;
/** Fewer slight faults than this say too little to be a mistake of their own. */
const FEWEST_APART = 8;

/** One mistake, with every pattern under which it has shown. The first of `parts` gives the example. */
export interface Merged extends Pattern {
  readonly parts: readonly Mistake[];
}

export const isClean = (parts: readonly Mistake[]): boolean =>
  sumOf(parts, ({ wrong }) => wrong) >= CLEAN_SHARE * sumOf(parts, ({ wrong, right }) => wrong + right);

export const ruleOf = ({ subject, conditions }: Pattern): string | undefined =>
  conditions.findLast(({ rule }) => rule)?.rule ?? subject.rule;

const shared = (one: Pattern, other: Pattern): Tag[] =>
  one.conditions.filter(({ words }) => other.conditions.some((tag) => tag.words === words));

function isPartOf(earlier: Merged, next: Mistake): boolean {
  const [first] = earlier.parts as [Mistake];
  const { pattern } = next;
  if (
    first.fit ||
    next.fit ||
    first.isSlight !== next.isSlight ||
    earlier.subject.words !== pattern.subject.words
  )
    return false;
  if (next.isSlight) return ruleOf(first.pattern) === ruleOf(pattern) || next.wrong < FEWEST_APART;
  if (pattern.conditions.length === 0) return true;
  if (!isClean(earlier.parts) && next.example.fault.steps.some((step) => matches(earlier, step))) return true;
  return shared(earlier, pattern).length > 0 && !(isClean(earlier.parts) && isClean([next]));
}

/** A mistake that no condition captures comes out as several patterns that overlap. This makes them one again. */
export function merged(mistakes: readonly Mistake[]): Merged[] {
  const all: Merged[] = [];
  for (const mistake of mistakes) {
    const at = all.findIndex((earlier) => isPartOf(earlier, mistake));
    const earlier = all[at];
    if (!earlier) all.push({ ...mistake.pattern, parts: [mistake] });
    // What is left over with no conditions at all would only blur the mistake.
    else if (mistake.isSlight || mistake.pattern.conditions.length > 0) {
      const conditions = shared(earlier, mistake.pattern);
      all[at] = {
        ...earlier,
        parts: [...earlier.parts, mistake],
        ...(conditions.length > 0 && { conditions }),
      };
    }
  }
  return all;
}
