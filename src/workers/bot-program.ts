import { workerData } from 'node:worker_threads';
import { BotProcess, type ProgramAnswer } from '../loader/bot-process.ts';
import type { ProcessName, ProgramData, ProgramRequest } from '../loader/own-bots.ts';

const { command, seconds, port, signal } = workerData as ProgramData;
const running = new Map<ProcessName, BotProcess>();

async function answerRequest(request: ProgramRequest): Promise<ProgramAnswer | undefined> {
  if (request === 'end') {
    await Promise.all([...running.values()].map((bot) => bot.end()));
    return undefined;
  }
  const { process, isFresh, line } = request;
  if (isFresh) await running.get(process)?.end();
  if (isFresh || !running.has(process)) running.set(process, new BotProcess(command));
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
