import { isScenarioPath } from '../../core/game-input.ts';
import { textRunner } from '../../games/league/run.ts';
import { createQuickRun } from './quick-run.ts';

export const quickRun = createQuickRun(
  [textRunner],
  (run) => run.write(textRunner.run(run.source, run.request, run.host)),
  ({ input = '', format = 'text' }) => !isScenarioPath(input) && format === 'text',
);
