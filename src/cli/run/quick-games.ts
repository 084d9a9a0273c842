import { gameOf, GAMES } from '../../games/registry.ts';
import { playRun } from './play.ts';
import { quickRunOf } from './quick-run.ts';

export const quickRun = quickRunOf(GAMES, (run) => playRun(run, gameOf(run.source)));
