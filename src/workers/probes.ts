import { workerData } from 'node:worker_threads';
import { answerWith } from '../core/worker-pool.ts';
import { gameNamed } from '../games/registry.ts';
import { probingSessions, type WorkerData } from '../grading/diagnosis/probes/sessions.ts';

const data = workerData as WorkerData;

answerWith(probingSessions(gameNamed(data.game), data));
