import { spread } from '../../../core/lists.ts';
import type { Step, Tag } from '../../../core/probing.ts';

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

export const matches = ({ subject, conditions }: Pattern, step: Step): boolean =>
  step.subject.words === subject.words &&
  conditions.every(({ words }) => step.conditions.some((tag) => tag.words === words));

interface Sample {
  readonly step: Step;
  readonly holds: ReadonlySet<string>;
}

/** A pattern, with the steps that it takes in. */
interface Group extends Pattern {
  readonly wrong: readonly Sample[];
  readonly right: readonly Sample[];
}

/** Steps with the very same conditions count once, so that no path weighs more for having more probes. */
function samplesOf(subject: Tag, steps: readonly Step[]): Sample[] {
  const samples = new Map<string, Sample>();
  for (const step of steps) {
    if (step.subject.words !== subject.words) continue;
    const words = step.conditions.map((tag) => tag.words);
    const key = words.join();
    if (!samples.has(key)) samples.set(key, { step, holds: new Set(words) });
  }
  return [...samples.values()];
}

const narrowed = ({ subject, conditions, wrong, right }: Group, tag: Tag): Group => ({
  subject,
  conditions: [...conditions, tag],
  wrong: wrong.filter(({ holds }) => holds.has(tag.words)),
  right: right.filter(({ holds }) => holds.has(tag.words)),
});

const bitsToState = (conditions: number): number => PATTERN_BITS + CONDITION_BITS * conditions;
const isLoose = ({ wrong, right }: Group): boolean => wrong.length < right.length;

/** The bits that it takes to state a pattern and say which of its steps are wrong, for each wrong one. */
function costOf({ conditions, wrong, right }: Group): number {
  const bits = ({ length }: readonly Sample[]): number =>
    length && length * Math.log2((wrong.length + right.length) / length);
  return (bitsToState(conditions.length) + bits(wrong) + bits(right)) / wrong.length;
}

const cheaper = (best: Group, next: Group): Group => (costOf(next) < costOf(best) ? next : best);

/** Among equals the earlier wins. */
function cheapest(group: Group, tags: readonly Tag[], best = group): Group {
  if (group.conditions.length === MOST_CONDITIONS) return best;
  const narrower = tags.map((tag) => narrowed(group, tag));
  best = narrower.reduce(cheaper, best);
  narrower.forEach((next, at) => {
    const canWin = bitsToState(next.conditions.length + 1) / next.wrong.length < costOf(best);
    if (canWin && next.right.length > 0 && next.right.length < group.right.length)
      best = cheapest(next, tags.slice(at + 1), best);
  });
  return best;
}

/** Leaves out each condition without which most of the further steps are wrong too: they are the same mistake. */
function widened(group: Group, all: Group): Group {
  for (const dropped of group.conditions.toReversed()) {
    const wider = group.conditions.filter((tag) => tag !== dropped).reduce(narrowed, all);
    if (wider.wrong.length - group.wrong.length >= 2 * (wider.right.length - group.right.length))
      return widened(wider, all);
  }
  return group;
}

/** Adds what all the wrong steps of a loose pattern share and most of its right ones lack. */
function sharpened(group: Group, tags: readonly Tag[]): Group {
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
  readonly wrong: readonly Step[];
  readonly right: readonly Step[];
  readonly mayUse: (tag: Tag) => boolean;
}

/**
 * The pattern that best tells wrong steps from right ones, starting from one of the `seeds`; and then the same without
 * its needless conditions. Counting bits lets a scattered mistake have one loose pattern, while two clean ones keep a
 * pattern each.
 */
export function patternsFor(
  seeds: readonly Step[],
  { wrong, right, mayUse }: Contrast,
): [narrow: Pattern, wide: Pattern] {
  const tagsOf = ({ conditions }: Step): Tag[] => conditions.filter(mayUse);
  const choices = seeds.map((seed) => {
    const { subject } = seed;
    const all = {
      subject,
      conditions: [],
      wrong: samplesOf(subject, wrong),
      right: samplesOf(subject, right),
    };
    const tags = tagsOf(seed);
    // A few faults among many right steps are too few to be called scattered, so they get conditions if they can.
    const isRare = all.wrong.length <= MOST_RARE && tags.length > 0 && all.right.length > 0;
    return { all, group: cheapest(all, tags, isRare ? narrowed(all, tags[0]!) : all) };
  });
  const { all, group: first } = choices.reduce((best, next) =>
    costOf(next.group) < costOf(best.group) ? next : best,
  );
  // A stray fault would otherwise draw a clean mistake into its own loose pattern.
  const others = isLoose(first) ? spread(first.wrong, MOST_SEEDS) : [];
  // A rule that the program never gets right is a mistake of its own, however few its faults.
  const broken = others
    .flatMap(({ step }) => tagsOf(step).filter(({ rule }) => rule))
    .map((tag) => narrowed(all, tag))
    .filter((other) => other.right.length === 0);
  const group = others
    .map(({ step }) => cheapest(all, tagsOf(step)))
    .filter((other) => !isLoose(other))
    .reduce(cheaper, broken.length > 0 ? broken.reduce(cheaper) : first);
  const patternOf = ({ subject, conditions }: Group): Pattern => ({ subject, conditions });
  return [patternOf(group), patternOf(sharpened(widened(group, all), tagsOf(group.wrong[0]!.step)))];
}
