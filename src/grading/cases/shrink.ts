import { digestBytes } from '../../core/digest.ts';
import { InputError } from '../../core/input-error.ts';
import { Shrinker, type Budget, type Cut } from '../../core/shrinker.ts';
import { printable } from '../../reports/printable.ts';
import type { Mark } from '../gradebook/gradebook.ts';
import { isNotStarted } from '../programs/machine.ts';
import type { Run } from '../programs/program.ts';
import { pacer } from '../programs/tree.ts';

/** How a program fails on a script. */
export interface Failure<Script = unknown> {
  readonly script: Script;
  readonly input: string;
  readonly mark: Mark;
  /** Equal for two failures that go wrong in the same way. */
  readonly signature: string;
}

export interface FailureSearch<Script, Found extends Failure<Script>> {
  readonly cuts: readonly Cut<Script>[];
  print(script: Script): string;
  /** The failure on a script that has been cut, if the script is valid and fails as the last one did. */
  retry(script: Script, last: Found): Promise<Found | undefined>;
  readonly onSmaller?: ((script: Script) => void) | undefined;
}

/** Cuts a failure's input down, until no single cut is left or the budget is spent. */
export async function shrinkFailure<Script, Found extends Failure<Script>>(
  first: Found,
  search: FailureSearch<Script, Found>,
  budget: Budget,
): Promise<{ smallest: Found; isFinished: boolean }> {
  const shrinker = new Shrinker(first.script, search.cuts);
  const pace = pacer();
  let smallest = first;
  for (const script of shrinker.offersWithin(budget, (one) => digestBytes(search.print(one)))) {
    await pace();
    const failure = await search.retry(script, smallest);
    if (!failure) continue;
    smallest = failure;
    shrinker.keep(failure.script);
    search.onSmaller?.(failure.script);
  }
  return { smallest, isFinished: shrinker.isFinished };
}

/** Refuses a command of the user's that does not even start, and so would fail on any input. */
export function requireStart(run: Run): Run {
  if ('fault' in run && isNotStarted(run.status))
    throw new InputError(`the command did not start: ${printable(run.log).trim()}`, { file: '--run' });
  return run;
}

export const refuseRightInput = (file: string): InputError =>
  new InputError('the program gets this input right, so there is nothing to shrink', { file });

/** What `sim cases shrink` tells of its work. */
export interface Shrunk extends Pick<Failure, 'input' | 'mark'> {
  /** The sizes in words. */
  readonly before: string;
  readonly after: string;
  readonly runs: number;
  /** False if the search ran out of runs. */
  readonly isFinished: boolean;
  /** The reasons why the result is not fair, which were already the input's. */
  readonly ambiguities: readonly string[];
}
