import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { counted, quote } from '../core/wording.ts';
import type { BotLaunch } from '../grading/bots.ts';
import { JAVA_NOTICE } from '../grading/programs/output-file.ts';
import { describeStatus, killGroup, startClock } from '../grading/programs/process-group.ts';

const LONGEST_ANSWER = 65_536;
const LOG_LENGTH = 2000;
/** How much longer a process may take over its first answer, since it must start first. */
const START_SECONDS = 2;
/** The most that a move may spend waiting for a processor without that counting against it. */
const MOST_WAITING_SECONDS = 20;
/** Reading a process's clock takes longer than most moves, so it is first read after this share of the time. */
const UNCLOCKED_SHARE = 0.1;
const LEAST_READING_SECONDS = 0.01;
/** A confined process that has had no turn for this long is stopped until its next, so that it slows no other. */
const IDLE_MILLISECONDS = 100;

/**
 * A shell script that runs the bot's program, and kills its process group once descriptor 3 closes. That happens
 * however `sim` or this thread ends.
 */
const WITH_LIFELINE = '(read _ <&3; kill -KILL 0) </dev/null >/dev/null 2>&1 & exec "$@" 3<&-';

export type ProgramAnswer =
  /** A late line took some of the time that a process has for its start. */
  | { readonly line: string; readonly isLate: boolean }
  /** A fault completes a sentence that begins with the bot's name. */
  | { readonly fault: string; readonly isStall?: true };

const countSecondsSince = (start: number): number => (performance.now() - start) / 1000;

/** A running bot, which answers each line with a line. */
export class BotProcess {
  private readonly closed: Promise<unknown>;
  private unread = '';
  private log = '';
  private ending: string | undefined;
  private wake = (): void => undefined;
  private hasAnswered = false;
  private idleTimer: NodeJS.Timeout | undefined;
  private isPaused = false;

  private constructor(
    private readonly child: ChildProcessWithoutNullStreams,
    private readonly launch: BotLaunch,
  ) {
    // A bot that has closed its stdin will fail to answer, which gives a clearer message than this error.
    child.stdin.on('error', () => undefined);
    child.stderr.setEncoding('utf8').on('data', (text: string) => {
      this.log = this.hideFolders(this.log + text)
        .replace(JAVA_NOTICE, '')
        .slice(-LOG_LENGTH);
    });
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      this.unread = this.hideFolders(this.unread + text);
      if (this.unread.length > LONGEST_ANSWER) child.stdout.pause();
      this.wake();
    });
    child.on('exit', () => killGroup(child.pid));
    this.closed = once(child, 'close').then(([code, signal]) => {
      this.ending = code === null ? `was killed by ${String(signal)}` : describeStatus(Number(code));
      this.wake();
    });
  }

  /** Throws if the machine cannot start the process. */
  static async start(launch: BotLaunch): Promise<BotProcess> {
    const { words, folder, environment, isConfined } = launch;
    const [program, ...args] = isConfined ? words : ['/bin/sh', '-c', WITH_LIFELINE, 'sh', ...words];
    const child = spawn(program!, args, {
      cwd: folder,
      env: environment,
      stdio: ['pipe', 'pipe', 'pipe', isConfined ? 'ignore' : 'pipe'],
      detached: true,
    });
    await once(child, 'spawn');
    return new BotProcess(child as ChildProcessWithoutNullStreams, launch);
  }

  /** Sends a line and waits for the answer. After a fault, the process has been ended. */
  async ask(line: string, seconds: number): Promise<ProgramAnswer> {
    const stray = this.unread.trim();
    if (stray !== '')
      return this.fail(`wrote more than one line in a turn: ${quote(stray)}; print logs to stderr`);
    this.unread = '';
    this.resume();
    this.child.stdin.write(`${line}\n`);
    const isLate = !(await this.waitOnItsClock(seconds));
    if (isLate && !this.hasAnswered) await this.waitOnItsClock(START_SECONDS);

    const end = this.unread.indexOf('\n');
    if (this.unread.length > LONGEST_ANSWER)
      return this.fail('flooded its stdout, where only the move belongs');
    if (end === -1 && this.ending !== undefined) return this.fail(`${this.ending} before it answered`);
    if (end === -1) {
      const reason = `gave no move within ${counted(seconds, 'second')}; it must end its line and flush stdout`;
      return { ...(await this.fail(reason)), isStall: true };
    }
    const answer = this.unread.slice(0, end);
    this.unread = this.unread.slice(end + 1);
    this.hasAnswered = true;
    // Outside the sandbox, a pause would stop the lifeline too.
    if (this.launch.isConfined) this.idleTimer = setTimeout(() => this.pause(), IDLE_MILLISECONDS);
    return { line: answer, isLate };
  }

  async end(): Promise<void> {
    this.signal('SIGKILL');
    // A process that has left the group may hold the pipes open.
    for (const stream of this.child.stdio) stream?.destroy();
    await this.closed;
  }

  private get isSettled(): boolean {
    return this.unread.includes('\n') || this.unread.length > LONGEST_ANSWER || this.ending !== undefined;
  }

  /** Waits for an answer or a fault, and tells whether one came. A busy opponent must not make a bot run out of time. */
  private async waitOnItsClock(seconds: number): Promise<boolean> {
    if (await this.wait(UNCLOCKED_SHARE * seconds)) return true;
    const rest = (1 - UNCLOCKED_SHARE) * seconds;
    const [start, countUsed] = [performance.now(), startClock(this.child.pid!, 'now')];
    for (let used = 0; used < rest;) {
      if (await this.wait(Math.max(rest - used, LEAST_READING_SECONDS))) return true;
      const elapsed = countSecondsSince(start);
      used = Math.max(countUsed(elapsed), elapsed - MOST_WAITING_SECONDS);
    }
    return false;
  }

  private wait(seconds: number): Promise<boolean> {
    return new Promise((resolve) => {
      // Node runs timers before it reads pipes, so after a busy moment an answer that came in time would look late.
      const timer = setTimeout(() => setImmediate(() => resolve(false)), seconds * 1000);
      this.wake = (): void => {
        if (!this.isSettled) return;
        clearTimeout(timer);
        resolve(true);
      };
      this.wake();
    });
  }

  private async fail(reason: string): Promise<{ fault: string }> {
    await this.end();
    const log = this.log.trimEnd();
    return { fault: log === '' ? reason : `${reason}. The end of its stderr:\n${log.replace(/^/gm, '  ')}` };
  }

  private hideFolders(text: string): string {
    const { localFolders = [] } = this.launch;
    return localFolders.reduce((rest, folder) => rest.replaceAll(`${folder}/`, ''), text);
  }

  private pause(): void {
    this.isPaused = true;
    this.signal('SIGSTOP');
  }

  private resume(): void {
    clearTimeout(this.idleTimer);
    if (this.isPaused) this.signal('SIGCONT');
    this.isPaused = false;
  }

  /** Once the process has ended, its number may be another's. */
  private signal(signal: NodeJS.Signals): void {
    const { pid, exitCode, signalCode } = this.child;
    if (exitCode === null && signalCode === null) killGroup(pid, signal);
  }
}
