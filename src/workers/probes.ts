import { workerData } from 'node:worker_threads';
import { answerWith } from '../core/worker-pool.ts';
import { gameNamed } from '../games/registry.ts';
import { probingSessions } from '../grading/diagnosis/probes/sessions.ts';
import type { WorkerData } from '../grading/diagnosis/worker-data.ts';

const data = workerData as WorkerData;

answerWith(probingSessions(gameNamed(data.game), data));
