import { once } from 'node:events';
import { createRequire } from 'node:module';
import { Worker } from 'node:worker_threads';
import pLimit from 'p-limit';
import type { Answer, Question, WorkerSetup } from './diagnosis-worker.ts';

/** Each holds a copy of the suite and of the engine. */
const MOST_THREADS = 2;
/** Left alone, each thread would keep several times as much room for garbage. */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 8 };

/** Threads that start when first needed, and answer one question at a time. */
export class DiagnosisThreads {
  private readonly limit = pLimit(MOST_THREADS);
  private readonly idle: Worker[] = [];

  constructor(private readonly setup: () => WorkerSetup) {}

  ask(question: Question): Promise<Answer | undefined> {
    return this.limit(async () => {
      const worker = this.idle.pop() ?? this.start();
      worker.ref();
      worker.postMessage(question);
      // A thread that throws or runs out of memory rejects this, and is not used again.
      const [answer] = (await once(worker, 'message')) as [Answer | undefined];
      worker.unref();
      this.idle.push(worker);
      return answer;
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.idle.splice(0).map((worker) => worker.terminate()));
  }

  private start(): Worker {
    const path = createRequire(import.meta.url).resolve('#diagnosis-worker');
    // Flags such as --input-type, which this process may have, would stop a worker from starting.
    return new Worker(path, { workerData: this.setup(), execArgv: [], resourceLimits: RESOURCE_LIMITS });
  }
}
