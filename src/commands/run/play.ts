import type { Game } from '../../core/game.ts';
import { given } from '../../core/lists.ts';
import { runInput } from '../../games/registry.ts';
import { isTurnGame, withBots } from '../../turns/descriptor.ts';
import type { Terminal } from '../command.ts';
import type { OpenedRun } from './open.ts';

/** Plays a run of any game, in which a seat may be the user's, and writes its report. */
export function playRun(
  run: OpenedRun,
  game: Game,
  createHuman: Terminal['createHuman'],
  alsoRead?: readonly string[],
): void {
  const human = isTurnGame(game) ? createHuman(run.input!, game.userCode?.flags) : undefined;
  const report = runInput(run.source, run.request, run.host, withBots(game, given(human)));
  human?.finish();
  // The report shows hidden cards, so it is not printed for a game that the user will come back to.
  if (!human?.hasLeft || run.output !== undefined) run.write(report, alsoRead);
}
