import { isUtf8 } from 'node:buffer';
import { closeSync, existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { MEBIBYTE } from '../../core/files.ts';
import { InputError } from '../../core/input-error.ts';
import { isUtf16, toPlainUtf8 } from '../../core/text-file.ts';
import { printable } from '../../reports/printable.ts';
import type { Course } from '../course/course.ts';
import { DEFAULT_TIMEOUT } from '../course/limits.ts';
import type { Mark } from '../gradebook/gradebook.ts';
import { CRASH_REPORTS, findLine, MachineFault } from '../programs/machine.ts';
import { Capture } from '../programs/output-file.ts';
import { describeEnding, runInGroup } from '../programs/process-group.ts';
import type { Run } from '../programs/program.ts';
import { withScratch } from '../programs/scratch.ts';
import { fillIn, mentions } from '../programs/shell.ts';
import type { Case } from './cases.ts';
import { firstDifference, type Comparison } from './compare.ts';
import { formatDiff, showDifference } from './diff.ts';
import { jsonDifference, readJson } from './json.ts';

/** The second of each is what the output validators of Kattis and DOMjudge exit with. */
const ACCEPTING: readonly unknown[] = [0, 42];
const REJECTING: readonly unknown[] = [1, 43];
const WRITTEN_BYTES = 64 * MEBIBYTE;
const MESSAGE_BYTES = 2000;

export interface Checker {
  /** A shell command. Without `{output}` the output comes on stdin. */
  readonly command: string;
  /** Where it runs. */
  readonly folder: string;
  /** In seconds. */
  readonly timeout: number;
}

type Judged = Pick<Case, 'input' | 'expected' | 'expectedPath'>;
type Paths = Record<'input' | 'expected' | 'output' | 'feedback', string>;

/** A checker gets copies, so it can spoil neither the suite nor a recorded output. */
function layOut(scratch: string, { input, expected, expectedPath }: Judged, output: Buffer): Paths {
  const write = (name: string, content: string | Uint8Array): string => {
    const path = join(scratch, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, content);
    return path;
  };
  for (const [name, content] of input.files) write(join('in', name), content);
  const feedback = join(scratch, 'feedback/');
  mkdirSync(feedback);
  return {
    input: join(scratch, 'in', input.path),
    expected: write(`expected${extname(expectedPath)}`, expected),
    output: write(`output${extname(expectedPath)}`, output),
    feedback,
  };
}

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
    const { command, timeout } = checker;
    const folder = resolve(checker.folder);
    const paths = layOut(scratch, one, output);
    const stdin = mentions(command, 'output') ? 'ignore' : openSync(paths.output, 'r');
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
      if (ACCEPTING.includes(ending)) return undefined;

      const said = (stream: Capture): string => printable(stream.excerpt(MESSAGE_BYTES, [scratch, folder]));
      const message = [said(stdout), said(stderr), readMessage(`${paths.feedback}teammessage.txt`) ?? '']
        .map((text) => text.trim())
        .filter((text) => text !== '')
        .join('\n');
      const hasCrashed =
        ending === 1 && findLine(printable(stderr.excerpt(MEBIBYTE, [])), CRASH_REPORTS) !== undefined;
      if (REJECTING.includes(ending) && !hasCrashed)
        return {
          reason: message || 'The checker rejects the output.',
          judgeMessage: readMessage(`${paths.feedback}judgemessage.txt`),
        };
      const fault = hasCrashed ? 'crashed' : describeEnding(ending, timeout, WRITTEN_BYTES);
      throw new MachineFault(`the checker ${fault}${message && `:\n${message}`}`);
    } finally {
      if (stdin !== 'ignore') closeSync(stdin);
      stdout.close();
      stderr.close();
    }
  });

const PASSED: Mark = { verdict: 'passed' };
const EMPTY: Mark = { verdict: 'no-output', reason: 'The output is empty.' };

/** A slice would keep the whole output in memory for as long as the mark, so this copies. */
const detached = (text: string): string => Buffer.from(text).toString();

const passedUnless = (reason: string | undefined): Mark =>
  reason === undefined ? PASSED : { verdict: 'wrong', reason: detached(reason) };

/** Decoding would make all invalid bytes alike, and so pass one for another. */
function spellForComparing(expected: Buffer, output: Buffer): [string, string] {
  if (isUtf8(expected) && isUtf8(output)) return [expected.toString(), output.toString()];
  const spell = (bytes: Buffer): string =>
    bytes.toString('latin1').replace(/[\\\x80-\xff]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16)}`);
  return [spell(expected), spell(output)];
}

function compareLines(expected: Buffer, output: Buffer, comparison: Comparison, tolerance?: number): Mark {
  const [wanted, got] = spellForComparing(expected, output);
  const difference = firstDifference(wanted, got, comparison, tolerance);
  if (!difference) return PASSED;
  const shown = showDifference(difference, comparison, tolerance);
  const mismatch = {
    line: (difference.expected ?? difference.actual)!.number,
    expected: shown.expected && detached(shown.expected),
    actual: shown.actual && detached(shown.actual),
    diff: detached(formatDiff(wanted, got, comparison, tolerance)),
  };
  return { verdict: 'wrong', mismatch };
}

function compareJson(expected: Buffer, output: Buffer, tolerance?: number): Mark {
  const wanted = readJson('expected', expected);
  try {
    return passedUnless(jsonDifference(wanted, readJson('output.json', output), tolerance));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { line, column } = error.place!;
    const where = line === undefined ? '' : ` at line ${line}, column ${column!}`;
    return passedUnless(`The output cannot be read${where}: ${error.reason}.`);
  }
}

function compareBytes(expected: Buffer, output: Buffer, comparison: Comparison, tolerance?: number): Mark {
  if (output.equals(expected)) return PASSED;
  if (isUtf16(output) && !isUtf16(expected))
    return passedUnless('The output is in UTF-16; write it in UTF-8.');
  if (comparison === 'json') return compareJson(expected, output, tolerance);
  if (comparison !== 'exact')
    return compareLines(toPlainUtf8(expected), toPlainUtf8(output), comparison, tolerance);
  if (isUtf16(expected) && !isUtf16(output))
    return passedUnless('The expected file is in UTF-16, and the output is not.');
  return compareLines(expected, output, comparison);
}

function withLog(mark: Mark, { log }: Run): Mark {
  return mark.verdict === 'passed' ? mark : { ...mark, log: printable(log).trimEnd() || undefined };
}

/** Only an output that is there and matches passes. */
export function compareOutput(run: Run, expected: Buffer, comparison: Comparison, tolerance?: number): Mark {
  if ('fault' in run) return withLog({ verdict: run.fault, reason: run.reason }, run);
  const mark = compareBytes(expected, run.output, comparison, tolerance);
  return withLog(mark.verdict === 'wrong' && run.output.length === 0 ? EMPTY : mark, run);
}

/** Gives a run its verdict. Throws for a fault of the grader's, such as a checker that breaks. */
export async function judge(run: Run, one: Case, course: Course): Promise<Mark> {
  const { checker, checkerFolder, compare, tolerance, timeout } = course;
  if (checker === undefined || 'fault' in run) return compareOutput(run, one.expected, compare, tolerance);
  if (run.output.length === 0 && one.expected.length > 0) return withLog(EMPTY, run);
  // A tight limit that is meant for the students must not stop the teacher's script.
  const limit = Math.max(timeout, DEFAULT_TIMEOUT);
  // A checker would take a byte-order mark that only the expected file has for a part of the answer.
  const startsAlike = run.output.subarray(0, 2).equals(one.expected.subarray(0, 2));
  const expected = startsAlike ? one.expected : toPlainUtf8(one.expected);
  const rejection = await runChecker(
    { command: checker, folder: checkerFolder, timeout: limit },
    { ...one, expected },
    run.output,
  );
  if (!rejection) return PASSED;
  const { reason, judgeMessage } = rejection;
  const isForeign = isUtf16(run.output) && !isUtf16(one.expected);
  return withLog(
    { ...passedUnless(isForeign ? `The output is in UTF-16. ${reason}` : reason), judgeMessage },
    run,
  );
}
