import { workerData } from 'node:worker_threads';
import { taskPlayer, type Task } from '../balance/play/play-games.ts';
import type { WorkerData } from '../balance/play/scheduler.ts';
import { answerWith } from '../core/worker-pool.ts';
import { gameNamed } from '../games/registry.ts';
import { Loader, type Sources } from '../loader/loader.ts';
import { guardProcess } from '../loader/guard-process.ts';

guardProcess();

const { game, sources = {} } = workerData as WorkerData;

async function load(): Promise<ReturnType<typeof taskPlayer>> {
  const loader = await Loader.load(sources as Sources, { isChecked: true });
  return taskPlayer(loader.game(() => gameNamed(game)));
}

let player: ReturnType<typeof load> | undefined;

answerWith(async (task: Task) => (await (player ??= load()))(task));
