import type { Game } from '../../core/game.ts';
import { given } from '../../core/lists.ts';
import { runInput } from '../../games/registry.ts';
import { isTurnGame, withBots } from '../../turns/describe.ts';
import { Human } from '../human.ts';
import type { Run } from './run.ts';

/** Plays a run of any game, in which a seat may be the user's, and writes its report. */
export function playRun(run: Run, game: Game, alsoRead?: readonly string[]): void {
  const human = isTurnGame(game) ? new Human(run.input!, game.userCode?.flags) : undefined;
  const report = runInput(run.source, run.request, run.host, withBots(game, given(human)));
  human?.finish();
  // The report shows all that is hidden, which would spoil a game that is to go on.
  if (!human?.hasLeft || run.output !== undefined) run.write(report, alsoRead);
}
