import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import type { Game } from '../../core/game.ts';
import { WorkerPool } from '../../core/worker-pool.ts';
import { samplersOf, type Experiment, type Variant } from '../experiment/experiment.ts';
import { LIMITS } from '../experiment/schema.ts';
import { Estimates } from '../statistics/estimates.ts';
import { Ledger } from '../statistics/ledger.ts';
import type { SumParts, WholeSums } from '../statistics/whole-sums.ts';
import { sizeOf, taskPlayer, type GameRange, type Task } from './play-games.ts';

/** Long enough to hide the cost of a message, and short enough for a lively progress bar. */
const CHUNK_MILLISECONDS = 100;
const MOST_CHUNK_GROWTH = 8;

/** What a worker loads its game from. */
export interface WorkerData {
  /** The game's name. */
  readonly game: string;
  readonly sources: unknown;
}

/** Counts the games of all variants. The total is a forecast, and may change. */
export type ProgressListener = (played: number, total: number) => void;

type Pool = Pick<WorkerPool<Task, SumParts>, 'run' | 'close'>;

/** Functions cannot be sent to a worker, so a game that is made of the caller's own is played on this thread. */
function thisThread(game: Game): Pool {
  const play = taskPlayer(game);
  return { run: (task) => setImmediate().then(() => play(task)), close: () => Promise.resolve() };
}

/** Hands an experiment's games to workers, in chunks sized by the clock, which exact sums keep out of the results. */
export class Scheduler {
  private readonly workers: number;
  private readonly pool: Pool;
  private batches = 0;
  private played = 0;
  private total = 0;

  constructor(
    private readonly experiment: Experiment,
    private readonly onProgress?: ProgressListener,
  ) {
    const { game, workers = Math.min(availableParallelism(), LIMITS.workers) } = experiment;
    const isLive = game.userCode !== undefined && game.userCode.sources === undefined;
    const workerData: WorkerData = { game: game.name, sources: game.userCode?.sources };
    this.workers = isLive ? 1 : workers;
    this.pool = isLive ? thisThread(game) : new WorkerPool('#balance-worker', workers, { workerData });
  }

  /** Says how many more games there are to play. */
  forecast(games: number): void {
    this.total = this.played + games;
    this.onProgress?.(this.played, this.total);
  }

  /** Plays a range of games under some variants, and adds them to the sums of those variants' ledger. */
  async play(variants: readonly Variant[], range: GameRange, sums: WholeSums): Promise<void> {
    const { seed, files } = this.experiment;
    const task = { seed, variants, files, batch: ++this.batches };
    const workers = Math.min(this.workers, sizeOf(range));
    let next = range.first;

    const keepBusy = async (): Promise<void> => {
      for (let size = 1; next <= range.last;) {
        const fairShare = Math.ceil((range.last - next + 1) / workers);
        const chunk = { first: next, last: next + Math.min(size, fairShare) - 1 };
        next = chunk.last + 1;
        const start = performance.now();
        sums.addAll(await this.pool.run({ ...task, range: chunk }));
        const growth = Math.min(CHUNK_MILLISECONDS / (performance.now() - start), MOST_CHUNK_GROWTH);
        size = Math.ceil(sizeOf(chunk) * growth);
        this.played += sizeOf(chunk) * variants.length;
        this.onProgress?.(this.played, this.total);
      }
    };
    await Promise.all(Array.from({ length: workers }, keepBusy));
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}

/** Plays one range of an experiment's games, on workers of its own. */
export async function playRange(
  experiment: Experiment,
  range: GameRange,
  onProgress?: ProgressListener,
): Promise<Estimates> {
  const { variants } = experiment;
  const ledger = new Ledger(samplersOf(experiment));
  const sums = ledger.emptySums();
  const scheduler = new Scheduler(experiment, onProgress);
  scheduler.forecast(sizeOf(range) * variants.length);
  await scheduler.play(variants, range, sums).finally(() => scheduler.close());
  return new Estimates(ledger, sums);
}
