import type { Tag } from '../../../core/probing.ts';
import type { Sighting } from './judgement.ts';
import { matches, type Pattern } from './patterns.ts';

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
  readonly alike: readonly Sighting[];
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
    alike.filter(({ fault }) => fault.steps.some((step) => matches({ subject, conditions: [tag] }, step)))
      .length;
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
export const sureOf = (pattern: Pattern, tally: Tally): Tag[] =>
  beyondChance(pattern, tally)
    .filter(({ isOfRounding }) => !isOfRounding)
    .map((tag) => broadened(tag, pattern, tally));
