import pLimit from 'p-limit';
import { Thread } from '../../core/thread.ts';
import type { Answer, Question, WorkerSetup } from './diagnosis-worker.ts';

/** Each holds a copy of the suite and of the engine. */
const MOST_THREADS = 2;
/** Left alone, each thread would keep several times as much room for garbage. */
const resourceLimits = { maxYoungGenerationSizeMb: 8 };

/** Threads that start when first needed. */
export class DiagnosisThreads {
  private readonly limit = pLimit(MOST_THREADS);
  private readonly idle: Thread<Question, Answer | undefined>[] = [];

  constructor(private readonly setup: () => WorkerSetup) {}

  ask(question: Question): Promise<Answer | undefined> {
    return this.limit(async () => {
      const thread =
        this.idle.pop() ?? new Thread('#diagnosis-worker', { workerData: this.setup(), resourceLimits });
      // A thread that throws or runs out of memory rejects this, and is not used again.
      const answer = await thread.ask(question);
      this.idle.push(thread);
      return answer;
    });
  }

  async close(): Promise<void> {
    await Promise.all(this.idle.splice(0).map((thread) => thread.end()));
  }
}
