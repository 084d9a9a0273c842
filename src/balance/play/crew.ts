import { createRequire } from 'node:module';
import { inspect } from 'node:util';
import { Worker } from 'node:worker_threads';
import { InputError } from '../../core/input-error.ts';
import type { SumParts, WholeSums } from '../statistics/whole-sums.ts';
import type { VariantSpec } from '../study.ts';
import { sizeOf, type GameRange } from './play-games.ts';
import type { Briefing, Reply, Task } from './worker.ts';

/** Long enough to hide the cost of a message, and short enough for a lively progress bar. */
const CHUNK_MILLISECONDS = 100;
const MOST_CHUNK_GROWTH = 8;

/** One worker thread. A pool library would not do: tinypool waits for ever on a thread that exits without an error. */
class Hand {
  private readonly worker: Worker;
  private death: Error | undefined;
  private pending: { resolve(reply: Reply): void; reject(error: Error): void } | undefined;

  constructor(briefing: Briefing) {
    const path = createRequire(import.meta.url).resolve('#balance-worker');
    // The host program's own flags, such as --input-type, may be illegal for a worker.
    this.worker = new Worker(path, { workerData: briefing, execArgv: [] })
      .on('message', (reply: Reply) => this.pending?.resolve(reply))
      .on('error', (error) => this.die(inspect(error)))
      .on('exit', (code) => this.die(`it exited with code ${code}`));
  }

  async perform(task: Task): Promise<SumParts> {
    if (this.death) throw this.death;
    const reply = await new Promise<Reply>((resolve, reject) => {
      this.pending = { resolve, reject };
      this.worker.postMessage(task);
    });
    if ('reason' in reply) throw new InputError(reply.reason, reply.place);
    return reply.sums;
  }

  async dismiss(): Promise<void> {
    await this.worker.terminate();
  }

  private die(cause: string): void {
    this.death ??= new Error(
      `a worker died before its games were done, so no results were written: ${cause}`,
    );
    this.pending?.reject(this.death);
  }
}

/** Plays a range of games under some variants, and adds them to the sums of those variants' ledger. */
export type Play = (variants: readonly VariantSpec[], range: GameRange, sums: WholeSums) => Promise<void>;

/** Lends threads to a job. They take games in chunks sized by the clock, which exact sums keep out of the results. */
export async function withCrew<Result>(
  briefing: Briefing,
  workers: number,
  onPlayed: (games: number) => void,
  job: (play: Play) => Promise<Result>,
): Promise<Result> {
  const hands: Hand[] = [];

  const play: Play = async (variants, range, sums) => {
    let next = range.first;
    async function work(hand: Hand): Promise<void> {
      for (let size = 1, briefed = false; next <= range.last; briefed = true) {
        const fairShare = Math.ceil((range.last - next + 1) / hands.length);
        const chunk = { first: next, last: next + Math.min(size, fairShare) - 1 };
        next = chunk.last + 1;
        const start = performance.now();
        sums.addAll(await hand.perform({ range: chunk, variants: briefed ? undefined : variants }));
        const growth = Math.min(CHUNK_MILLISECONDS / (performance.now() - start), MOST_CHUNK_GROWTH);
        size = Math.ceil(sizeOf(chunk) * growth);
        onPlayed(sizeOf(chunk) * variants.length);
      }
    }
    while (hands.length < Math.min(workers, sizeOf(range))) hands.push(new Hand(briefing));
    await Promise.all(hands.map(work));
  };

  try {
    return await job(play);
  } finally {
    await Promise.all(hands.map((hand) => hand.dismiss()));
  }
}
