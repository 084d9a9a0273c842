import type { Game } from '../core/game.ts';
import { InputError } from '../core/input-error.ts';
import { LIST, SWITCH, TEXT } from '../core/options.ts';
import { describeMissingShards, loadShards, type SavedShard } from '../core/shards.ts';
import { withLoader } from '../loader/loader.ts';
import { restoreShardGame } from '../loader/own-game.ts';
import { printReport } from './balance.ts';
import { defineCommand, type Terminal } from './command.ts';
import { printGrades } from './grade.ts';
import { OUT_OPTION } from './shared-options.ts';
import { printRatings, rateBots } from './tournament.ts';

type Merger = (
  terminal: Terminal,
  game: Game,
  shards: readonly SavedShard[],
  folder: string,
) => Promise<void>;

/** By the command that made the shards. */
const MERGERS: Record<SavedShard['command'], Merger> = {
  async grade(terminal, _game, shards, folder) {
    const { mergeGrades } = await import('../grading/merge.ts');
    await printGrades(terminal, await mergeGrades(shards, { folder, onWarning: terminal.warn }), folder);
    const gap = describeMissingShards(shards);
    if (gap !== undefined) terminal.reportFault(`${gap}; their students are in none of the results`);
  },
  async balance(terminal, game, shards, folder) {
    const { mergeShards } = await import('../balance/play/shards.ts');
    const { writeReport } = await import('../balance/report/write.ts');
    const { addHeadline } = await import('../balance/results/headline.ts');
    const { measure } = await import('../balance/results/measure.ts');
    await mergeShards(
      game,
      shards,
      { folder, onWarning: terminal.warn },
      async (experiment, estimates, out, rows) => {
        const results = addHeadline(measure(experiment, estimates));
        await printReport(terminal, await writeReport(experiment, results, estimates, out, rows));
      },
    );
  },
  async tournament(terminal, game, shards, folder) {
    const { mergeShards } = await import('../balance/play/shards.ts');
    await mergeShards(
      game,
      shards,
      { folder, onWarning: terminal.warn },
      async (experiment, estimates, out) =>
        printRatings(terminal, await rateBots(experiment, estimates, out), folder),
    );
  },
};

export const mergeCommand = defineCommand({
  name: 'merge',
  summary: 'Join the shards of a grade, balance or tournament run',
  options: {
    shards: { type: LIST, help: 'The --out folder of every shard', positional: true, required: true },
    out: OUT_OPTION,
    game: { type: TEXT, help: 'The game module that the shards must have been played with' },
    partial: {
      type: SWITCH,
      help: 'Write the grades of the shards that finished, and exit 3 if any did not',
    },
  },
  examples: { 'Write what one unsharded run would have': 'sim merge shard-* --out report' },
  async run({ out, partial, ...options }, terminal) {
    const shards = loadShards(options.shards, { partial });
    const first = shards[0]!;
    const game = restoreShardGame(first.game, first.userCode, { file: first.path });
    if (options.game !== undefined)
      await withLoader({ game: options.game }, (loader) => loader.refuseOtherShard(first));
    if (partial && first.command !== 'grade')
      throw new InputError('--partial is for grades; an experiment or a tournament needs all its shards');
    await MERGERS[first.command](terminal, game, shards, out);
  },
});
