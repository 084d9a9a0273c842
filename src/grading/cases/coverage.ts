import type { Doubt } from '../../core/assignment.ts';
import { MAIN_GAME } from '../../games/registry.ts';
import { readInput } from '../check.ts';
import { findInputs } from '../suite.ts';
import { changesOf, isNoticed, type Change } from './changes.ts';
import type { Course } from './course.ts';

export interface CoverageRequest {
  /** Makes an input of the other stage an error. */
  readonly stage?: 1 | 2 | undefined;
  readonly onProgress?: ((tried: number, changes: number) => void) | undefined;
}

export interface Coverage {
  /** The latest stage among the cases, whose rules are the ones changed. */
  readonly stage: 1 | 2;
  readonly cases: number;
  readonly changes: number;
  readonly missed: readonly Change[];
  readonly unfair: readonly { readonly name: string; readonly doubts: readonly Doubt[] }[];
}

/** What the inputs under a path would not notice, and which of them are not fair. */
export function coverageOf(path: string, course: Course, request: CoverageRequest = {}): Coverage {
  const { assignment, right } = course;
  const cases = findInputs(path, MAIN_GAME.parts).map((input) => {
    const script = course.read(readInput(input), request.stage);
    return { name: input.name, script, output: right.play(script), work: assignment.workOf(script) };
  });
  const stage = cases.some(({ script }) => assignment.stageOf(script) === 2) ? 2 : 1;
  const lightestFirst = cases.toSorted((a, b) => a.work - b.work);

  const unfair = cases
    .map(({ name, script }) => ({ name, doubts: right.doubtsAbout(script) }))
    .filter(({ doubts }) => doubts.length > 0);
  const changes = changesOf(course, stage);
  const missed = changes.filter((change, at) => {
    request.onProgress?.(at, changes.length);
    return !lightestFirst.some(({ script, output }) => isNoticed(change, script, output));
  });
  return { stage, cases: cases.length, changes: changes.length, missed, unfair };
}
