import { workerData } from 'node:worker_threads';
import { answerWith } from '../core/worker-pool.ts';
import { gameNamed } from '../games/registry.ts';
import { makeDiagnoser } from '../grading/diagnosis/outputs/diagnoser.ts';
import type { Answer, Task } from '../grading/diagnosis/outputs/output-search.ts';
import type { WorkerData } from '../grading/diagnosis/worker-data.ts';

const { game, cases, ...options } = workerData as WorkerData;
const diagnoser = makeDiagnoser(gameNamed(game), cases, options);

answerWith(
  ({ wrong, lines, passed, failed }: Task): Answer | undefined =>
    diagnoser && {
      diagnosis: diagnoser.diagnose(wrong, passed, failed),
      sections: new Map([...lines].map(([name, line]) => [name, diagnoser.sectionOf(name, line)])),
      foreign: diagnoser.foreign,
    },
);
