import { existsSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { digestData, digestFile } from '../../core/digest.ts';
import type { UserCode } from '../../core/game.ts';
import { unlessRefused } from '../../core/input-error.ts';
import { clearJournal, clearJournals, Journal, JOURNAL_FOLDERS } from '../../core/journal.ts';
import { OutFolder, type Destination } from '../../core/out-folder.ts';
import { VERSION } from '../../core/version.ts';
import type { Experiment } from '../experiment/experiment.ts';
import { describeLayout, FILES } from '../report/folder.ts';
import { storedSumsSchema, type WholeSums } from '../statistics/whole-sums.ts';
import { PerGameFile } from './per-game.ts';
import { countGames, type GameRange, type GameTask } from './play-games.ts';

const SAVE_MILLISECONDS = 1000;
/** The sums of a large sweep are saved less often, so that saving takes no more than this share of the time. */
const MOST_TIME_SAVING = 0.05;
/** How many of a batch's first games are played again on resuming, if the user's own code takes part. */
const REPLAY_CHECK = { share: 0.1, most: 100 };

const savedBatchSchema = z.object({
  /** The games up to this one are in the sums. */
  last: z.int(),
  sums: storedSumsSchema,
  rows: z.object({ bytes: z.int(), digest: z.string() }).optional(),
  /** A digest of the sums after an early game. A resumed run must reach the same digest. */
  replayCheck: z.object({ last: z.int(), digest: z.string() }).optional(),
});

type SavedBatch = z.infer<typeof savedBatchSchema>;

export interface ExperimentRunOptions {
  /** Whether to write `per-game.csv`. */
  readonly perGame?: boolean | undefined;
  /** Whether to ignore what an interrupted run saved. */
  readonly fresh?: boolean | undefined;
  readonly onProgress?: ((played: number, total: number) => void) | undefined;
}

/** The games that one call of the scheduler plays. */
export interface OpenBatch {
  /** The first game that is still to be played. */
  readonly next: number;
  /** Call this after the games up to `last` have been added to the sums. */
  record(last: number, rows: string): void;
}

/**
 * What identifies the user's code. The summary has only the command of a bot's program, so this adds a digest of each
 * file that the command names.
 */
function identifyCode({ summary, flags }: UserCode): unknown {
  const words = flags.flatMap(
    (flag) => flag.match(/(?<=")[^"]+(?=")|(?<=')[^']+(?=')|[^\s"'=;&|<>()]+/g) ?? [],
  );
  const files = words.filter((word) => existsSync(word) && statSync(word).isFile());
  return [summary, flags, files.map((file) => unlessRefused(() => digestFile(file)))];
}

/**
 * Saves the sums of each batch as they grow. A resumed run asks for the same batches, since each batch follows from the
 * sums of the earlier ones, and gets the saved sums back.
 */
export class GameJournal {
  readonly rows: PerGameFile | undefined;
  private readonly entries: Journal<SavedBatch>;
  private readonly run: string;
  private readonly userCode: UserCode | undefined;
  /** Whether the folder holds games that may be this run's. */
  private mayResume: boolean;

  constructor(
    experiment: Experiment,
    private readonly out: OutFolder,
    perGame: boolean,
  ) {
    const folder = out.makeSubfolder(JOURNAL_FOLDERS.games);
    const { name, userCode } = experiment.game;
    this.entries = new Journal(folder, savedBatchSchema);
    this.mayResume = hasEntries(folder);
    this.rows = perGame ? new PerGameFile(folder) : undefined;
    this.userCode = userCode;
    const game = [name, userCode && identifyCode(userCode)];
    this.run = digestData([VERSION, perGame, { ...experiment, game, workers: undefined, absent: undefined }]);
  }

  /** Adds a task's saved games to `sums`. `replay` plays some of those games again, and returns their sums. */
  async open(
    task: GameTask,
    sums: WholeSums,
    replay: (range: GameRange) => Promise<WholeSums>,
  ): Promise<OpenBatch> {
    const { range, batch, keepsRows } = task;
    const key = digestData([this.run, task]);
    const saved = this.mayResume ? await this.recall(task, key, replay) : undefined;
    if (this.mayResume && batch === 1) this.announce(saved !== undefined);
    if (saved) sums.addStored(saved.sums);

    const rows = keepsRows ? this.rows : undefined;
    const checkEnd = range.first - 1 + Math.min(REPLAY_CHECK.most, REPLAY_CHECK.share * countGames(range));
    let replayCheck = saved?.replayCheck;
    let due = performance.now() + SAVE_MILLISECONDS;
    return {
      next: saved ? saved.last + 1 : range.first,
      record: (last, lines) => {
        rows?.append(lines);
        // Functions that a library call passes in have no digest, so their games are never saved.
        if (this.userCode && this.userCode.sources === undefined) return;
        if (this.userCode && (!replayCheck || replayCheck.last < checkEnd))
          replayCheck = { last, digest: digestData(sums.stored()) };
        const start = performance.now();
        if (start < due && last < range.last) return;
        this.entries.keep(String(batch), key, { last, sums: sums.stored(), rows: rows?.mark(), replayCheck });
        due = start + Math.max(SAVE_MILLISECONDS, (performance.now() - start) / MOST_TIME_SAVING);
      },
    };
  }

  private async recall(
    { range, batch }: GameTask,
    key: string,
    replay: (range: GameRange) => Promise<WholeSums>,
  ): Promise<SavedBatch | undefined> {
    const entry = this.entries.recall(String(batch), key);
    // A program may import or read files that no digest covers, so its first games must come out as before.
    if (entry?.replayCheck) {
      const again = await replay({ first: range.first, last: entry.replayCheck.last });
      if (digestData(again.stored()) !== entry.replayCheck.digest) return undefined;
    }
    return entry?.rows && !this.rows!.takeOver(entry.rows) ? undefined : entry;
  }

  private announce(isResumed: boolean): void {
    const { folder } = this.out;
    this.mayResume = isResumed;
    this.out.warn(
      isResumed
        ? `resuming the interrupted run in ${folder}; --fresh plays all its games again`
        : `starting afresh, since the interrupted run in ${folder} had other options, code or version, or is damaged`,
    );
  }
}

const hasEntries = (folder: string): boolean =>
  existsSync(folder) && readdirSync(folder).some((name) => name.endsWith('.json'));

/**
 * Checks that files with these names can be written, and then calls `use` with the folder and its journal. If `use`
 * fails, a journal that holds any games is kept.
 */
export function withJournal<Result>(
  experiment: Experiment,
  to: Destination,
  names: readonly string[],
  { perGame = false, fresh }: ExperimentRunOptions,
  use: (journal: GameJournal, out: OutFolder) => Promise<Result>,
): Promise<Result> {
  const folder = join(to.folder, JOURNAL_FOLDERS.games);
  return OutFolder.open(to, describeLayout(to.folder), async (out) => {
    out.claim(perGame ? [...names, FILES.perGame] : names);
    if (fresh) clearJournal(folder);
    const journal = new GameJournal(experiment, out, perGame);
    try {
      const result = await use(journal, out);
      clearJournals(out.folder);
      return result;
    } finally {
      if (!hasEntries(folder)) clearJournal(folder);
    }
  });
}
