import type { Tag } from '../trace/recorder.ts';
import { soleChangeOf } from './fit.ts';
import type { Mistake } from './mistakes.ts';
import { matches, type Pattern } from './patterns.ts';

/** One mistake, as each pattern under which it has shown. The first speaks for all. */
export type MistakeGroup = readonly [Mistake, ...Mistake[]];

/** The condition that brings a rule into play. */
export const causeOf = ({ sure }: Pick<Mistake, 'sure'>): Tag | undefined => sure.find(({ rule }) => rule);

export const ruleOf = (mistake: Mistake): string | undefined =>
  causeOf(mistake)?.rule ?? mistake.pattern.subject.rule;

/** It shows only at times, and none of the conditions that there are tells when. */
export const isVague = ({ pattern, sure, right, fit, example, isSlight }: Mistake): boolean =>
  !isSlight &&
  !soleChangeOf(fit) &&
  sure.length === 0 &&
  (right > 0 || pattern.conditions.length > 0) &&
  example.fault.blamed.some(({ conditions }) => conditions.length > 0);

const lineageOf = (tag: Tag | undefined): Tag[] => (tag ? [tag, ...lineageOf(tag.broader)] : []);

const shows = ({ example }: Mistake, pattern: Pattern): boolean =>
  example.fault.steps.some((step) => matches(pattern, step));

/** The first part, with its conditions as broad as they must be to hold for the others of its subject. */
export function wholeOf([first, ...others]: MistakeGroup): Mistake {
  const { subject } = first.pattern;
  const alike = others.filter(({ pattern }) => pattern.subject.words === subject.words);
  const isShared = (tag: Tag): boolean =>
    alike.every((other) => shows(other, { subject, conditions: [tag] }));
  return { ...first, sure: first.sure.flatMap((tag) => lineageOf(tag).find(isShared) ?? []) };
}

function isPartOf(first: Mistake, next: Mistake): boolean {
  if (soleChangeOf(first.fit) || soleChangeOf(next.fit) || first.isSlight !== next.isSlight) return false;
  const { subject } = first.pattern;
  const isAlike = subject.words === next.pattern.subject.words;
  if (next.isSlight) return isAlike;
  const cause = causeOf(first);
  if (cause && !isAlike && cause.rule === causeOf(next)?.rule)
    return (
      [subject, next.pattern.subject].some(({ isSpecialCase }) => isSpecialCase) ||
      shows(next, { subject: next.pattern.subject, conditions: [cause] })
    );
  if (isVague(first)) return isAlike && isVague(next);
  // A pattern that is mostly right is too weak to answer for another subject.
  if (!isAlike && first.wrong < first.right) return false;
  const isSibling = ({ broader }: Tag): boolean =>
    broader !== undefined && next.sure.some((tag) => tag.broader?.words === broader.words);
  return (
    (isAlike && first.sure.some(isSibling)) ||
    shows(next, { subject, conditions: cause ? [cause] : first.sure })
  );
}

/** A condition that may be chance in one pattern is none if another of its subject is sure of it. */
function corroborated(mistake: Mistake, _: number, all: readonly Mistake[]): Mistake {
  const { subject, conditions } = mistake.pattern;
  if (!isVague(mistake)) return mistake;
  const known = all.flatMap(({ pattern, sure, isSlight }) =>
    pattern.subject.words === subject.words && !isSlight ? sure : [],
  );
  return { ...mistake, sure: conditions.filter((tag) => known.some(({ words }) => words === tag.words)) };
}

/** A mistake that no condition captures comes out as several patterns that overlap. This makes them one again. */
export function mergeMistakes(mistakes: readonly Mistake[]): MistakeGroup[] {
  const all: [Mistake, ...Mistake[]][] = [];
  for (const mistake of mistakes
    .map(corroborated)
    .sort((a, b) => Number(isVague(a)) - Number(isVague(b)) || b.wrong - a.wrong)) {
    const earlier = all.find(([first]) => isPartOf(first, mistake));
    if (!earlier) all.push([mistake]);
    else if (earlier[0].pattern.subject.isSpecialCase && !mistake.pattern.subject.isSpecialCase)
      earlier.unshift(mistake);
    else earlier.push(mistake);
  }
  return all;
}
