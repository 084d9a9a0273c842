import { Thread } from '../../core/thread.ts';
import type { SumParts, WholeSums } from '../statistics/whole-sums.ts';
import type { VariantSpec } from '../study.ts';
import { sizeOf, type GameRange } from './play-games.ts';
import type { Briefing, Task } from './worker.ts';

/** Long enough to hide the cost of a message, and short enough for a lively progress bar. */
const CHUNK_MILLISECONDS = 100;
const MOST_CHUNK_GROWTH = 8;

type Hand = Thread<Task, SumParts>;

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
        sums.addAll(await hand.ask({ range: chunk, variants: briefed ? undefined : variants }));
        const growth = Math.min(CHUNK_MILLISECONDS / (performance.now() - start), MOST_CHUNK_GROWTH);
        size = Math.ceil(sizeOf(chunk) * growth);
        onPlayed(sizeOf(chunk) * variants.length);
      }
    }
    while (hands.length < Math.min(workers, sizeOf(range)))
      hands.push(new Thread('#balance-worker', { workerData: briefing }));
    await Promise.all(hands.map(work));
  };

  try {
    return await job(play);
  } finally {
    await Promise.all(hands.map((hand) => hand.end()));
  }
}
