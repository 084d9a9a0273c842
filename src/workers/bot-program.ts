import { workerData } from 'node:worker_threads';
import { BotProcess, type Answer } from '../loader/bot-process.ts';
import type { ProcessName, ProgramData, Request } from '../loader/program-bot.ts';

const { command, seconds, port, signal } = workerData as ProgramData;
const running = new Map<ProcessName, BotProcess>();

async function answerTo(request: Request): Promise<Answer | undefined> {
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
port.on('message', (request: Request) => {
  queue = queue.then(async () => {
    port.postMessage(await answerTo(request).catch((error: unknown) => ({ error: String(error) })));
    Atomics.add(signal, 0, 1);
    Atomics.notify(signal, 0);
  });
});
