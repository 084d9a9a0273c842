import { spread } from '../../../../core/lists.ts';
import type { Tag, TraceStep } from '../trace/recorder.ts';
import type { OutputFault } from '../trace/trace.ts';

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

interface Sample {
  readonly step: TraceStep;
  readonly holds: ReadonlySet<string>;
}

/** A pattern, with the steps that it takes in. */
interface Group extends Pattern {
  readonly wrong: readonly Sample[];
  readonly right: readonly Sample[];
}

/** Steps with the very same conditions count once, so that no path weighs more for having more probes. */
function samplesOf(subject: Tag, steps: readonly TraceStep[]): Sample[] {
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
  readonly wrong: readonly TraceStep[];
  readonly right: readonly TraceStep[];
  readonly mayUse: (tag: Tag) => boolean;
}

/**
 * The pattern that best tells wrong steps from right ones, starting from one of the `seeds`; and then the same without
 * its needless conditions. Counting bits lets a scattered mistake have one loose pattern, while two clean ones keep a
 * pattern each.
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
      wrong: samplesOf(subject, wrong),
      right: samplesOf(subject, right),
    };
    const tags = listTags(seed);
    // A few faults among many right steps are too few to be called scattered, so they get conditions if they can.
    const isRare = all.wrong.length <= MOST_RARE && tags.length > 0 && all.right.length > 0;
    return { all, group: cheapest(all, tags, isRare ? narrowed(all, tags[0]!) : all) };
  });
  const { all, group: first } = starts.reduce((best, next) =>
    costOf(next.group) < costOf(best.group) ? next : best,
  );
  const narrow = isLoose(first) ? findCleanPart(first, all, listTags) : first;
  const wide = sharpened(widened(narrow, all), listTags(narrow.wrong[0]!.step));
  const toPattern = ({ subject, conditions }: Group): Pattern => ({ subject, conditions });
  return { narrow: toPattern(narrow), wide: toPattern(wide) };
}

/** A stray fault can draw a clean mistake into its own loose pattern. Starting from the other faults finds that mistake. */
function findCleanPart(loose: Group, all: Group, listTags: (step: TraceStep) => Tag[]): Group {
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

const FEWEST_WITNESSES = 3;
const FEWEST_FOR_A_PAIR = 5;
const NEARLY_ALL = 0.9;
const LEAST_SHARE = 0.125;

/** How a program fares with a pattern. */
export interface Tally {
  /** How many probes with the pattern it got wrong. */
  readonly wrong: number;
  /** How many probes with any pattern it got right. */
  readonly countRight: (pattern: Pattern) => number;
  /** All the faults of the pattern's subject that are more than slight. */
  readonly alike: readonly OutputFault[];
}

/**
 * Any two conditions can single out a few faults, and some will go along with scattered ones. So a pattern that is mostly
 * right keeps only those conditions that nearly all the faults of its subject share, and one that is hardly ever wrong none.
 */
function beyondChance(pattern: Pattern, { wrong, countRight, alike }: Tally): readonly Tag[] {
  const { subject, conditions } = pattern;
  const right = countRight(pattern);
  if (wrong < FEWEST_WITNESSES && right > 0) return [];
  if (wrong < FEWEST_FOR_A_PAIR && conditions.length > 1)
    return wrong > right + 1 ? conditions.filter(({ rule }) => rule) : [];
  if (wrong >= right) return conditions;
  if (wrong < LEAST_SHARE * right) return [];
  const countWith = (tag: Tag): number =>
    alike.filter((fault) => fault.steps.some((step) => matches({ subject, conditions: [tag] }, step))).length;
  const shared = conditions.filter((tag) => countWith(tag) >= NEARLY_ALL * alike.length);
  return wrong < LEAST_SHARE * countRight({ subject, conditions: shared }) ? [] : shared;
}

/** A narrow condition is a lead only if the program is mostly wrong under it, and is seen to be right just outside it. */
function broadened(tag: Tag, pattern: Pattern, tally: Tally): Tag {
  if (!tag.broader) return tag;
  const wider = { ...pattern, conditions: [tag.broader, ...pattern.conditions.filter((one) => one !== tag)] };
  const right = tally.countRight(pattern);
  const isBorneOut = tally.wrong >= right && tally.countRight(wider) >= right + FEWEST_WITNESSES;
  return isBorneOut ? tag : broadened(tag.broader, wider, tally);
}

/** The conditions that a finding may name for faults that are more than slight. */
export const listSureConditions = (pattern: Pattern, tally: Tally): Tag[] =>
  beyondChance(pattern, tally)
    .filter(({ isOfRounding }) => !isOfRounding)
    .map((tag) => broadened(tag, pattern, tally));
