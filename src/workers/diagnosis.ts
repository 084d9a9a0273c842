import { workerData } from 'node:worker_threads';
import { answerWith } from '../core/worker-pool.ts';
import { findGameByName } from '../games/registry.ts';
import { Sessions, type DiagnosisTask, type DiagnosisWorkerData } from '../grading/diagnosis/sessions.ts';

const data = workerData as DiagnosisWorkerData;
const sessions = new Sessions(findGameByName(data.game), data);

answerWith((task: DiagnosisTask) => sessions.answer(task));
