import type { Ambiguity } from '../../core/assignment.ts';
import type { Options } from '../../core/game-input.ts';
import { inFile } from '../../core/input-error.ts';
import { findInputs, readInput } from '../suite/inputs.ts';
import { changesOf, isNoticed, type Change } from './changes.ts';
import type { Problem } from './problem.ts';

export interface CoverageRequest {
  readonly options: Options;
  readonly onProgress?: ((tried: number, changes: number) => void) | undefined;
}

export interface Coverage {
  /** The kind of suite that the cases make, whose rules are the ones changed. */
  readonly options: Options;
  readonly cases: number;
  readonly changes: number;
  readonly missed: readonly Change[];
  readonly unfair: readonly { readonly name: string; readonly ambiguities: readonly Ambiguity[] }[];
}

/** What the inputs under a path would not notice, and which of them are not fair. */
export function coverageOf(path: string, problem: Problem, request: CoverageRequest): Coverage {
  const { assignment, right } = problem;
  const cases = findInputs(path, problem.game.parts).map((input) => {
    const script = assignment.read(readInput(input), request.options);
    const output = inFile(input.path, () => right.play(script));
    return { name: input.name, script, output, work: assignment.workOf(script) };
  });
  const options = assignment.optionsOf(cases.map(({ script }) => script));
  const lightestFirst = cases.toSorted((a, b) => a.work - b.work);

  const unfair = cases
    .map(({ name, script }) => ({ name, ambiguities: right.ambiguitiesIn(script) }))
    .filter(({ ambiguities }) => ambiguities.length > 0);
  const changes = changesOf(problem, options);
  const missed = changes.filter((change, at) => {
    request.onProgress?.(at, changes.length);
    return !lightestFirst.some(({ script, output }) => isNoticed(change, script, output));
  });
  return { options, cases: cases.length, changes: changes.length, missed, unfair };
}
