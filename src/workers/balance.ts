import { workerData } from 'node:worker_threads';
import { createTaskPlayer, type GameTask } from '../balance/play/play-games.ts';
import type { BalanceWorkerData } from '../balance/play/scheduler.ts';
import { answerWith } from '../core/worker-pool.ts';
import { gameNamed } from '../games/registry.ts';
import { Loader, type Sources } from '../loader/loader.ts';
import { guardProcess } from '../loader/guard-process.ts';

guardProcess();

const { game, sources = {} } = workerData as BalanceWorkerData;

async function load(): Promise<ReturnType<typeof createTaskPlayer>> {
  const loader = await Loader.load(sources as Sources, { isChecked: true });
  return createTaskPlayer(loader.game(() => gameNamed(game)));
}

let player: ReturnType<typeof load> | undefined;

answerWith(async (task: GameTask) => (await (player ??= load()))(task));
