import type { Tag } from '../../../core/probing.ts';
import { soleChangeOf } from './fit.ts';
import type { Mistake } from './mistakes.ts';
import { matches } from './patterns.ts';

/** One mistake, as each pattern under which it has shown. The first speaks for all. */
export type Merged = readonly [Mistake, ...Mistake[]];

/** The condition that brings a rule into play. */
export const causeOf = ({ sure }: Mistake): Tag | undefined => sure.find(({ rule }) => rule);

export const ruleOf = (mistake: Mistake): string | undefined =>
  causeOf(mistake)?.rule ?? mistake.pattern.subject.rule;

/** It shows only at times, and none of the conditions that there are tells when. */
export const isVague = ({ pattern, sure, right, fit, example, isSlight }: Mistake): boolean =>
  !isSlight &&
  !soleChangeOf(fit) &&
  sure.length === 0 &&
  (right > 0 || pattern.conditions.length > 0) &&
  example.fault.blamed.some(({ conditions }) => conditions.length > 0);

function isPartOf(first: Mistake, next: Mistake): boolean {
  if (soleChangeOf(first.fit) || soleChangeOf(next.fit) || first.isSlight !== next.isSlight) return false;
  const { subject } = first.pattern;
  const isAlike = subject.words === next.pattern.subject.words;
  if (next.isSlight) return isAlike;
  const cause = causeOf(first);
  if (cause && !isAlike && cause.rule === causeOf(next)?.rule) return true;
  if (isVague(first)) return isAlike && isVague(next);
  return next.example.fault.steps.some((step) => matches({ subject, conditions: first.sure }, step));
}

/** A mistake that no condition captures comes out as several patterns that overlap. This makes them one again. */
export function merged(mistakes: readonly Mistake[]): Merged[] {
  const all: [Mistake, ...Mistake[]][] = [];
  for (const mistake of mistakes.toSorted((a, b) => b.wrong - a.wrong)) {
    const earlier = all.find(([first]) => isPartOf(first, mistake));
    if (!earlier) all.push([mistake]);
    else if (earlier[0].pattern.subject.isSpecialCase && !mistake.pattern.subject.isSpecialCase)
      earlier.unshift(mistake);
    else earlier.push(mistake);
  }
  return all;
}
