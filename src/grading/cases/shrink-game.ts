import { signFault } from '../../core/fault-signature.ts';
import type { Options } from '../../core/game-input.ts';
import { unlessRefused } from '../../core/input-error.ts';
import { Budget } from '../../core/shrinker.ts';
import type { TextFile } from '../../core/text-file.ts';
import type { OwnProgram } from '../marking/own-program.ts';
import { computeOutputLimit } from '../programs/output-file.ts';
import { firstDifference, readLinesFrom, type Comparison, type Line } from '../suite/compare.ts';
import { compareOutput } from '../suite/judge.ts';
import { OutputPatterns } from '../suite/symptoms.ts';
import type { Problem } from './problem.ts';
import { refuseRightInput, requireStart, shrinkFailure, type Failure, type Shrunk } from './shrink.ts';

const INPUT_NAME = 'case.in';

export interface ShrinkRequest {
  readonly program: OwnProgram;
  readonly compare: Comparison;
  readonly options: Options;
  readonly maxRuns: number;
  readonly onProgress?: ((size: string) => void) | undefined;
}

const listLinesFrom = (first: Line | undefined, compare: Comparison): string[] =>
  Array.from(readLinesFrom(first, compare), ({ source, start, end }) => source.decode(start, end));

/** Shrinks an input of a game that `sim` plays, so that no new open rule comes into play. */
export async function shrinkByGame(
  file: TextFile,
  problem: Problem,
  request: ShrinkRequest,
): Promise<Shrunk> {
  const { assignment, right } = problem;
  const { program, compare } = request;
  const budget = new Budget(request.maxRuns);
  const patterns = new OutputPatterns([]);

  async function findFailure(script: unknown, input: string, expected: string): Promise<Failure | undefined> {
    const given = {
      path: INPUT_NAME,
      files: new Map([[INPUT_NAME, input]]),
      outputLimit: computeOutputLimit(expected.length),
    };
    budget.runs++;
    const run = requireStart(await program.runProbe(given));
    const mark = compareOutput(run, Buffer.from(expected), { compare, patterns });
    if ('fault' in run) return { script, input, mark, signature: signFault(run, INPUT_NAME) };
    const actual = run.output.toString();
    const difference = firstDifference(expected, actual, compare);
    if (!difference) return undefined;
    const signature = assignment.classifyDifference(
      script,
      listLinesFrom(difference.expected, compare),
      listLinesFrom(difference.actual, compare),
    );
    return { script, input, mark, signature };
  }

  const original = problem.read(file, request.options);
  const first = await findFailure(original, file.text, right.play(original));
  if (!first) throw refuseRightInput(file.name);

  const listOpenRules = (script: unknown): string[] => right.findAmbiguities(script).map(({ rule }) => rule);
  let openRules = listOpenRules(original);
  const { smallest, isFinished } = await shrinkFailure(
    first,
    {
      cuts: assignment.cuts,
      print: (script) => assignment.print(script),
      async retry(script, last) {
        const expected = unlessRefused(() => right.play(script));
        if (expected === undefined || listOpenRules(script).some((rule) => !openRules.includes(rule)))
          return undefined;
        const failure = await findFailure(script, assignment.print(script), expected);
        return failure?.signature === last.signature ? failure : undefined;
      },
      onSmaller(script) {
        openRules = listOpenRules(script);
        request.onProgress?.(assignment.describe(script));
      },
    },
    budget,
  );
  return {
    ...smallest,
    before: assignment.describe(original),
    after: assignment.describe(smallest.script),
    runs: budget.runs,
    isFinished,
    ambiguities: right.findAmbiguities(smallest.script).map(({ reason }) => reason),
  };
}
