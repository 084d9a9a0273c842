import type { Runner } from '../../core/game.ts';
import { reportFailure } from '../failure.ts';
import { printLog } from '../streams.ts';
import { runOptionsOf } from './options.ts';
import { readQuickly } from './quick-reader.ts';
import { openRun, type Run } from './run.ts';

/** Does a `sim run` without yargs, and tells whether it has. If not, it has touched nothing. */
export type QuickRun = (args: readonly string[]) => boolean;

/** `takes` tells, by its path, an input that `play` can play. */
export function quickRunOf(
  games: readonly Runner[],
  takes: (input: string) => boolean,
  play: (run: Run) => void,
): QuickRun {
  return (words) => {
    const options = runOptionsOf(games);
    const args = readQuickly(words, options.table);
    if (!args || !takes(args.input ?? '')) return false;
    try {
      play(openRun(args, options, (message) => printLog('warn', message)));
    } catch (error) {
      reportFailure(error);
    }
    return true;
  };
}
