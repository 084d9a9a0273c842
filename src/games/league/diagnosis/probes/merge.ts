import { listKindred } from '../trace/record.ts';
import type { Tag } from '../trace/recorder.ts';
import { namesCode } from './conditions.ts';
import { findSoleChange } from './fit.ts';
import type { Mistake } from './mistakes.ts';
import { matches, type Pattern } from './patterns.ts';

/** One mistake that has shown under several patterns. The first gives the finding its title and example. */
export type MistakeGroup = readonly [Mistake, ...Mistake[]];

/** Finds the condition that brings a rule into play. */
export const findCause = ({ sure }: Pick<Mistake, 'sure'>): Tag | undefined => sure.find(({ rule }) => rule);

/** True if a mistake shows only in some probes, and no condition tells in which. */
export const isVague = ({ pattern, sure, right, fit, example, isSlight }: Mistake): boolean =>
  !isSlight &&
  !findSoleChange(fit) &&
  sure.length === 0 &&
  (right > 0 || pattern.conditions.length > 0) &&
  example.fault.blamed.some(({ conditions }) => conditions.length > 0);

const listBroader = (tag: Tag | undefined): Tag[] => (tag ? [tag, ...listBroader(tag.broader)] : []);

const shows = ({ example }: Mistake, pattern: Pattern): boolean =>
  example.fault.steps.some((step) => matches(pattern, step));

/** Gives a group's first mistake, with its conditions made broad enough to hold for the others of its subject. */
export function generalise([first, ...others]: MistakeGroup): Mistake {
  const { subject } = first.pattern;
  const alike = others.filter(
    ({ pattern, fit, isSlight }) =>
      !fit && isSlight === first.isSlight && pattern.subject.words === subject.words,
  );
  const isShared = (tag: Tag): boolean =>
    alike.every((other) => shows(other, { subject, conditions: [tag] }));
  return { ...first, sure: first.sure.flatMap((tag) => listBroader(tag).find(isShared) ?? []) };
}

/** Whether two mistakes share a condition that names no code, such as which hero has the higher id. */
const shareCircumstance = (first: Mistake, next: Mistake): boolean =>
  first.sure.some((tag) => !namesCode(tag) && next.sure.some(({ words }) => words === tag.words));

/** Whether two mistakes of one subject differ only in when they show, and not in the rule, class or angel at fault. */
function nameSameCode(first: Mistake, next: Mistake): boolean {
  const [one, other] = [first, next].map(({ sure }) =>
    sure
      .filter(namesCode)
      .map(({ words }) => words)
      .sort()
      .join(),
  );
  return one === other && !isVague(next);
}

/** Whether `next` is the same mistake as `first`, seen under another pattern. */
function isPartOf(first: Mistake, next: Mistake): boolean {
  // A confirmed change of the rules is a mistake of its own.
  if (findSoleChange(first.fit) || findSoleChange(next.fit)) return false;
  const { subject } = first.pattern;
  const isAlike = subject.words === next.pattern.subject.words;
  const isKindred = listKindred(subject).includes(next.pattern.subject);
  const cause = findCause(first);
  const showsCause =
    cause !== undefined && shows(next, { subject: next.pattern.subject, conditions: [cause] });
  if (first.isSlight) return next.isSlight && isAlike;
  // The plainest example of a mistake has another's cause only if the two are one.
  if (isKindred && showsCause) return true;
  if (next.isSlight) return false;
  // Two numbers that only come close stand for one mistake of logic.
  if (isKindred && ((first.fit && next.fit) ?? shareCircumstance(first, next))) return true;
  // One broken rule, such as that of levels, can show in two subjects.
  if (cause && !isAlike && cause.rule === findCause(next)?.rule) return isKindred || showsCause;
  if (isVague(first)) return isAlike && isVague(next);
  // A pattern that the program mostly gets right is too weak to account for faults of another subject.
  if (!isAlike && first.wrong < first.right) return false;
  // Two conditions are siblings if they narrow the same broader one, as levels from two angels do.
  const isSibling = ({ broader }: Tag): boolean =>
    broader !== undefined && next.sure.some((tag) => tag.broader?.words === broader.words);
  return (
    (isAlike && (first.sure.some(isSibling) || nameSameCode(first, next))) ||
    shows(next, { subject, conditions: cause ? [cause] : first.sure })
  );
}

/** Whether a mistake tells of every attack what another tells only of a Wizard's. */
const saysMoreWidely = (mistake: Mistake, other: Mistake): boolean =>
  other.pattern.subject.isSpecialCase === true &&
  !mistake.pattern.subject.isSpecialCase &&
  !mistake.isSlight &&
  findCause(mistake)?.rule === findCause(other)?.rule;

/** A mistake that no single condition describes comes out as several overlapping patterns. This groups them again. */
export function mergeMistakes(mistakes: readonly Mistake[]): MistakeGroup[] {
  const all: [Mistake, ...Mistake[]][] = [];
  for (const mistake of mistakes.toSorted(
    (a, b) =>
      Number(a.isSlight) - Number(b.isSlight) || Number(isVague(a)) - Number(isVague(b)) || b.wrong - a.wrong,
  )) {
    const earlier = all.find(([first]) => isPartOf(first, mistake));
    if (!earlier) all.push([mistake]);
    else if (saysMoreWidely(mistake, earlier[0])) earlier.unshift(mistake);
    else earlier.push(mistake);
  }
  return all;
}
