import { workerData } from 'node:worker_threads';
import { createTaskPlayer, type GameTask } from '../balance/play/play-games.ts';
import type { BalanceWorkerData } from '../balance/play/scheduler.ts';
import { answerWith } from '../core/worker-pool.ts';
import { findGameByName } from '../games/registry.ts';
import { Loader, type CodeSources } from '../loader/loader.ts';
import { guardProcess } from '../loader/user-code.ts';

guardProcess();

const { game, sources = {} } = workerData as BalanceWorkerData;

async function load(): Promise<ReturnType<typeof createTaskPlayer>> {
  const loader = await Loader.load(sources as CodeSources, { isChecked: true });
  return createTaskPlayer(loader.game(() => findGameByName(game)));
}

let player: ReturnType<typeof load> | undefined;

answerWith(async (task: GameTask) => (await (player ??= load()))(task));
