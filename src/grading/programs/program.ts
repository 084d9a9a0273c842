import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { Capture, readPart } from './capture.ts';
import { entryAt, MEBIBYTE, readOutputFile, tooLong, type Outcome } from './output-file.ts';
import { describeEnding, runInGroup } from './process-group.ts';
import { DiskMark, withScratch } from './scratch.ts';
import { fillIn, mentions } from './shell.ts';

export const DEFAULT_TIMEOUT = 10;
/** What one run may write beside its output: logs and files of its own. */
const SPARE_BYTES = 64 * MEBIBYTE;
const LOG_BYTES = 2000;

export interface Program {
  /** A shell command. Without `{input}` the input comes on stdin, and without `{output}` stdout is the output. */
  readonly command: string;
  /** Where it runs, as an absolute path. */
  readonly folder: string;
  /** In seconds. */
  readonly timeout: number;
  /** For a folder that is a private copy: what the program writes there counts against its limit too. */
  readonly mark?: DiskMark;
}

export interface ProgramInput {
  /** The relative path, among `files`, that the program is given. */
  readonly path: string;
  /** By relative path. Each run gets a fresh copy, so it can neither spoil them nor find their neighbours. */
  readonly files: ReadonlyMap<string, string | Uint8Array>;
  /** In bytes; see `outputLimitFor`. */
  readonly outputLimit: number;
}

/** `log` is an excerpt of what the program printed, other than its output. */
export type Run = Outcome & { readonly log: string };

function placeInput({ path, files }: ProgramInput, folder: string): string {
  for (const [name, content] of files) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return join(folder, path);
}

async function runIn(scratch: string, program: Program, input: ProgramInput): Promise<Run> {
  const { command, folder, timeout, mark } = program;
  const { outputLimit } = input;
  const paths = { input: placeInput(input, join(scratch, 'in')), output: join(scratch, 'output.txt') };
  const stdin = mentions(command, 'input') ? 'ignore' : openSync(paths.input, 'r');
  const stdout = mentions(command, 'output') ? undefined : new Capture(join(scratch, 'stdout'));
  const log = new Capture(join(scratch, 'log'));
  const outputTooLong = (): boolean => ((stdout ?? entryAt(paths.output))?.size ?? 0) > outputLimit;
  const streams = new DiskMark(scratch);
  const fileLimit = SPARE_BYTES + outputLimit;

  async function outcome(): Promise<Outcome> {
    const ending = await runInGroup({
      command: fillIn(command, paths),
      folder,
      stdio: [stdin, (stdout ?? log).descriptor, log.descriptor],
      timeout,
      fileLimit,
      wroteTooMuch: () => outputTooLong() || streams.growth() + (mark?.growth() ?? 0) >= fileLimit,
    });
    if (ending === 'output-limit') mark?.reclaim();
    if (outputTooLong()) return tooLong(outputLimit);
    if (ending !== 0) {
      const reason = `The program ${describeEnding(ending, timeout, SPARE_BYTES)}.`;
      return { fault: typeof ending === 'number' ? 'crashed' : ending, reason };
    }
    if (stdout) return { output: readPart(stdout.descriptor, 0, Math.min(stdout.size, outputLimit)) };
    return readOutputFile(paths.output, outputLimit, (file) => file.nlink > 1);
  }

  try {
    return { ...(await outcome()), log: log.excerpt(LOG_BYTES, [scratch, folder]) };
  } finally {
    if (stdin !== 'ignore') closeSync(stdin);
    stdout?.close();
    log.close();
  }
}

/** Runs a program on one input. It throws only for a fault of the machine, never for one of the program. */
export const runProgram = (program: Program, input: ProgramInput): Promise<Run> =>
  withScratch((scratch) => runIn(scratch, program, input));
