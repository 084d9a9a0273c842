import type { ChildProcess } from 'node:child_process';
import { createInterface } from 'node:readline';
import { killGroup, startGroup, type Command } from './process-group.ts';

/** A command that stays running, takes requests on stdin and answers each with a line. */
export class LineProcess {
  private readonly process: ChildProcess;
  private readonly lines: AsyncIterator<string, undefined>;
  private readonly closed: Promise<unknown>;

  constructor(command: Command, fileLimit: number) {
    this.process = startGroup(command, ['pipe', 'pipe', 'ignore'], fileLimit);
    // A process that has gone shows by the end of its answers.
    this.process.stdin!.on('error', () => undefined);
    this.lines = createInterface(this.process.stdout!)[Symbol.asyncIterator]();
    this.closed = new Promise((resolve) => this.process.on('close', resolve));
  }

  /** Sends some lines, and waits for the next answer. There is none if the process has gone or takes too long. */
  async ask(request: readonly string[], seconds: number): Promise<string | undefined> {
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

  async close(): Promise<void> {
    if (this.process.exitCode === null && this.process.signalCode === null) killGroup(this.process.pid);
    await this.closed;
  }
}
