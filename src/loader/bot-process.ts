import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { counted, quote } from '../core/wording.ts';

const LONGEST_ANSWER = 65_536;
const LOG_LENGTH = 2000;

/**
 * A shell script that runs the bot's command, and kills its process group once descriptor 3 closes. That happens
 * however `sim` or this thread ends.
 */
const WITH_LIFELINE = '(read _ <&3; kill -KILL 0) </dev/null >/dev/null 2>&1 & exec /bin/sh -c "$0" 3<&-';

/** The program's line, or a fault, which completes a sentence that begins with the bot's name. */
export type ProgramAnswer = { readonly line: string } | { readonly fault: string; readonly isStall?: true };

/** A running bot, which answers each line with a line. */
export class BotProcess {
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly closed: Promise<unknown>;
  private unread = '';
  private log = '';
  private ending: string | undefined;
  private wake = (): void => undefined;

  constructor(command: string) {
    this.child = spawn('/bin/sh', ['-c', WITH_LIFELINE, command], {
      stdio: ['pipe', 'pipe', 'pipe', 'pipe'],
      detached: true,
    });
    const { child } = this;
    // A bot that has closed its stdin will fail to answer, which gives a clearer message than this error.
    child.stdin.on('error', () => undefined);
    child.stderr
      .setEncoding('utf8')
      .on('data', (text: string) => (this.log = (this.log + text).slice(-LOG_LENGTH)));
    child.stdout.setEncoding('utf8').on('data', (text: string) => {
      this.unread += text;
      if (this.unread.length > LONGEST_ANSWER) child.stdout.pause();
      this.wake();
    });
    child.on('exit', () => this.killGroup());
    this.closed = once(child, 'close').then(([code, signal]) => {
      this.ending = code === null ? `was killed by ${String(signal)}` : `ended with status ${Number(code)}`;
      this.wake();
    });
  }

  /** Sends a line and waits for the answer. After a fault, the process has been ended. */
  async ask(line: string, seconds: number): Promise<ProgramAnswer> {
    const stray = this.unread.trim();
    if (stray !== '')
      return this.fail(`wrote more than one line in a turn: ${quote(stray)}; print logs to stderr`);
    this.unread = '';
    this.child.stdin.write(`${line}\n`);
    await this.waitForAnswer(seconds);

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
    return { line: answer };
  }

  async end(): Promise<void> {
    this.killGroup();
    // A process that has left the group may hold the pipes open.
    for (const stream of this.child.stdio) stream?.destroy();
    await this.closed;
  }

  private waitForAnswer(seconds: number): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(() => setImmediate(resolve), seconds * 1000);
      this.wake = (): void => {
        if (!this.unread.includes('\n') && this.unread.length <= LONGEST_ANSWER && this.ending === undefined)
          return;
        clearTimeout(timer);
        resolve();
      };
      this.wake();
    });
  }

  private async fail(reason: string): Promise<{ fault: string }> {
    await this.end();
    const log = this.log.trimEnd();
    return { fault: log === '' ? reason : `${reason}. The end of its stderr:\n${log.replace(/^/gm, '  ')}` };
  }

  private killGroup(): void {
    try {
      process.kill(-this.child.pid!, 'SIGKILL');
    } catch {
      // The group has no process left.
    }
  }
}
