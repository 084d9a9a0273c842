import { availableParallelism } from 'node:os';
import { setImmediate } from 'node:timers/promises';
import type { Game } from '../../core/game.ts';
import { WorkerPool } from '../../core/worker-pool.ts';
import { buildSamplers, type Experiment, type Variant } from '../experiment/experiment.ts';
import { LIMITS } from '../experiment/fields.ts';
import { Aggregator } from '../statistics/aggregator.ts';
import { Estimates } from '../statistics/estimates.ts';
import { WholeSums } from '../statistics/whole-sums.ts';
import type { GameJournal } from './journal.ts';
import {
  countGames,
  createTaskPlayer,
  type GameRange,
  type GameTask,
  type KeptDetail,
  type TaskResult,
} from './play-games.ts';

/**
 * How long a chunk of games should take: long enough to hide the cost of a message, and short enough for a lively
 * progress bar.
 */
const CHUNK_MILLISECONDS = 100;
const MOST_CHUNK_GROWTH = 8;
/** How many finished chunks, for each worker, may wait in memory behind a slow one. */
const MOST_CHUNKS_AHEAD = 32;
/**
 * The megabytes for new objects. Those of a built-in game are short-lived, and more room is no faster. In a user's game
 * `search` may grow a tree, which would outlive a smaller room and be copied again and again.
 */
const YOUNG_GENERATION = { builtIn: 12, own: 48 };

/** What a worker loads its game from. */
export interface BalanceWorkerData {
  /** The game's name. */
  readonly game: string;
  readonly sources: unknown;
}

/** Counts the games of all variants. The total is a forecast, and may change. */
export type ProgressListener = (played: number, total: number) => void;

/** What is told of a run's games as they are played. */
export interface RunHooks {
  readonly onProgress?: ProgressListener | undefined;
  /** Without a journal, nothing is saved or resumed, and `per-game.csv` is not written. */
  readonly journal?: GameJournal | undefined;
}

/** Games that a worker has been handed. */
interface Chunk {
  readonly range: GameRange;
  readonly reply: Promise<TaskResult>;
  answer?: TaskResult;
}

type Pool = Pick<WorkerPool<GameTask, TaskResult>, 'run' | 'close'>;

/** Functions cannot be sent to a worker, so a game that is made of the caller's own is played on this thread. */
function createInlinePool(game: Game): Pool {
  const play = createTaskPlayer(game);
  return { run: (task) => setImmediate().then(() => play(task)), close: () => Promise.resolve() };
}

/**
 * Hands an experiment's games to workers, in chunks. The clock decides the chunks' sizes, which cannot change the
 * results, since the sums are exact.
 */
export class Scheduler {
  private readonly workers: number;
  private readonly pool: Pool;
  private batches = 0;
  private played = 0;
  private total = 0;

  constructor(
    private readonly experiment: Experiment,
    private readonly hooks: RunHooks = {},
  ) {
    const { game, workers = Math.min(availableParallelism(), LIMITS.workers) } = experiment;
    const isLive = game.userCode !== undefined && game.userCode.sources === undefined;
    const workerData: BalanceWorkerData = { game: game.name, sources: game.userCode?.sources };
    const resourceLimits = { maxYoungGenerationSizeMb: YOUNG_GENERATION[game.userCode ? 'own' : 'builtIn'] };
    this.workers = isLive ? 1 : workers;
    this.pool = isLive
      ? createInlinePool(game)
      : new WorkerPool('#balance-worker', workers, { workerData, resourceLimits });
  }

  /** Tells the progress listener how many more games there are to play. */
  forecast(games: number): void {
    this.total = this.played + games;
    this.advance(0);
  }

  /** Plays a range of games under some variants, and adds them to `sums`, which those variants' aggregator made. */
  async play(
    variants: readonly Variant[],
    range: GameRange,
    sums: WholeSums,
    detail: KeptDetail = {},
  ): Promise<void> {
    const { seed, files, sweep } = this.experiment;
    const task = { seed, variants, files, sweep, ...detail, batch: ++this.batches, range };
    const batch = await this.hooks.journal?.open(task, sums, async (again) => {
      const replayed = new WholeSums(sums.length);
      await this.playInOrder({ ...task, range: again }, (answer) => void replayed.addAll(answer.sums));
      return replayed;
    });
    const first = batch?.next ?? range.first;
    if (first > range.first) this.advance((first - range.first) * variants.length);
    await this.playInOrder({ ...task, range: { ...range, first } }, (answer, chunk) => {
      sums.addAll(answer.sums);
      batch?.record(chunk.last, answer.rows);
      this.advance(countGames(chunk) * variants.length);
    });
  }

  close(): Promise<void> {
    return this.pool.close();
  }

  private advance(games: number): void {
    this.played += games;
    this.hooks.onProgress?.(this.played, this.total);
  }

  /** Calls `onAnswer` in the order of the games, so that the rows and the journal never have a gap. */
  private async playInOrder(
    task: GameTask,
    onAnswer: (answer: TaskResult, chunk: GameRange) => void,
  ): Promise<void> {
    const { first, last } = task.range;
    const workers = Math.min(this.workers, countGames(task.range));
    const chunks: Chunk[] = [];
    let next = first;

    const handOver = (): void => {
      for (let answer; (answer = chunks[0]?.answer); chunks.shift()) {
        // If `onAnswer` throws, no other worker may hand over this chunk again, or any chunk after it.
        delete chunks[0].answer;
        onAnswer(answer, chunks[0].range);
      }
    };
    const keepBusy = async (): Promise<void> => {
      for (let size = 1; next <= last;) {
        const leftPerWorker = Math.ceil((last - next + 1) / workers);
        const range = { first: next, last: next + Math.min(size, leftPerWorker) - 1 };
        next = range.last + 1;
        const start = performance.now();
        const chunk: Chunk = { range, reply: this.pool.run({ ...task, range }) };
        chunks.push(chunk);
        chunk.answer = await chunk.reply;
        const growth = Math.min(CHUNK_MILLISECONDS / (performance.now() - start), MOST_CHUNK_GROWTH);
        size = Math.ceil(countGames(range) * growth);
        handOver();
        if (chunks.length > MOST_CHUNKS_AHEAD * workers) await chunks[0]!.reply;
      }
    };
    await Promise.all(Array.from({ length: workers }, keepBusy));
  }
}

/** Plays one range of an experiment's games, on workers of its own. */
export async function playRange(
  experiment: Experiment,
  range: GameRange,
  hooks: RunHooks,
  detail: KeptDetail = {},
): Promise<Estimates> {
  const { variants } = experiment;
  const aggregator = new Aggregator(buildSamplers(experiment), detail);
  const sums = aggregator.emptySums();
  const scheduler = new Scheduler(experiment, hooks);
  scheduler.forecast(countGames(range) * variants.length);
  await scheduler.play(variants, range, sums, detail).finally(() => scheduler.close());
  return new Estimates(aggregator, sums);
}
