import { workerData } from 'node:worker_threads';
import { BotProcess, type ProgramAnswer } from '../loader/bot-process.ts';
import type { ProgramData, ProgramRequest } from '../loader/own-bots.ts';

const { seconds, port, signal } = workerData as ProgramData;
const running = new Map<string, BotProcess>();

async function answerRequest(request: ProgramRequest): Promise<ProgramAnswer | undefined> {
  if (request === 'end') {
    await Promise.all([...running.values()].map((bot) => bot.end()));
    return undefined;
  }
  const { process, launch, line } = request;
  if (launch) {
    await running.get(process)?.end();
    running.set(process, await BotProcess.start(launch));
  }
  return running.get(process)!.ask(line, seconds);
}

let queue = Promise.resolve();
port.on('message', (request: ProgramRequest) => {
  queue = queue.then(async () => {
    port.postMessage(await answerRequest(request).catch((error: unknown) => ({ error: String(error) })));
    Atomics.add(signal, 0, 1);
    Atomics.notify(signal, 0);
  });
});
