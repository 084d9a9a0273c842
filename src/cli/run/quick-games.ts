import { playRun } from '../../commands/run/play.ts';
import { detectGame, GAMES } from '../../games/registry.ts';
import { Human } from '../human.ts';
import { createQuickRun } from './quick-run.ts';

export const quickRun = createQuickRun(GAMES, (run) =>
  playRun(run, detectGame(run.source), (scenario, flags) => new Human(scenario, flags)),
);
