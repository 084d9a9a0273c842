import { closeSync, existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { MEBIBYTE } from '../../core/files.ts';
import { printable } from '../../reports/printable.ts';
import type { PartialCourse } from '../course/course.ts';
import { DEFAULT_TIMEOUT } from '../course/limits.ts';
import { CRASH_REPORTS, findLine, MachineFault } from '../programs/machine.ts';
import { Capture } from '../programs/output-file.ts';
import { describeEnding, runInGroup, type Ending } from '../programs/process-group.ts';
import type { ProgramInput } from '../programs/program.ts';
import { withScratch } from '../programs/scratch.ts';
import { fillIn, mentions } from '../programs/shell.ts';
import type { Case } from './cases.ts';

/** The second of each is what the validators of Kattis and DOMjudge exit with. */
const ACCEPTING: readonly unknown[] = [0, 42];
const REJECTING: readonly unknown[] = [1, 43];
const WRITTEN_BYTES = 64 * MEBIBYTE;
const MESSAGE_BYTES = 2000;

export const REJECTED = 'The checker rejects the output.';

/** A command of the teacher's that accepts or rejects a file: a checker an output, and a validator an input. */
export interface Checker {
  /** A shell command. Without the placeholder of the file that it judges, that file comes on stdin. */
  readonly command: string;
  /** Where it runs. */
  readonly folder: string;
  /** In seconds. */
  readonly timeout: number;
}

/** A tight time limit that is meant for the students must not stop the teacher's script. */
export const toChecker = (
  command: string,
  folder: string,
  { timeout }: { readonly timeout: number },
): Checker => ({
  command,
  folder,
  timeout: Math.max(timeout, DEFAULT_TIMEOUT),
});

export function toValidator(course: PartialCourse): Checker | undefined {
  const { validator, validatorFolder = '.' } = course;
  return validator === undefined ? undefined : toChecker(validator, validatorFolder, course);
}

export type Judged = Pick<Case, 'input' | 'expected' | 'expectedPath'>;

/** A checker gets copies, so it can spoil neither the suite nor a recorded output. */
function writeCopy(path: string, content: string | Uint8Array): string {
  mkdirSync(dirname(path), { recursive: true });
  writeFileSync(path, content);
  return path;
}

function writeInput(scratch: string, { path, files }: ProgramInput): string {
  for (const [name, content] of files) writeCopy(join(scratch, 'in', name), content);
  return join(scratch, 'in', path);
}

interface Answer {
  readonly ending: Ending;
  /** What it printed on stdout and on stderr. */
  readonly said: readonly string[];
  readonly hasCrashed: boolean;
}

async function ask(
  checker: Checker,
  scratch: string,
  paths: Record<string, string>,
  judged: string,
): Promise<Answer> {
  const { command, timeout } = checker;
  const folder = resolve(checker.folder);
  const stdin = mentions(command, judged) ? 'ignore' : openSync(paths[judged]!, 'r');
  const [stdout, stderr] = [new Capture(join(scratch, 'stdout')), new Capture(join(scratch, 'stderr'))];
  try {
    const ending = await runInGroup({
      command: fillIn(command, paths),
      folder,
      stdio: [stdin, stdout.descriptor, stderr.descriptor],
      timeout,
      fileLimit: WRITTEN_BYTES,
      wroteTooMuch: () => stdout.size + stderr.size >= WRITTEN_BYTES,
    });
    return {
      ending,
      said: [stdout, stderr].map((stream) => printable(stream.excerpt(MESSAGE_BYTES, [scratch, folder]))),
      hasCrashed:
        ending === 1 && findLine(printable(stderr.excerpt(MEBIBYTE, [])), CRASH_REPORTS) !== undefined,
    };
  } finally {
    if (stdin !== 'ignore') closeSync(stdin);
    stdout.close();
    stderr.close();
  }
}

const joinMessages = (texts: readonly string[]): string =>
  texts
    .map((text) => text.trim())
    .filter((text) => text !== '')
    .join('\n');

export interface Rejection {
  /** For the student. */
  readonly reason: string;
  /** For the teacher alone, since it may give the answer away. */
  readonly judgeMessage?: string | undefined;
}

function readMessage(path: string): string | undefined {
  if (!existsSync(path)) return undefined;
  return printable(readFileSync(path).toString('utf8', 0, MESSAGE_BYTES)).trim() || undefined;
}

/** Why a checker rejects an output, or undefined if it accepts. It throws if the checker does neither. */
export const runChecker = (checker: Checker, one: Judged, output: Buffer): Promise<Rejection | undefined> =>
  withScratch(async (scratch) => {
    const extension = extname(one.expectedPath);
    const paths = {
      input: writeInput(scratch, one.input),
      expected: writeCopy(join(scratch, `expected${extension}`), one.expected),
      output: writeCopy(join(scratch, `output${extension}`), output),
      feedback: join(scratch, 'feedback/'),
    };
    mkdirSync(paths.feedback);
    const { ending, said, hasCrashed } = await ask(checker, scratch, paths, 'output');
    if (ACCEPTING.includes(ending)) return undefined;

    const message = joinMessages([...said, readMessage(`${paths.feedback}teammessage.txt`) ?? '']);
    if (REJECTING.includes(ending) && !hasCrashed)
      return { reason: message || REJECTED, judgeMessage: readMessage(`${paths.feedback}judgemessage.txt`) };
    const fault = hasCrashed ? 'crashed' : describeEnding(ending, checker.timeout, WRITTEN_BYTES);
    throw new MachineFault(`the checker ${fault}${message && `:\n${message}`}`);
  });

/**
 * What a validator printed as it refused an input, or undefined if it accepts. It throws if the validator does neither.
 * A crash counts as a refusal, since many validators are a list of assertions.
 */
export const runValidator = (validator: Checker, input: ProgramInput): Promise<string | undefined> =>
  withScratch(async (scratch) => {
    const { ending, said } = await ask(validator, scratch, { input: writeInput(scratch, input) }, 'input');
    if (ACCEPTING.includes(ending)) return undefined;
    const message = joinMessages(said);
    if (REJECTING.includes(ending)) return message;
    const fault = describeEnding(ending, validator.timeout, WRITTEN_BYTES);
    throw new MachineFault(`the validator ${fault}${message && `:\n${message}`}`);
  });
