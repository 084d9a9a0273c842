import type { Assignment } from '../../core/assignment.ts';
import { digestBytes } from '../../core/digest.ts';
import type { Options } from '../../core/game-input.ts';
import { InputError, unlessRefused } from '../../core/input-error.ts';
import { distinct } from '../../core/lists.ts';
import { Shrinker } from '../../core/shrinker.ts';
import type { TextFile } from '../../core/text-file.ts';
import { printable } from '../../reports/printable.ts';
import { isNotStarted } from '../programs/machine.ts';
import { computeOutputLimit } from '../programs/output-file.ts';
import { runProgram, type Program } from '../programs/program.ts';
import { firstDifference, readLines, type Comparison, type Line } from '../suite/compare.ts';
import { formatDiff } from '../suite/diff.ts';
import type { Problem } from './problem.ts';

const INPUT_NAME = 'case.in';
/** Most cuts of a fair input may be unfair. Those cost no run, but their number needs a bound too. */
const CUTS_PER_RUN = 20;

export interface ShrinkRequest {
  readonly program: Program;
  readonly compare: Comparison;
  readonly options: Options;
  readonly maxRuns: number;
  readonly onProgress?: ((size: string) => void) | undefined;
}

/** How a program fails on an input. */
export interface ProgramFailure {
  readonly input: string;
  readonly verdict: string;
  /** The diff of a wrong output, or why there was none and what the program printed. */
  readonly detail: string;
  /** Equal for two failures that show the same mistake. */
  readonly signature: string;
}

export interface Shrunk extends ProgramFailure {
  /** The sizes in words. */
  readonly before: string;
  readonly after: string;
  readonly runs: number;
  /** False if the search ran out of runs. */
  readonly finished: boolean;
  /** The reasons why the result is not fair, which were already the input's. */
  readonly ambiguities: readonly string[];
}

/** The names of exceptions, and places in source files such as `Main.java:12` or `main.py", line 12`. */
const CRASH_MARKS = /\w*(?:Exception|Error)\b|\w+\.[a-z]+(?::|", line )\d+/g;

/**
 * Keeps the parts of a crash's log that do not change with the input, as an index or the program's own prints would.
 */
const listCrashMarks = (log: string): string[] =>
  distinct(log.match(CRASH_MARKS) ?? []).filter((mark) => !mark.startsWith(INPUT_NAME));

const linesFrom = (first: Line | undefined, output: string, compare: Comparison): string[] =>
  [...readLines(output, compare)]
    .filter(({ number }) => first && number >= first.number)
    .map(({ text }) => text);

interface PlayedScript {
  readonly script: unknown;
  readonly input: string;
  readonly expected: string;
}

async function findFailure(
  { script, input, expected }: PlayedScript,
  assignment: Assignment,
  request: ShrinkRequest,
): Promise<ProgramFailure | undefined> {
  const files = new Map([[INPUT_NAME, input]]);
  const run = await runProgram(request.program, {
    path: INPUT_NAME,
    files,
    outputLimit: computeOutputLimit(expected.length),
  });
  if ('fault' in run && isNotStarted(run.status)) {
    throw new InputError(`the command did not start: ${printable(run.log).trim()}`, { file: '--run' });
  }
  if ('fault' in run) {
    const { fault, reason, log } = run;
    const signature = (fault === 'crashed' ? [reason, ...listCrashMarks(log)] : [fault]).join();
    return { input, verdict: fault, detail: `${reason}\n${log}`, signature };
  }

  const { compare } = request;
  const actual = run.output.toString();
  const difference = firstDifference(expected, actual, compare);
  if (!difference) return undefined;
  const signature = assignment.classifyDifference(
    script,
    linesFrom(difference.expected, expected, compare),
    linesFrom(difference.actual, actual, compare),
  );
  return { input, verdict: 'wrong', detail: formatDiff(expected, actual, compare), signature };
}

/** Cuts an input down while the program fails on it in the same way, and no new open rule comes into play. */
export async function shrink(file: TextFile, problem: Problem, request: ShrinkRequest): Promise<Shrunk> {
  const { assignment, right } = problem;
  const original = problem.read(file, request.options);
  const first = await findFailure(
    { script: original, input: file.text, expected: right.play(original) },
    assignment,
    request,
  );
  if (!first)
    throw new InputError('the program gets this input right, so there is nothing to shrink', {
      file: file.name,
    });

  const listOpenRules = (script: unknown): string[] => right.findAmbiguities(script).map(({ rule }) => rule);
  const tried = new Set<string>();
  const search = { failure: first, openRules: listOpenRules(original), cuts: 0, runs: 1, finished: true };

  async function stillFails(script: unknown): Promise<boolean> {
    const input = assignment.print(script);
    const digest = digestBytes(input);
    const expected = tried.has(digest) ? undefined : unlessRefused(() => right.play(script));
    tried.add(digest);
    if (expected === undefined) return false;
    const openRules = listOpenRules(script);
    if (openRules.some((rule) => !search.openRules.includes(rule))) return false;

    search.runs++;
    const failure = await findFailure({ script, input, expected }, assignment, request);
    if (failure?.signature !== search.failure.signature) return false;
    search.failure = failure;
    search.openRules = openRules;
    request.onProgress?.(assignment.describe(script));
    return true;
  }

  const shrinker = new Shrinker(original, assignment.cuts);
  for (const smaller of shrinker.offers()) {
    search.finished = search.runs < request.maxRuns && ++search.cuts < request.maxRuns * CUTS_PER_RUN;
    if (!search.finished) break;
    if (await stillFails(smaller)) shrinker.keep(smaller);
  }
  const { smallest } = shrinker;
  return {
    ...search.failure,
    before: assignment.describe(original),
    after: assignment.describe(smallest),
    runs: search.runs,
    finished: search.finished,
    ambiguities: right.findAmbiguities(smallest).map(({ reason }) => reason),
  };
}
