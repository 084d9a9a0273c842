import { closeSync, existsSync, mkdirSync, openSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { MEBIBYTE } from '../../core/files.ts';
import { printable } from '../../reports/printable.ts';
import { Capture } from '../programs/capture.ts';
import { CRASH_REPORTS, findLine, MachineFault } from '../programs/machine.ts';
import { describeEnding, runInGroup } from '../programs/process-group.ts';
import { withScratch } from '../programs/scratch.ts';
import { fillIn, mentions } from '../programs/shell.ts';
import type { Case } from './cases.ts';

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
