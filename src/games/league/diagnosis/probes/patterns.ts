import { spread } from '../../../../core/lists.ts';
import type { Tag, TraceStep } from '../trace/recorder.ts';

const MOST_CONDITIONS = 2;
/** What it costs, in bits, to state a pattern and each of its conditions. */
const [PATTERN_BITS, CONDITION_BITS] = [6, 4];
/** How many more faults are tried as seeds, when the first has no clean pattern. */
const MOST_SEEDS = 16;
const MOST_RARE = 4;

/** The steps of one subject in which all of some conditions hold. */
export interface Pattern {
  readonly subject: Tag;
  readonly conditions: readonly Tag[];
}

export const matches = ({ subject, conditions }: Pattern, step: TraceStep): boolean =>
  step.subject.words === subject.words &&
  conditions.every(({ words }) => step.conditions.some((tag) => tag.words === words));

/** Stands for all the steps that have one subject and the very same conditions. */
export interface Sample {
  /** The words of the conditions. */
  readonly holds: ReadonlySet<string>;
}

interface WrongSample extends Sample {
  readonly step: TraceStep;
}

/** A pattern, with the wrong and the right steps that match it. */
interface PatternSteps extends Pattern {
  readonly wrong: readonly WrongSample[];
  readonly right: readonly Sample[];
}

/** Steps with the very same conditions count once, so that no path weighs more for having more probes. */
function collectSamples(subject: Tag, steps: readonly TraceStep[]): WrongSample[] {
  const samples = new Map<string, WrongSample>();
  for (const step of steps) {
    if (step.subject.words !== subject.words) continue;
    const words = step.conditions.map((tag) => tag.words);
    const key = words.join();
    if (!samples.has(key)) samples.set(key, { step, holds: new Set(words) });
  }
  return [...samples.values()];
}

const narrowed = ({ subject, conditions, wrong, right }: PatternSteps, tag: Tag): PatternSteps => ({
  subject,
  conditions: [...conditions, tag],
  wrong: wrong.filter(({ holds }) => holds.has(tag.words)),
  right: right.filter(({ holds }) => holds.has(tag.words)),
});

const bitsToState = (conditions: number): number => PATTERN_BITS + CONDITION_BITS * conditions;
const isLoose = ({ wrong, right }: PatternSteps): boolean => wrong.length < right.length;

/** Counts the bits that it takes to state a pattern and say which of its steps are wrong, per wrong step. */
function computeCost({ conditions, wrong, right }: PatternSteps): number {
  const bits = ({ length }: readonly unknown[]): number =>
    length && length * Math.log2((wrong.length + right.length) / length);
  return (bitsToState(conditions.length) + bits(wrong) + bits(right)) / wrong.length;
}

const cheaper = (best: PatternSteps, next: PatternSteps): PatternSteps =>
  computeCost(next) < computeCost(best) ? next : best;

/** Finds the cheapest way to narrow a pattern by some of these tags. Of two that cost the same, the earlier wins. */
function cheapest(group: PatternSteps, tags: readonly Tag[], best = group): PatternSteps {
  if (group.conditions.length === MOST_CONDITIONS) return best;
  const narrower = tags.map((tag) => narrowed(group, tag));
  best = narrower.reduce(cheaper, best);
  narrower.forEach((next, at) => {
    const canWin = bitsToState(next.conditions.length + 1) / next.wrong.length < computeCost(best);
    if (canWin && next.right.length > 0 && next.right.length < group.right.length)
      best = cheapest(next, tags.slice(at + 1), best);
  });
  return best;
}

/** Drops each condition without which the pattern gains mostly wrong steps, as those are the same mistake. */
function widened(group: PatternSteps, all: PatternSteps): PatternSteps {
  for (const dropped of group.conditions.toReversed()) {
    const wider = group.conditions.filter((tag) => tag !== dropped).reduce(narrowed, all);
    if (wider.wrong.length - group.wrong.length >= 2 * (wider.right.length - group.right.length))
      return widened(wider, all);
  }
  return group;
}

/**
 * A loose pattern has more right steps than wrong. This adds a condition that all its wrong steps have and most right
 * ones lack.
 */
function sharpened(group: PatternSteps, tags: readonly Tag[]): PatternSteps {
  if (!isLoose(group) || group.conditions.length === MOST_CONDITIONS) return group;
  const [next] = tags
    .map((tag) => narrowed(group, tag))
    .filter(
      ({ wrong, right }) => wrong.length === group.wrong.length && right.length <= group.right.length / 3,
    )
    .sort((a, b) => a.right.length - b.right.length);
  return next && group.conditions.length <= group.wrong.length ? sharpened(next, tags) : group;
}

/** Wrong and right steps, and the conditions that may be used to tell them apart. */
export interface Contrast {
  readonly wrong: readonly TraceStep[];
  readonly right: { listSamples(subject: Tag): readonly Sample[] };
  readonly mayUse: (tag: Tag) => boolean;
}

/**
 * Finds the `narrow` pattern that best tells wrong steps from right ones, starting from one of the `seeds`. `wide` is
 * the same without its needless conditions. The best pattern is the one with the shortest description in bits, so a
 * scattered mistake gets one loose pattern, while two clean mistakes keep a pattern each.
 */
export function findPatterns(
  seeds: readonly TraceStep[],
  { wrong, right, mayUse }: Contrast,
): { narrow: Pattern; wide: Pattern } {
  const listTags = ({ conditions }: TraceStep): Tag[] => conditions.filter(mayUse);
  const starts = seeds.map((seed) => {
    const { subject } = seed;
    const all = {
      subject,
      conditions: [],
      wrong: collectSamples(subject, wrong),
      right: right.listSamples(subject),
    };
    const tags = listTags(seed);
    // A few faults among many right steps are too few to be called scattered, so they get conditions if they can.
    const isRare = all.wrong.length <= MOST_RARE && tags.length > 0 && all.right.length > 0;
    return { all, group: cheapest(all, tags, isRare ? narrowed(all, tags[0]!) : all) };
  });
  const { all, group: first } = starts.reduce((best, next) =>
    computeCost(next.group) < computeCost(best.group) ? next : best,
  );
  const narrow = isLoose(first) ? findCleanPart(first, all, listTags) : first;
  const wide = sharpened(widened(narrow, all), listTags(narrow.wrong[0]!.step));
  const toPattern = ({ subject, conditions }: PatternSteps): Pattern => ({ subject, conditions });
  return { narrow: toPattern(narrow), wide: toPattern(wide) };
}

/** A stray fault can draw a clean mistake into its own loose pattern. Starting from the other faults finds that mistake. */
function findCleanPart(
  loose: PatternSteps,
  all: PatternSteps,
  listTags: (step: TraceStep) => Tag[],
): PatternSteps {
  const others = spread(loose.wrong, MOST_SEEDS);
  // A rule that the program never gets right is a mistake of its own, however few its faults.
  const neverRight = others
    .flatMap(({ step }) => listTags(step).filter(({ rule }) => rule))
    .map((tag) => narrowed(all, tag))
    .filter((group) => group.right.length === 0);
  return others
    .map(({ step }) => cheapest(all, listTags(step)))
    .filter((group) => !isLoose(group))
    .reduce(cheaper, neverRight.length > 0 ? neverRight.reduce(cheaper) : loose);
}
