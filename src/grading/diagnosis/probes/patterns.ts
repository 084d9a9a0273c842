import type { Step, Tag } from '../../../core/probing.ts';

const MOST_CONDITIONS = 3;
/** What it costs, in bits, to state a pattern and each of its conditions. */
const [PATTERN_BITS, CONDITION_BITS] = [6, 5];

/** The steps of one subject in which all of some conditions hold. */
export interface Pattern {
  readonly subject: Tag;
  readonly conditions: readonly Tag[];
}

export const matches = ({ subject, conditions }: Pattern, step: Step): boolean =>
  step.subject.words === subject.words &&
  conditions.every(({ words }) => step.conditions.some((tag) => tag.words === words));

type Sample = ReadonlySet<string>;

/** A pattern's conditions, with the steps that it takes in. */
interface Group {
  readonly conditions: readonly string[];
  readonly wrong: readonly Sample[];
  readonly right: readonly Sample[];
}

/** Steps with the very same conditions count once, so that no path weighs more for having more probes. */
function samplesOf(subject: Tag, steps: readonly Step[]): Sample[] {
  const lists = steps
    .filter((step) => step.subject.words === subject.words)
    .map(({ conditions }) => conditions.map(({ words }) => words));
  return [...new Map(lists.map((list) => [list.join(), list])).values()].map((list) => new Set(list));
}

const narrowed = ({ conditions, wrong, right }: Group, words: string): Group => ({
  conditions: [...conditions, words],
  wrong: wrong.filter((sample) => sample.has(words)),
  right: right.filter((sample) => sample.has(words)),
});

const bitsToState = (conditions: number): number => PATTERN_BITS + CONDITION_BITS * conditions;

/** The bits that it takes to state a pattern and say which of its steps are wrong, for each wrong one. */
function costOf({ conditions, wrong, right }: Group): number {
  const bits = ({ length }: readonly Sample[]): number =>
    length && length * Math.log2((wrong.length + right.length) / length);
  return (bitsToState(conditions.length) + bits(wrong) + bits(right)) / wrong.length;
}

/** Among equals the earlier wins. */
function cheapest(group: Group, candidates: readonly string[], best = group): Group {
  if (group.conditions.length === MOST_CONDITIONS) return best;
  const bound = bitsToState(group.conditions.length + 1);
  const narrower = candidates.map((words) => narrowed(group, words));
  for (const next of narrower) if (costOf(next) < costOf(best)) best = next;
  narrower.forEach((next, at) => {
    const canWin =
      next.right.length > 0 &&
      next.right.length < group.right.length &&
      (bound + CONDITION_BITS) / next.wrong.length < costOf(best);
    if (canWin) best = cheapest(next, candidates.slice(at + 1), best);
  });
  return best;
}

/** Leaves out each condition without which most of the further steps are wrong too: they are the same mistake. */
function widened(group: Group, all: Group): Group {
  for (const dropped of group.conditions.toReversed()) {
    const wider = group.conditions.filter((words) => words !== dropped).reduce(narrowed, all);
    if (wider.wrong.length - group.wrong.length >= wider.right.length - group.right.length)
      return widened(wider, all);
  }
  return group;
}

/**
 * The pattern that best tells wrong steps from right ones, among those that take in one of the `seeds`; and then the
 * same without its needless conditions. Counting bits lets a scattered mistake, as of rounding, have one loose pattern,
 * while two clean ones keep a pattern each.
 */
export function patternsFor(
  seeds: readonly Step[],
  wrong: readonly Step[],
  right: readonly Step[],
): [narrow: Pattern, wide: Pattern] {
  const choices = seeds.map((seed) => {
    const all = {
      conditions: [],
      wrong: samplesOf(seed.subject, wrong),
      right: samplesOf(seed.subject, right),
    };
    return { seed, all, group: cheapest(all, [...new Set(seed.conditions.map(({ words }) => words))]) };
  });
  const { seed, all, group } = choices.reduce((best, next) =>
    costOf(next.group) < costOf(best.group) ? next : best,
  );
  const patternOf = ({ conditions }: Group): Pattern => ({
    subject: seed.subject,
    conditions: conditions.map((words) => seed.conditions.find((tag) => tag.words === words)!),
  });
  return [patternOf(group), patternOf(widened(group, all))];
}
