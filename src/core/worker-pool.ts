import { createRequire } from 'node:module';
import { inspect } from 'node:util';
import { parentPort, Worker, type WorkerOptions } from 'node:worker_threads';
import pLimit, { type LimitFunction } from 'p-limit';
import { InputError, type Place } from './input-error.ts';

/** An error loses its class between threads, so a fault of the user's travels as data. */
type Reply<Answer> =
  { readonly answer: Answer } | { readonly reason: string; readonly place: Place | undefined };

/** `entry` is one of the package's `imports`. */
export const startWorker = (entry: `#${string}`, options: WorkerOptions): Worker =>
  // The host program's own flags, such as --input-type, may be illegal for a worker.
  new Worker(createRequire(import.meta.url).resolve(entry), { ...options, execArgv: [] });

function ask<Answer>(worker: Worker, task: unknown): Promise<Reply<Answer>> {
  return new Promise((resolve, reject) => {
    const die = (cause: string): void =>
      reject(new Error(`a worker died before its work was done: ${cause}`));
    const onError = (error: unknown): void => die(inspect(error));
    const onExit = (code: number): void => die(`it exited with code ${code}`);
    worker.on('error', onError).on('exit', onExit);
    worker.once('message', (reply: Reply<Answer>) => {
      worker.off('error', onError).off('exit', onExit);
      resolve(reply);
    });
    worker.postMessage(task);
  });
}

/**
 * Worker threads that start when first needed, and take one task at a time. One that dies is not used again. A pool
 * library would not do: tinypool waits for ever on a thread that exits without an error.
 */
export class WorkerPool<Task, Answer> {
  private readonly limit: LimitFunction;
  private readonly workers: Worker[] = [];
  private readonly idle: Worker[] = [];
  private isClosed = false;

  /** The worker's `entry` calls `answerWith`. */
  constructor(
    private readonly entry: `#${string}`,
    size: number,
    private readonly options: Pick<WorkerOptions, 'workerData' | 'resourceLimits'> = {},
  ) {
    this.limit = pLimit(size);
  }

  run(task: Task): Promise<Answer> {
    return this.limit(async () => {
      if (this.isClosed) throw new Error('the workers have been ended');
      const worker = this.idle.pop() ?? this.start();
      const reply = await ask<Answer>(worker, task);
      this.idle.push(worker);
      if ('reason' in reply) throw new InputError(reply.reason, reply.place);
      return reply.answer;
    });
  }

  /** Ends the workers, busy or not, and refuses any further task. */
  async close(): Promise<void> {
    this.isClosed = true;
    await Promise.all(this.workers.map((worker) => worker.terminate()));
  }

  private start(): Worker {
    const worker = startWorker(this.entry, this.options);
    this.workers.push(worker);
    return worker;
  }
}

/** The worker's end of a pool. */
export function answerWith(answer: (task: never) => unknown): void {
  async function replyTo(task: never): Promise<Reply<unknown>> {
    try {
      return { answer: await answer(task) };
    } catch (error) {
      if (error instanceof InputError) return { reason: error.reason, place: error.place };
      throw error;
    }
  }
  parentPort!.on(
    'message',
    (task: unknown) => void replyTo(task as never).then((reply) => parentPort!.postMessage(reply)),
  );
}
