import { createRequire } from 'node:module';
import { inspect } from 'node:util';
import { parentPort, Worker, type WorkerOptions } from 'node:worker_threads';
import { InputError, type Place } from './input-error.ts';

/** An error loses its class between threads, so a fault of the user's travels as data. */
type Reply<Answer> =
  { readonly answer: Answer } | { readonly reason: string; readonly place: Place | undefined };

/**
 * A worker thread that answers one question at a time, and keeps the process alive only while it does. A pool library
 * would not do: tinypool waits for ever on a thread that exits without an error.
 */
export class Thread<Question, Answer> {
  private readonly worker: Worker;
  private death: Error | undefined;
  private pending: { resolve(reply: Reply<Answer>): void; reject(error: Error): void } | undefined;

  /** `entry` is one of the package's `imports`, and calls `answerWith`. */
  constructor(entry: `#${string}`, options: Pick<WorkerOptions, 'workerData' | 'resourceLimits'>) {
    // The host program's own flags, such as --input-type, may be illegal for a worker.
    this.worker = new Worker(createRequire(import.meta.url).resolve(entry), { ...options, execArgv: [] })
      .on('message', (reply: Reply<Answer>) => this.pending?.resolve(reply))
      .on('error', (error) => this.die(inspect(error)))
      .on('exit', (code) => this.die(`it exited with code ${code}`));
  }

  async ask(question: Question): Promise<Answer> {
    if (this.death) throw this.death;
    this.worker.ref();
    const reply = await new Promise<Reply<Answer>>((resolve, reject) => {
      this.pending = { resolve, reject };
      this.worker.postMessage(question);
    });
    this.worker.unref();
    if ('reason' in reply) throw new InputError(reply.reason, reply.place);
    return reply.answer;
  }

  async end(): Promise<void> {
    // A last reply must not let the process exit while this is awaited.
    this.pending = undefined;
    this.worker.ref();
    await this.worker.terminate();
  }

  private die(cause: string): void {
    this.death ??= new Error(`a worker died before its work was done: ${cause}`);
    this.pending?.reject(this.death);
  }
}

/** The other end of a `Thread`. */
export function answerWith(answer: (question: never) => unknown): void {
  function replyTo(question: never): Reply<unknown> {
    try {
      return { answer: answer(question) };
    } catch (error) {
      if (error instanceof InputError) return { reason: error.reason, place: error.place };
      throw error;
    }
  }
  parentPort!.on('message', (question: unknown) => parentPort!.postMessage(replyTo(question as never)));
}
