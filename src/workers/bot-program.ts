import { workerData } from 'node:worker_threads';
import { BotProcess, type Answer } from '../loader/bot-process.ts';
import type { ProgramData, Request } from '../loader/program-bot.ts';

const { command, seconds, port, signal } = workerData as ProgramData;
let bot: BotProcess | undefined;

async function answerTo({ line, isFresh }: Request): Promise<Answer | undefined> {
  if (isFresh) {
    await bot?.end();
    bot = undefined;
  }
  if (line === undefined) return undefined;
  bot ??= new BotProcess(command);
  return bot.ask(line, seconds);
}

let queue = Promise.resolve();
port.on('message', (request: Request) => {
  queue = queue.then(async () => {
    port.postMessage(await answerTo(request).catch((error: unknown) => ({ error: String(error) })));
    Atomics.add(signal, 0, 1);
    Atomics.notify(signal, 0);
  });
});
