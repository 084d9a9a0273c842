// `sim cases shrink` for any assignment, which `cases/shrink-game.ts` does for the games of `sim`.
import { basename, dirname, extname, relative } from 'node:path';
import { MEBIBYTE, readBytes, readText } from '../../core/files.ts';
import { InputError } from '../../core/input-error.ts';
import { Budget } from '../../core/shrinker.ts';
import { toPlainUtf8, type TextFile } from '../../core/text-file.ts';
import { refuseRightInput, requireStart, type Shrunk } from '../cases/shrink.ts';
import type { PartialCourse } from '../course/course.ts';
import { formatObstacle, withOwnProgram, type OwnJob, type OwnProgram } from '../marking/own-program.ts';
import type { ProgramInput } from '../programs/program.ts';
import { SideFiles } from '../suite/cases.ts';
import { toValidator } from '../suite/checker.ts';
import { findInputs, isFolder } from '../suite/inputs.ts';
import { readJson } from '../suite/json.ts';
import { OutputPatterns } from '../suite/symptoms.ts';
import { Cutter } from './cutter.ts';
import { requireValid, Trials } from './trials.ts';

/** There is no expected file to limit an output by. */
const LONGEST_OUTPUT = 64 * MEBIBYTE;

export interface InputRequest extends OwnJob {
  /** The input's path, unless it came on stdin. */
  readonly path: string | undefined;
  readonly maxRuns: number;
  readonly onProgress?: ((size: string) => void) | undefined;
}

function toProgramInput({ text }: TextFile, { path, course }: InputRequest): ProgramInput {
  if (path === undefined)
    return { path: 'case.in', files: new Map([['case.in', text]]), outputLimit: LONGEST_OUTPUT };
  const files = new SideFiles(course.run ?? course.args, (file) => toPlainUtf8(readBytes(file))).withInput(
    path,
  );
  return {
    path: basename(path),
    files: new Map(files.map(([file, content]) => [relative(dirname(path), file), content])),
    outputLimit: LONGEST_OUTPUT,
  };
}

/** The texts from which the rules of a valid input are learnt. */
function readSuite({ inputs }: PartialCourse): string[] {
  const paths = inputs === undefined ? [] : findInputs(inputs).map(({ path }) => path);
  return paths.map((path) => readText(path).text);
}

function withReferences<Result>(
  job: OwnJob,
  [folder, ...others]: readonly string[],
  use: (references: readonly OwnProgram[]) => Promise<Result>,
): Promise<Result> {
  if (folder === undefined) return use([]);
  if (!isFolder(folder))
    throw new InputError('is not a folder, as a reference must be here', { file: folder });
  return withOwnProgram(
    { ...job, folder },
    (first) => withReferences(job, others, (rest) => use([first, ...rest])),
    (obstacle) => {
      throw new InputError(formatObstacle(obstacle), { file: folder });
    },
  );
}

/** Cuts an input down while a program's output differs from the references' in the same way. */
export async function shrinkByReferences(
  file: TextFile,
  program: OwnProgram,
  request: InputRequest,
): Promise<Shrunk> {
  const { course } = request;
  const input = toProgramInput(file, request);
  const validator = toValidator(course);
  const cuttable = new Cutter([file.text, ...readSuite(course)], validator !== undefined).open(file.text);
  // A slip in a JSON file is told with its line.
  if (!cuttable && extname(input.path) === '.json') readJson(file.name, Buffer.from(file.text));
  if (!cuttable)
    throw new InputError('has no safe cut: that takes JSON or a --validator, and at most 1 MiB', {
      file: file.name,
    });
  await requireValid(validator, input, file.name);

  return withReferences(request, course.reference, async (references) => {
    const right = requireStart(await references[0]!.run(input));
    if ('fault' in right)
      throw new InputError(`gives no output for ${file.name}. ${formatObstacle(right)}`, {
        file: course.reference[0]!,
      });
    const expected = right.output;
    if (course.compare === 'json') readJson(`the output of ${course.reference[0]!}`, expected);

    const budget = new Budget(request.maxRuns);
    const failing: OwnProgram = {
      runProbe: async (one) => requireStart(await program.runProbe(one)),
      run: (one) => program.run(one),
    };
    const judges = {
      judging: course,
      patterns: new OutputPatterns([{ expected, isHidden: false }]),
      validator,
    };
    const trials = new Trials(
      { input, expected, expectedPath: `expected${extname(input.path)}` },
      { failing, references },
      judges,
      budget,
    );
    if (!(await trials.askReferences(input, 'runProbe')))
      throw new InputError('the references do not agree on this input', { file: file.name });
    const first = await trials.tryWhole(cuttable.script, file.text, 'runProbe');
    if (!first) throw refuseRightInput(file.name);

    const { smaller = first, isFinished } = await trials.shrink(first, cuttable, (script) =>
      request.onProgress?.(cuttable.describe(script)),
    );
    const [before, after] = [cuttable.describe(first.script), cuttable.describe(smaller.script)];
    return { ...smaller, before, after, runs: budget.runs, isFinished, ambiguities: [] };
  });
}
