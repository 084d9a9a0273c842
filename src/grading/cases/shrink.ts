import { digestBytes } from '../../core/digest.ts';
import { InputError } from '../../core/input-error.ts';
import { distinct } from '../../core/lists.ts';
import { Shrinker, type Cut } from '../../core/shrinker.ts';
import { printable } from '../../reports/printable.ts';
import type { Mark } from '../gradebook/gradebook.ts';
import { isNotStarted } from '../programs/machine.ts';
import type { ProgramInput, Run } from '../programs/program.ts';
import { pacer } from '../programs/tree.ts';

/** Most cuts of an input may be invalid. Those cost no run, but their number needs a bound too. */
const CUTS_PER_RUN = 20;

/** How a program fails on a script. */
export interface Failure<Script = unknown> {
  readonly script: Script;
  readonly input: string;
  readonly mark: Mark;
  /** Equal for two failures that go wrong in the same way. */
  readonly signature: string;
}

/** The work that one search may do. It is counted and never timed, so that every machine gets as far. */
export class Budget {
  runs = 0;
  cuts = 0;

  constructor(private mostRuns: number) {}

  get isSpent(): boolean {
    return this.runs >= this.mostRuns || this.cuts >= this.mostRuns * CUTS_PER_RUN;
  }

  /** Gives up some runs, to pay for a slow one. */
  forfeit(runs: number): void {
    this.mostRuns -= runs;
  }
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
  const tried = new Set<string>();
  const pace = pacer();
  let smallest = first;
  for (const script of shrinker.offers()) {
    if (budget.isSpent) return { smallest, isFinished: false };
    budget.cuts++;
    await pace();
    const digest = digestBytes(search.print(script));
    const failure = tried.has(digest) ? undefined : await search.retry(script, smallest);
    tried.add(digest);
    if (!failure) continue;
    smallest = failure;
    shrinker.keep(failure.script);
    search.onSmaller?.(failure.script);
  }
  return { smallest, isFinished: true };
}

/** The names of exceptions, and places in source files such as `Main.java:12` or `main.py", line 12`. */
const CRASH_MARKS = /\w*(?:Exception|Error)\b|\w+\.[a-z]+(?::|", line )\d+/g;

/** The signature of a run with no output. It leaves out what changes with the input, such as the program's own prints. */
export function signFault(
  { fault, status, log }: Extract<Run, { fault: unknown }>,
  { path }: ProgramInput,
): string {
  const marks = distinct(log.match(CRASH_MARKS) ?? []).filter((mark) => !path.endsWith(mark.split(':')[0]!));
  return (fault === 'crashed' ? [status, ...marks] : [fault]).join();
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
