import { closeSync, mkdirSync, openSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { dirname, extname, join, resolve } from 'node:path';
import { digestOfFile } from '../../core/digest.ts';
import { MEBIBYTE, onPath } from '../../core/files.ts';
import { unlessRefused } from '../../core/input-error.ts';
import { printable } from '../../reports/printable.ts';
import { Capture } from '../programs/capture.ts';
import { MachineFault } from '../programs/machine.ts';
import { describeEnding, runInGroup } from '../programs/process-group.ts';
import { withScratch } from '../programs/scratch.ts';
import { fillIn, mentions } from '../programs/shell.ts';
import type { Case } from './cases.ts';

/** The second of each is what the output validators of Kattis and DOMjudge exit with. */
const ACCEPTING: readonly unknown[] = [0, 42];
const REJECTING: readonly unknown[] = [1, 43];
/** Where those validators leave their reason. */
const MESSAGE_FILES = ['teammessage.txt', 'judgemessage.txt'];
const WRITTEN_BYTES = 64 * MEBIBYTE;
const MESSAGE_BYTES = 2000;

/** Python, Java and Node also exit with 1 when a program breaks, and then write one of these to stderr. */
const CRASH_REPORTS = [
  /^Traceback \(most recent call last\):$|^ {2}File ".*", line \d+$|: No module named \S+$/m,
  /^Exception in thread "/m,
  /^(Error: (Could not find or load|Unable to access|LinkageError)|error: compilation failed)/m,
  /^Node\.js v\d+/m,
];

function tellsOfCrash(stderr: Capture): boolean {
  const text = printable(stderr.excerpt(MEBIBYTE, []));
  return CRASH_REPORTS.some((report) => report.test(text));
}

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

function messageIn(feedback: string): string {
  const written = readdirSync(feedback);
  const messages = MESSAGE_FILES.filter((name) => written.includes(name)).map((name) =>
    readFileSync(join(feedback, name)).toString('utf8', 0, MESSAGE_BYTES),
  );
  return messages.find((message) => message !== '') ?? '';
}

/** Why a checker rejects an output, or undefined if it accepts. It throws if the checker does neither. */
export const runChecker = (checker: Checker, one: Judged, output: Buffer): Promise<string | undefined> =>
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
      const message = [said(stdout), said(stderr), printable(messageIn(paths.feedback))]
        .map((text) => text.trim())
        .filter((text) => text !== '')
        .join('\n');
      const hasCrashed = ending === 1 && tellsOfCrash(stderr);
      if (REJECTING.includes(ending) && !hasCrashed) return message || 'The checker rejects the output.';
      const fault = hasCrashed ? 'crashed' : describeEnding(ending, timeout, WRITTEN_BYTES);
      throw new MachineFault(`the checker ${fault}${message && `:\n${message}`}`);
    } finally {
      if (stdin !== 'ignore') closeSync(stdin);
      stdout.close();
      stderr.close();
    }
  });

const SHELL_WORD = /(>\s*)?(?:'([^']*)'|"([^"]*)"|([^\s'"<>|&;()]+))/g;

/**
 * A digest of each file that a command names, such as its script. Files that it writes to are left out, and so are
 * the system's programs, which differ between the machines that grade one class.
 */
export function digestsOfFilesIn(command: string, folder: string): string[] {
  return [...command.matchAll(SHELL_WORD)].flatMap(([, redirection, ...spellings]) => {
    const word = spellings.join('');
    const path = resolve(folder, word);
    if (redirection || /^\/(usr\/(local\/)?)?bin\//.test(word)) return [];
    const isFile = unlessRefused(() => onPath('read', path, () => statSync(path).isFile()));
    return isFile ? digestOfFile(path) : [];
  });
}
