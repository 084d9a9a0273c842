import { isScenarioPath } from '../../core/scenario-path.ts';
import { leagueRunner } from '../../games/league/run.ts';
import { quickRunOf } from './quick-run.ts';

export const quickRun = quickRunOf(
  [leagueRunner],
  (input) => !isScenarioPath(input),
  (run) => run.write(leagueRunner.run(run.source, run.request, run.host)),
);
