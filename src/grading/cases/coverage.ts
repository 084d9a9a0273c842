import type { Ambiguity } from '../../core/assignment.ts';
import type { Options } from '../../core/game-input.ts';
import { inFile } from '../../core/input-error.ts';
import { findInputs, readInput } from '../suite/inputs.ts';
import { listWrongRules, isNoticed, type WrongRule, type Problem } from './problem.ts';

export interface CoverageRequest {
  readonly options: Options;
  readonly onProgress?: ((tried: number, changes: number) => void) | undefined;
}

export interface Coverage {
  /** The options that describe the suite. They decide which rules are changed. */
  readonly options: Options;
  readonly cases: number;
  readonly changes: number;
  readonly missed: readonly WrongRule[];
  /** The changes that are noticed, but by no fair case. */
  readonly unfairOnly: readonly WrongRule[];
  readonly unfair: readonly { readonly name: string; readonly ambiguities: readonly Ambiguity[] }[];
}

/** Finds the wrong rules that the inputs under a path would not notice, and the inputs that are not fair. */
export function measureCoverage(path: string, problem: Problem, request: CoverageRequest): Coverage {
  const { assignment, right } = problem;
  const cases = findInputs(path, problem.game.parts).map((input) => {
    const script = problem.read(readInput(input), request.options);
    const output = inFile(input.path, () => right.play(script));
    return { name: input.name, script, output, ambiguities: right.findAmbiguities(script) };
  });
  const options = assignment.inferOptions(cases.map(({ script }) => script));
  const lightestFirst = cases.toSorted(
    (a, b) => assignment.estimateWork(a.script) - assignment.estimateWork(b.script),
  );
  const fair = lightestFirst.filter(({ ambiguities }) => ambiguities.length === 0);
  const unfair = cases.filter(({ ambiguities }) => ambiguities.length > 0);
  const lightestUnfair = lightestFirst.filter(({ ambiguities }) => ambiguities.length > 0);

  const changes = listWrongRules(problem, options);
  const missed: WrongRule[] = [];
  const unfairOnly: WrongRule[] = [];
  for (const [at, change] of changes.entries()) {
    request.onProgress?.(at, changes.length);
    const isNoticedBy = (some: typeof cases): boolean =>
      some.some(({ script, output }) => isNoticed(change, script, output));
    if (!isNoticedBy(fair)) (isNoticedBy(lightestUnfair) ? unfairOnly : missed).push(change);
  }
  return { options, cases: cases.length, changes: changes.length, missed, unfairOnly, unfair };
}
