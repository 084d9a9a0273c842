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
import { firstDifference } from './compare.ts';
import { formatDiff, showDifference } from './diff.ts';
import { describeJsonDifference, findJsonDifference } from './json-difference.ts';
import { isSameJson, readJson } from './json.ts';
import {
  SYMPTOMS,
  tellCrashSymptom,
  tellLineSymptom,
  tellRejectionSymptom,
  type OutputPatterns,
} from './symptoms.ts';

/** The second of each is what the output validators of Kattis and DOMjudge exit with. */
const ACCEPTING: readonly unknown[] = [0, 42];
const REJECTING: readonly unknown[] = [1, 43];
const WRITTEN_BYTES = 64 * MEBIBYTE;
const MESSAGE_BYTES = 2000;
const REJECTED = 'The checker rejects the output.';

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
          reason: message || REJECTED,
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

/** How outputs are judged. */
export type Judging = Pick<Course, 'compare' | 'tolerance' | 'checker' | 'checkerFolder' | 'timeout'>;

/** How outputs are compared where there is no checker, and what right ones look like. */
interface Comparing extends Pick<Judging, 'compare' | 'tolerance'> {
  readonly patterns: OutputPatterns;
}

const PASSED: Mark = { verdict: 'passed' };
const EMPTY: Mark = { verdict: 'no-output', reason: 'The output is empty.', symptom: 'The output is empty.' };

/** A slice of an output would keep all of it in memory for as long as the mark, so this copies. */
const markWrong = (evidence: Omit<Mark, 'verdict'>): Mark =>
  structuredClone({ verdict: 'wrong', ...evidence });

/** For a reason that is the same whatever the case. */
const markWrongFor = (reason: string): Mark => markWrong({ reason, symptom: reason });

/** Decoding would make all invalid bytes alike, and so pass one for another. */
function spellForComparing(expected: Buffer, output: Buffer): [string, string] {
  if (isUtf8(expected) && isUtf8(output)) return [expected.toString(), output.toString()];
  const spell = (bytes: Buffer): string =>
    bytes.toString('latin1').replace(/[\\\x80-\xff]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16)}`);
  return [spell(expected), spell(output)];
}

function compareLines(right: Buffer, output: Buffer, { compare, tolerance, patterns }: Comparing): Mark {
  const [expected, actual] = spellForComparing(right, output);
  const difference = firstDifference(expected, actual, compare, tolerance);
  if (!difference) return PASSED;
  return markWrong({
    mismatch: {
      line: (difference.expected ?? difference.actual)!.number,
      ...showDifference(difference, compare, tolerance),
      diff: formatDiff(expected, actual, compare, tolerance),
    },
    symptom: tellLineSymptom({ expected, actual, difference }, patterns, compare, tolerance),
  });
}

function compareJson(right: Buffer, output: Buffer, { tolerance, patterns }: Comparing): Mark {
  const expected = readJson('expected', right);
  try {
    const actual = readJson('output.json', output);
    if (isSameJson(expected, actual, tolerance)) return PASSED;
    return markWrong(describeJsonDifference(findJsonDifference(expected, actual, patterns.shape, tolerance)));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const { line, column } = error.place!;
    const where = line === undefined ? '' : ` at line ${line}, column ${column!}`;
    return markWrong({
      reason: `The output cannot be read${where}: ${error.reason}.`,
      symptom: 'The output is not valid JSON.',
    });
  }
}

function compareBytes(expected: Buffer, output: Buffer, comparing: Comparing): Mark {
  if (output.equals(expected)) return PASSED;
  if (isUtf16(output) && !isUtf16(expected))
    return markWrongFor('The output is in UTF-16; write it in UTF-8.');
  if (comparing.compare === 'json') return compareJson(expected, output, comparing);
  if (comparing.compare !== 'exact')
    return compareLines(toPlainUtf8(expected), toPlainUtf8(output), comparing);
  if (isUtf16(expected) && !isUtf16(output))
    return markWrongFor('The expected file is in UTF-16, and the output is not.');
  return compareLines(expected, output, comparing);
}

function withLog(mark: Mark, { log }: Run): Mark {
  return mark.verdict === 'passed' ? mark : { ...mark, log: printable(log).trimEnd() || undefined };
}

/** Only an output that is there and matches passes. */
export function compareOutput(run: Run, expected: Buffer, comparing: Comparing): Mark {
  if ('fault' in run) {
    const { fault, reason, log } = run;
    const symptom = fault === 'crashed' ? tellCrashSymptom(reason, log) : SYMPTOMS[fault];
    return withLog({ verdict: fault, reason, symptom }, run);
  }
  const mark = compareBytes(expected, run.output, comparing);
  return withLog(mark.verdict === 'wrong' && run.output.length === 0 ? EMPTY : mark, run);
}

/** Gives a run its verdict. Throws for a fault of the grader's, such as a checker that breaks. */
export async function judge(
  run: Run,
  one: Judged,
  judging: Judging,
  patterns: OutputPatterns,
): Promise<Mark> {
  const { checker, checkerFolder, compare, tolerance, timeout } = judging;
  if (checker === undefined || 'fault' in run)
    return compareOutput(run, one.expected, { compare, tolerance, patterns });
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
    markWrong({
      reason: isForeign ? `The output is in UTF-16. ${reason}` : reason,
      symptom: reason === REJECTED ? reason : tellRejectionSymptom(reason),
      judgeMessage,
    }),
    run,
  );
}
