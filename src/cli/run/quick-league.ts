import { isScenarioPath } from '../../core/game-input.ts';
import { textRunner } from '../../games/league/run.ts';
import { quickRunOf } from './quick-run.ts';

export const quickRun = quickRunOf(
  [textRunner],
  (run) => run.write(textRunner.run(run.source, run.request, run.host)),
  ({ input = '', format = 'text' }) => !isScenarioPath(input) && format === 'text',
);
