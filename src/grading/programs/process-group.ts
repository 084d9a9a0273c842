import { spawn, type ChildProcess, type StdioOptions } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync } from 'node:fs';
import { constants } from 'node:os';
import { createInterface } from 'node:readline';
import { onExit } from 'signal-exit';
import { sumBy } from '../../core/lists.ts';
import { counted } from '../../core/wording.ts';
import { inMebibytes } from './output-file.ts';
import { ifPossible } from './scratch.ts';

// The layout of these files is in proc_pid_stat(5), and in the kernel's page on scheduler statistics.
const TICKS_A_SECOND = 100;
const NANOSECONDS_A_SECOND = 1e9;

const listIds = (folder: string): string[] =>
  ifPossible(() => readdirSync(folder))?.filter((name) => /^\d+$/.test(name)) ?? [];

/** The fields of a file, after the command's name if it has one. A process that has just ended has none. */
function readFields(path: string): number[] {
  const text = ifPossible(() => readFileSync(path, 'latin1')) ?? '';
  return text
    .slice(text.lastIndexOf(')') + 1)
    .trim()
    .split(' ')
    .map(Number);
}

const countDescendants = (pid: number | string): number =>
  sumBy(
    listIds(`/proc/${pid}/task`).flatMap((thread) =>
      readFields(`/proc/${pid}/task/${thread}/children`).filter(Boolean),
    ),
    (child) => 1 + countDescendants(child),
  );

/** The seconds for which a session's threads have had a processor, and those for which they have waited for one. */
interface ProcessorTimes {
  readonly busy: number;
  readonly waited: number;
}

/** Makes a function that reads a session's times. Only Linux tells of them, so elsewhere they stay 0. */
function watchTimes(session: number): () => ProcessorTimes {
  // A thread's times vanish when it ends, so the last that were seen are kept.
  const threads = new Map<string, number[]>();
  const secondsIn = (field: number): number =>
    sumBy([...threads.values()], (times) => times[field]! / NANOSECONDS_A_SECOND);
  return () => {
    let busy = 0;
    for (const pid of listIds('/proc')) {
      const stat = readFields(`/proc/${pid}/stat`);
      if (stat[3] !== session) continue;
      busy += sumBy(stat.slice(11, 15), (ticks) => ticks / TICKS_A_SECOND);
      for (const thread of listIds(`/proc/${pid}/task`)) {
        const times = readFields(`/proc/${pid}/task/${thread}/schedstat`);
        if (times.length > 1) threads.set(thread, times);
      }
    }
    const [ran, waited] = [secondsIn(0), secondsIn(1)];
    // A process that ended between two readings leaves only its processor time, so its waiting is estimated.
    return { busy, waited: ran > 0 && busy > ran ? (waited * busy) / ran : waited };
  };
}

/**
 * Tells how many of the seconds since a session began, or since now, count against it: all but those in which it
 * waited for a processor, and at least those for which it had one.
 */
export function startClock(session: number, since: 'start' | 'now' = 'start'): (elapsed: number) => number {
  const readTimes = watchTimes(session);
  const before = since === 'now' ? readTimes() : { busy: 0, waited: 0 };
  return (elapsed) => {
    const { busy, waited } = readTimes();
    // Threads that run side by side are busy for more seconds than pass.
    return Math.min(elapsed, Math.max(busy - before.busy, elapsed - (waited - before.waited)));
  };
}

/** The sandbox, environment and memory limit of a command. By default it inherits those of this process. */
export interface Conditions {
  /** A program that starts the shell, with its arguments. */
  readonly wrapper?: readonly string[] | undefined;
  readonly environment?: NodeJS.ProcessEnv | undefined;
  /** The kernel lets no process allocate more than this many MiB. */
  readonly memory?: number | undefined;
  /** Whether the wrapper keeps a file of the machine from the command. */
  readonly hides?: ((path: string) => boolean) | undefined;
  /** The files of the machine that the teacher's command names, and that the wrapper therefore shows. */
  readonly namedPaths?: readonly string[] | undefined;
}

export interface ShellCommand {
  readonly command: string;
  readonly folder: string;
  readonly conditions?: Conditions | undefined;
}

export interface Launch extends ShellCommand {
  /** Open files. Unlike pipes, they neither stall a program nor make us wait for a child that holds them. */
  readonly stdio: readonly [stdin: number | 'ignore', stdout: number, stderr: number];
  /** In seconds, of which those spent waiting for a processor do not count. */
  readonly timeout: number;
  /** The kernel lets no file grow past this many bytes. */
  readonly fileLimit: number;
  /** Asked now and then while the command runs, and once more if it fails. */
  readonly wroteTooMuch: () => boolean;
}

/** The exit status as a shell gives it (128 + n after signal n), or why the command was stopped. */
export type Ending = number | 'timeout' | 'output-limit';

const WATCH_INTERVAL_MS = 50;
/** The pause between two measurements of the disk, as a multiple of the time that the last one took. */
const WATCH_REST_FACTOR = 50;
/** A process takes the record of its waiting with it when it ends, so the clock is read all through the timeout. */
const READINGS_A_TIMEOUT = 20;
const LEAST_READING_INTERVAL_MS = 50;
const ULIMIT_BLOCK = 512;
const SIGNAL_BASE = 128;

export function describeStatus(status: number): string {
  const signal = Object.entries(constants.signals).find(([, number]) => SIGNAL_BASE + number === status);
  return `ended with status ${status}${signal ? ` (${signal[0]})` : ''}`;
}

/** What became of a command, as the rest of a sentence about it. */
export function describeEnding(ending: Ending, timeout: number, allowedBytes: number): string {
  if (ending === 'timeout') return `was stopped after ${counted(timeout, 'second')}`;
  if (ending === 'output-limit') return `wrote more than ${inMebibytes(allowedBytes)}`;
  return describeStatus(ending);
}

export function killGroup(leader: number | undefined, signal: NodeJS.Signals = 'SIGKILL'): void {
  try {
    if (leader !== undefined) process.kill(-leader, signal);
  } catch {
    // The group has no process left.
  }
}

/** The program and the arguments that run a shell command inside its wrapper, and within its limits. */
export function listArguments({ command, conditions = {} }: ShellCommand, fileLimit: number): string[] {
  const { wrapper = [], memory } = conditions;
  // Unlike `ulimit -v`, `-d` does not count the addresses that a runtime reserves and never uses.
  const dataLimit = memory === undefined ? '' : ` ulimit -d ${memory * 1024};`;
  const limits = `ulimit -c 0; ulimit -f ${Math.ceil(fileLimit / ULIMIT_BLOCK)};${dataLimit}`;
  return [...wrapper, '/bin/sh', '-c', `${limits} ${command}`];
}

/** Starts a shell command in a process group of its own, which ends with the command or with this process. */
function startGroup(command: ShellCommand, stdio: StdioOptions, fileLimit: number): ChildProcess {
  const [program, ...args] = listArguments(command, fileLimit);
  const env = command.conditions?.environment;
  const shell = spawn(program!, args, { cwd: command.folder, stdio, env, detached: true });
  const forget = onExit(() => killGroup(shell.pid));
  return shell.on('error', forget).on('exit', () => {
    killGroup(shell.pid);
    forget();
  });
}

/** Runs a shell command to its end or to a limit. */
export async function runInGroup(launch: Launch): Promise<Ending> {
  const { stdio, timeout, fileLimit, wroteTooMuch } = launch;
  const shell = startGroup(launch, [...stdio], fileLimit);
  const began = performance.now();
  const secondsUsed = startClock(shell.pid!);

  let stopped: Ending | undefined;
  const hasEnded = (): boolean => shell.exitCode !== null || shell.signalCode !== null;
  const stop = (reason: Ending): void => {
    if (hasEnded()) return;
    stopped ??= reason;
    killGroup(shell.pid);
  };
  // Node runs timers before it hears of exits, so after a busy moment a command that ended in time would look late.
  function checkWithin(seconds: number): NodeJS.Timeout {
    const ms = 1000 * Math.min(seconds, timeout / READINGS_A_TIMEOUT);
    return setTimeout(() => setImmediate(checkTime), Math.max(ms, LEAST_READING_INTERVAL_MS));
  }
  function checkTime(): void {
    if (hasEnded()) return;
    const left = timeout - secondsUsed((performance.now() - began) / 1000);
    if (left <= 0) stop('timeout');
    else deadline = checkWithin(left);
  }
  let deadline = checkWithin(timeout);
  let watch = setTimeout(function measure() {
    const start = performance.now();
    if (wroteTooMuch()) stop('output-limit');
    else watch = setTimeout(measure, WATCH_INTERVAL_MS + WATCH_REST_FACTOR * (performance.now() - start));
  }, WATCH_INTERVAL_MS);

  try {
    const [code, signal] = (await once(shell, 'exit')) as [number | null, NodeJS.Signals];
    const ending = stopped ?? code ?? SIGNAL_BASE + constants.signals[signal];
    const hitFileLimit = ending === SIGNAL_BASE + constants.signals.SIGXFSZ;
    return hitFileLimit || (ending !== 0 && wroteTooMuch()) ? 'output-limit' : ending;
  } finally {
    clearTimeout(deadline);
    clearTimeout(watch);
  }
}

/** A command that stays running, takes requests on stdin and answers each with a line. */
export class LineProcess {
  private readonly process: ChildProcess;
  private readonly lines: AsyncIterator<string, undefined>;
  private readonly closed: Promise<unknown>;
  /** How many processes it had under it when it was first paused. */
  private descendants: number | undefined;

  constructor(command: ShellCommand, fileLimit: number) {
    this.process = startGroup(command, ['pipe', 'pipe', 'ignore'], fileLimit);
    // `ask` notices a dead process when its output ends, so a failed write needs no handling.
    this.process.stdin!.on('error', () => undefined);
    this.lines = createInterface(this.process.stdout!)[Symbol.asyncIterator]();
    this.closed = new Promise((resolve) => this.process.on('close', resolve));
  }

  /** Sends some lines, and waits for the next answer. There is none if the process has gone or takes too long. */
  async ask(request: readonly string[], seconds: number): Promise<string | undefined> {
    if (this.descendants !== undefined) killGroup(this.process.pid, 'SIGCONT');
    this.process.stdin!.write(request.map((line) => `${line}\n`).join(''));
    let isLate = false as boolean;
    const deadline = setTimeout(() => {
      isLate = true;
      killGroup(this.process.pid);
    }, seconds * 1000);
    const { value } = await this.lines.next();
    clearTimeout(deadline);
    return isLate ? undefined : value;
  }

  /**
   * Suspends the process until the next `ask`. False if it has started a child since its first pause, since that child
   * may still be running.
   */
  pause(): boolean {
    killGroup(this.process.pid, 'SIGSTOP');
    const count = countDescendants(this.process.pid!);
    return count <= (this.descendants ??= count);
  }

  async close(): Promise<void> {
    if (this.process.exitCode === null && this.process.signalCode === null) killGroup(this.process.pid);
    await this.closed;
  }
}
