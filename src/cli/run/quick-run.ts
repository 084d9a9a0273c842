import type { Runner } from '../../core/game.ts';
import { reportFailure } from '../failure.ts';
import { printLog } from '../streams.ts';
import { runOptionsOf, type RunArguments } from './options.ts';
import { readQuickly } from './quick-reader.ts';
import { openRun, type Run } from './run.ts';

/** Does a `sim run` without yargs, and tells whether it has. If not, it has touched nothing. */
export type QuickRun = (args: readonly string[]) => boolean;

/** `takes` tells the runs that `play` can do, if it cannot do all. */
export function quickRunOf(
  games: readonly Runner[],
  play: (run: Run) => void,
  takes: (args: RunArguments) => boolean = () => true,
): QuickRun {
  return (words) => {
    const options = runOptionsOf(games);
    const args = readQuickly(words, options.table);
    if (!args || !takes(args)) return false;
    try {
      play(openRun(args, options, (message) => printLog('warn', message)));
    } catch (error) {
      reportFailure(error);
    }
    return true;
  };
}
