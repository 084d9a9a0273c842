import type { Tag, TraceStep } from '../trace/recorder.ts';
import { matches, type Pattern } from './patterns.ts';
import type { RightSteps } from './right-steps.ts';

const FEWEST_PROBES = 3;
const FEWEST_FOR_A_PAIR = 5;
const NEARLY_ALL = 0.9;
const LEAST_SHARE = 0.125;
const MOST_NAMED = 2;

/** True for a condition that tells which code of a program is at work: that of a rule, a class or an angel. */
export const namesCode = ({ rule, hasOwnCode }: Tag): boolean => rule !== undefined || hasOwnCode === true;

/** How a program fares with the subject of a pattern. */
export interface SubjectRecord {
  /** How many probes with the pattern the program got wrong. */
  readonly wrong: number;
  /** For each fault of the subject that is more than slight, its steps. */
  readonly faults: readonly (readonly TraceStep[])[];
  readonly rightSteps: RightSteps;
}

/**
 * Some pair of conditions will single out any few faults by chance. So a pattern that the program mostly gets right
 * keeps only the conditions that nearly all faults of its subject share, and one that it hardly ever gets wrong keeps
 * none.
 */
function dropChanceConditions(
  pattern: Pattern,
  { wrong, faults, rightSteps }: SubjectRecord,
): readonly Tag[] {
  const { subject, conditions } = pattern;
  const right = rightSteps.countGames(pattern);
  if (wrong < FEWEST_PROBES && right > 0) return [];
  if (wrong < FEWEST_FOR_A_PAIR && conditions.length > 1)
    return wrong > right + 1 ? conditions.filter(({ rule }) => rule) : [];
  if (wrong >= right) return conditions;
  if (wrong < LEAST_SHARE * right) return [];
  const countWith = (tag: Tag): number =>
    faults.filter((steps) => steps.some((step) => matches({ subject, conditions: [tag] }, step))).length;
  const shared = conditions.filter((tag) => countWith(tag) >= NEARLY_ALL * faults.length);
  return wrong < LEAST_SHARE * rightSteps.countGames({ subject, conditions: shared }) ? [] : shared;
}

/**
 * Replaces a condition by its broader one, such as "is above level 0", unless the program is mostly wrong under the
 * narrow one and is seen to be right just outside it.
 */
function broaden(tag: Tag, pattern: Pattern, record: SubjectRecord): Tag {
  if (!tag.broader) return tag;
  const wider = { ...pattern, conditions: [tag.broader, ...pattern.conditions.filter((one) => one !== tag)] };
  const right = record.rightSteps.countGames(pattern);
  const isBorneOut = record.wrong >= right && record.rightSteps.countGames(wider) >= right + FEWEST_PROBES;
  return isBorneOut ? tag : broaden(tag.broader, wider, record);
}

/**
 * Lists the conditions of a pattern that a finding may name, for faults that are more than slight. Each needs a twin: a
 * right step that differs from a wrong one in just that condition. For a condition that is mostly enough by itself, the
 * twin need only use the same code, since it may be impossible for it to match in every other way.
 */
export function listSureConditions(pattern: Pattern, record: SubjectRecord): Tag[] {
  const { subject } = pattern;
  const wrongSteps = record.faults.flat().filter((step) => matches(pattern, step));
  const hasTwin = (tag: Tag): boolean => {
    const isEnough =
      namesCode(tag) || record.rightSteps.countGames({ subject, conditions: [tag] }) <= record.wrong;
    return wrongSteps.some(({ conditions }) =>
      record.rightSteps.hasTwin(
        subject,
        tag,
        isEnough ? conditions.filter(({ hasOwnCode }) => hasOwnCode) : conditions,
      ),
    );
  };
  return dropChanceConditions(pattern, record)
    .filter(({ isOfRounding }) => !isOfRounding)
    .map((tag) => broaden(tag, pattern, record))
    .filter(hasTwin);
}

/** Whether a step brings a rule into play that the program has never been seen to get right in such a step. */
export function hasUnmetRule({ subject, conditions }: TraceStep, rightSteps: RightSteps): boolean {
  return conditions.some((tag) => tag.rule !== undefined && !rightSteps.has({ subject, conditions: [tag] }));
}

/**
 * Lists the conditions that a finding may name for the one wrong step of a game that cannot be made smaller. One under
 * which the program was never right says the most. There are none if it was right under all of them together.
 */
export function listNeededConditions(wrong: TraceStep, rightSteps: RightSteps): Tag[] {
  const { subject } = wrong;
  const wasRight = (...conditions: Tag[]): boolean => rightSteps.has({ subject, conditions });
  const conditions = wrong.conditions.filter(({ isOfRounding }) => !isOfRounding);
  if (wasRight(...conditions)) return [];
  const code = conditions.filter(({ hasOwnCode }) => hasOwnCode);
  const neverRight = conditions.find(
    (tag) => !wasRight(tag) && rightSteps.hasTwin(subject, tag, namesCode(tag) ? code : conditions),
  );
  if (neverRight) return [neverRight];

  const needed = conditions.filter((tag) => namesCode(tag) && rightSteps.hasTwin(subject, tag, conditions));
  const named = needed.filter((tag) => !needed.some(({ broader }) => broader?.words === tag.words));
  return named.length <= MOST_NAMED && !wasRight(...named) ? named : [];
}
