import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { constants } from 'node:os';
import { onExit } from 'signal-exit';
import { counted } from '../../core/wording.ts';
import { inMebibytes } from './output-file.ts';

export interface Launch {
  readonly command: string;
  readonly folder: string;
  /** Open files. Unlike pipes, they neither stall a program nor make us wait for a child that holds them. */
  readonly stdio: readonly [stdin: number | 'ignore', stdout: number, stderr: number];
  /** In seconds. */
  readonly timeout: number;
  /** The kernel lets no file grow past this many bytes. */
  readonly fileLimit: number;
  /** Asked now and then while the command runs, and once more if it fails. */
  readonly wroteTooMuch: () => boolean;
}

/** The exit status as a shell tells it (128 + n after signal n), or why the command was stopped. */
export type Ending = number | 'timeout' | 'output-limit';

const WATCH_INTERVAL_MS = 50;
/** Where measuring is slow, it is done so much less often. */
const WATCH_REST_FACTOR = 50;
const ULIMIT_BLOCK = 512;
const SIGNAL_BASE = 128;

/** What became of a command, as the rest of a sentence about it. */
export function describeEnding(ending: Ending, timeout: number, allowedBytes: number): string {
  if (ending === 'timeout') return `was stopped after ${counted(timeout, 'second')}`;
  if (ending === 'output-limit') return `wrote more than ${inMebibytes(allowedBytes)}`;
  const signal = Object.entries(constants.signals).find(([, number]) => SIGNAL_BASE + number === ending);
  return `ended with status ${ending}${signal ? ` (${signal[0]})` : ''}`;
}

function killGroup(leader: number | undefined): void {
  try {
    if (leader !== undefined) process.kill(-leader, 'SIGKILL');
  } catch {
    // The group has no process left.
  }
}

/** Runs a shell command in a process group of its own, which ends with the command or with this process. */
export async function runInGroup(launch: Launch): Promise<Ending> {
  const { command, folder, stdio, timeout, fileLimit, wroteTooMuch } = launch;
  const limits = `ulimit -c 0; ulimit -f ${Math.ceil(fileLimit / ULIMIT_BLOCK)};`;
  const shell = spawn('/bin/sh', ['-c', `${limits} ${command}`], {
    cwd: folder,
    stdio: [...stdio],
    detached: true,
  });
  const forget = onExit(() => killGroup(shell.pid));

  let stopped: Ending | undefined;
  const stop = (reason: Ending): void => {
    if (shell.exitCode !== null || shell.signalCode !== null) return;
    stopped ??= reason;
    killGroup(shell.pid);
  };
  // Node runs timers before it hears of exits, so after a busy moment a command that ended in time would look late.
  const deadline = setTimeout(() => setImmediate(stop, 'timeout'), timeout * 1000);
  let watch = setTimeout(function measure() {
    const start = performance.now();
    if (wroteTooMuch()) stop('output-limit');
    else watch = setTimeout(measure, WATCH_INTERVAL_MS + WATCH_REST_FACTOR * (performance.now() - start));
  }, WATCH_INTERVAL_MS);

  try {
    const [code, signal] = (await once(shell, 'exit')) as [number | null, NodeJS.Signals];
    killGroup(shell.pid);
    const ending = stopped ?? code ?? SIGNAL_BASE + constants.signals[signal];
    const hitFileLimit = ending === SIGNAL_BASE + constants.signals.SIGXFSZ;
    return hitFileLimit || (ending !== 0 && wroteTooMuch()) ? 'output-limit' : ending;
  } finally {
    clearTimeout(deadline);
    clearTimeout(watch);
    forget();
  }
}
