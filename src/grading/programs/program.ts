import { closeSync, mkdirSync, openSync, rmSync, writeFileSync, type Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { MEBIBYTE } from '../../core/files.ts';
import type { InputFolder } from './input-folder.ts';
import { requireRoom, requireTools, requireWorkingTools } from './machine.ts';
import { Capture, readOutputFile, readPart, tooLong, type OutputOrFault } from './output-file.ts';
import {
  describeEnding,
  runInGroup,
  type ShellCommand,
  type Conditions,
  type Ending,
} from './process-group.ts';
import { clear, DiskUsage, statsAt, withScratch } from './scratch.ts';
import { fillIn, mentions } from './shell.ts';
import { Tree } from './tree.ts';

/** What a program may write beside its output: logs and files of its own. */
export const SPARE_BYTES = 64 * MEBIBYTE;
const LOG_BYTES = 2000;
/** What a JVM exits with after an exception that nothing caught. */
const THROWN_STATUS = 1;

export interface Program {
  /**
   * A shell command. Without `{input}` the input comes on stdin, and without `{output}` stdout is the output. `{name}`
   * is the name of the input's file.
   */
  readonly command: string;
  /** Where it runs, as an absolute path. */
  readonly folder: string;
  /** In seconds. */
  readonly timeout: number;
  readonly conditions?: Conditions | undefined;
  /** Where each input is laid too, if the program looks for it in its own folder. */
  readonly inputFolder?: InputFolder | undefined;
}

export interface ProgramInput {
  /** The relative path, among `files`, that the program is given. */
  readonly path: string;
  /** By relative path. Each run gets a fresh copy, so it can neither spoil them nor find their neighbours. */
  readonly files: ReadonlyMap<string, string | Uint8Array>;
  /** A folder among `files` whose content the program also finds in its own folder, as Kattis has it. */
  readonly workingFiles?: string | undefined;
  /** In bytes; see `outputLimitFor`. */
  readonly outputLimit: number;
}

/** `log` is an excerpt of what the program printed, other than its output. */
export type Run = OutputOrFault & { readonly log: string };

export type CasePaths = Readonly<Record<'input' | 'output' | 'log', string>>;

/**
 * `ended` if the program ended well, and `threw` if an exception ended it, as in a process of its own. `again` asks for a
 * fresh start.
 */
export type WarmEnding = 'ended' | 'threw' | 'failed' | 'again';

/** A process that runs one case after another, so that it need start only once. */
export interface WarmProcess {
  /** `hasChanged` tells that something else may have written to the program's folder since the last run. */
  run(paths: CasePaths, hasChanged: boolean): Promise<WarmEnding>;
}

interface Streams {
  readonly stdin: number | 'ignore';
  /** Undefined if the program writes to `{output}`. */
  readonly stdout: Capture | undefined;
  readonly log: Capture;
}

const isLinked = ({ nlink }: Stats): boolean => nlink > 1;

/** Runs a program on one input after another. Throws for a fault of the machine, never for one of the program. */
export class ProgramRunner {
  private readonly disk: DiskUsage;
  private readonly inFolder: string;
  private readonly outFolder: string;
  private readonly output: string;
  private wasLastWarm = false;

  /** All that is written under `scratch` from now on counts against the program's limit. */
  constructor(
    private readonly program: Program,
    private readonly scratch: string,
  ) {
    this.disk = new DiskUsage(scratch);
    this.inFolder = join(scratch, 'in');
    this.outFolder = join(scratch, 'out');
    this.output = join(this.outFolder, 'output.txt');
  }

  async run(input: ProgramInput): Promise<Run> {
    const { command, folder } = this.program;
    this.wasLastWarm = false;
    this.prepare(input);
    if (input.workingFiles !== undefined) {
      const from = join(this.inFolder, input.workingFiles);
      mkdirSync(from, { recursive: true });
      await (await Tree.read(from, this.outFolder)).copyTo(folder);
    }
    const stdin = mentions(command, 'input') ? 'ignore' : openSync(join(this.inFolder, input.path), 'r');
    const stdout = mentions(command, 'output') ? undefined : new Capture(join(this.outFolder, 'stdout'));
    const log = new Capture(join(this.outFolder, 'log'));
    try {
      const outcome = await this.outcome(input, { stdin, stdout, log });
      if ('fault' in outcome && outcome.fault === 'output-limit') this.disk.reclaim();
      return { ...outcome, log: log.excerpt(LOG_BYTES, [folder, this.scratch]) };
    } finally {
      if (stdin !== 'ignore') closeSync(stdin);
      stdout?.close();
      log.close();
    }
  }

  /** A run in a warm process, if it kept to the limits and either left an output or threw an exception. */
  async runWarm(input: ProgramInput, warm: WarmProcess): Promise<Run | undefined> {
    this.prepare(input);
    const disk = new DiskUsage(this.outFolder);
    const paths = {
      input: join(this.inFolder, input.path),
      output: this.output,
      log: join(this.outFolder, 'log'),
    };
    const log = new Capture(paths.log);
    try {
      const ending = await warm.run(paths, !this.wasLastWarm || this.program.inputFolder !== undefined);
      this.wasLastWarm = true;
      if (ending === 'again') return await this.runWarm(input, warm);
      if (ending === 'failed' || disk.growth() >= SPARE_BYTES) return undefined;
      if (ending === 'threw')
        return {
          ...this.explainEnding(THROWN_STATUS),
          log: log.excerpt(LOG_BYTES, [this.program.folder, this.scratch]),
        };
      const outcome = readOutputFile(this.output, input.outputLimit, isLinked);
      return 'output' in outcome ? { ...outcome, log: '' } : undefined;
    } finally {
      log.close();
    }
  }

  private explainEnding(ending: Ending): OutputOrFault {
    const reason = `The program ${describeEnding(ending, this.program.timeout, SPARE_BYTES)}.`;
    return typeof ending === 'number'
      ? { fault: 'crashed', reason, status: ending }
      : { fault: ending, reason };
  }

  /** The folders are cleared and not made anew, since removing one takes some disks as long as a short run. */
  private prepare({ files }: ProgramInput): void {
    clear(this.inFolder);
    clear(this.outFolder);
    // `clear` ignores what it cannot remove. This throws then, since an old output must never be judged.
    rmSync(this.output, { recursive: true, force: true });
    for (const [name, content] of files) {
      mkdirSync(dirname(join(this.inFolder, name)), { recursive: true });
      writeFileSync(join(this.inFolder, name), content);
    }
    this.program.inputFolder?.lay(files);
  }

  private async outcome(input: ProgramInput, { stdin, stdout, log }: Streams): Promise<OutputOrFault> {
    const { command, folder, timeout, conditions } = this.program;
    const { path, files, outputLimit } = input;
    const isTooLong = (): boolean => ((stdout ?? statsAt(this.output))?.size ?? 0) > outputLimit;
    const fileLimit = [...files.values()].reduce(
      (sum, { length }) => sum + length,
      SPARE_BYTES + outputLimit,
    );
    const ending = await runInGroup({
      command: fillIn(command, {
        input: join(this.inFolder, path),
        output: this.output,
        name: basename(path),
      }),
      folder,
      conditions,
      stdio: [stdin, (stdout ?? log).descriptor, log.descriptor],
      timeout,
      fileLimit,
      wroteTooMuch: () => isTooLong() || this.disk.growth() >= fileLimit,
    });

    if (isTooLong()) return tooLong(outputLimit);
    if (ending !== 0) return this.explainEnding(ending);
    if (stdout) return { output: readPart(stdout.descriptor, 0, Math.min(stdout.size, outputLimit)) };
    return readOutputFile(this.output, outputLimit, isLinked);
  }
}

/** Runs a program once, in a folder that is the user's own and so is neither watched nor tidied. */
export const runProgram = (program: Program, input: ProgramInput): Promise<Run> =>
  withScratch((scratch) => new ProgramRunner(program, scratch).run(input));

const STEP_BYTES = 1024 * MEBIBYTE;
const STEP_LOG_BYTES = 8000;
const LONG_LOG_BYTES = MEBIBYTE;
/** In MiB. With less room than this, a failed step is blamed on the disk, since even its log may have been cut. */
const LEAST_ROOM = 16;

export interface StepResult {
  readonly ending: Ending;
  /** The ending as the rest of a sentence: `ended with status 1`. */
  readonly description: string;
  /** An excerpt of what it printed, for the feedback. */
  readonly log: string;
  /** A much longer excerpt, which is searched for crashes. */
  readonly longLog: string;
}

/** Runs a build or a check, whose folder lies in `scratch`. Throws if a fault of the machine made it fail. */
export const runStep = (step: ShellCommand, scratch: string, timeout: number): Promise<StepResult> =>
  withScratch(async (logFolder) => {
    const capture = new Capture(join(logFolder, 'log'));
    const disk = new DiskUsage(scratch);
    try {
      const ending = await runInGroup({
        ...step,
        stdio: ['ignore', capture.descriptor, capture.descriptor],
        timeout,
        fileLimit: STEP_BYTES,
        wroteTooMuch: () => capture.size + disk.growth() >= STEP_BYTES,
      });
      // Maven writes its colours even into a file.
      const read = (bytes: number): string =>
        stripVTControlCharacters(capture.excerpt(bytes, [step.folder, scratch]));
      const [log, longLog] = [read(STEP_LOG_BYTES), read(LONG_LOG_BYTES)];
      if (ending === 'output-limit') disk.reclaim();
      if (ending !== 0) {
        requireRoom(logFolder, log, LEAST_ROOM);
        requireTools(step, log, ending);
        requireWorkingTools(longLog);
      }
      return { ending, description: describeEnding(ending, timeout, STEP_BYTES), log, longLog };
    } finally {
      capture.close();
    }
  });
