import { MessageChannel, receiveMessageOnPort, type MessagePort, type Worker } from 'node:worker_threads';
import { MAX_SEED } from '../core/random.ts';
import { counted } from '../core/wording.ts';
import { startWorker } from '../core/worker-pool.ts';
import type { BotLaunch } from '../grading/bots.ts';
import { printable } from '../reports/printable.ts';
import { createOwnBot, type Bot, type BotFunction, type Turn } from '../turns/bots.ts';
import { CodeFault, Stall } from '../turns/match.ts';
import type { ProgramAnswer } from './bot-process.ts';
import { toJson } from './plain-data.ts';
import { makePathsRelative, runWithinSeconds, TIMED_OUT, toCodeFault, withMathRandom } from './user-code.ts';

/**
 * True while a whole game runs under a time limit. Its bots share that one limit, because if two nested limits ran out
 * together, the inner would cancel the outer.
 */
let isGameTimed = false;

/**
 * A bot from a JavaScript function, which has `seconds` for each move. Timing a call costs as much as a short game,
 * so whole games are timed until one takes that long. It is then played again, and each move is timed from there on.
 */
export function createModuleBot(name: string, choose: BotFunction, file: string, seconds: number): Bot {
  const who = `the bot ${name}`;
  let timing: 'games' | 'moves' = 'games';

  function answer(turn: Turn): unknown {
    const ask = (): unknown => withMathRandom(turn.random, () => choose(turn));
    let move;
    try {
      move = isGameTimed ? ask() : runWithinSeconds(seconds, ask);
    } catch (error) {
      throw toCodeFault(error, who, file, turn.seat - 1);
    }
    if (move !== TIMED_OUT) return move;
    throw new Stall(`${who} gave no move within ${counted(seconds, 'second')}`, { file }, turn.seat - 1);
  }

  return {
    ...createOwnBot(name, answer, { file }),
    watch(playGame) {
      if (isGameTimed || timing === 'moves') return playGame();
      isGameTimed = true;
      try {
        const played = runWithinSeconds(seconds, playGame);
        if (played !== TIMED_OUT) return played;
      } finally {
        isGameTimed = false;
      }
      timing = 'moves';
      return playGame();
    },
  };
}

/** The worker thread answers within the bot's time. If it takes this much longer, it has died. */
const SPARE_SECONDS = 60;
/**
 * This many of the first repeat checks get a new process, which reveals chance that a program draws once as it starts.
 */
const FRESH_CHECKS = 5;
const ADVICE = '\nEach line of its stdout is read as a move; print logs to stderr.';

export interface ProgramData {
  readonly seconds: number;
  readonly port: MessagePort;
  /** Counts the answers. */
  readonly signal: Int32Array;
}

/** A line for one process, or the order to end them all. */
export type ProgramRequest =
  | {
      readonly process: string;
      /** With this, the process is first ended if it runs, and another is started. */
      readonly launch: BotLaunch | undefined;
      readonly line: string;
    }
  | 'end';

/**
 * A game cannot yield between moves, so another thread talks to the processes while this one waits. It serves all the
 * programs, and starts at the first turn of any.
 */
export class ProgramChannel {
  private thread: { readonly worker: Worker; readonly port: MessagePort } | undefined;
  private readonly signal = new Int32Array(new SharedArrayBuffer(4));
  private asked = 0;

  /** Each program has `seconds` for a move. */
  constructor(private readonly seconds: number) {}

  /**
   * Sends a request and blocks until it is answered. Answers to earlier requests, whose games were cut short, are
   * dropped.
   */
  ask(request: ProgramRequest): ProgramAnswer {
    const { port } = (this.thread ??= this.start());
    port.postMessage(request);
    this.asked++;
    for (let count; (count = Atomics.load(this.signal, 0)) < this.asked;)
      if (Atomics.wait(this.signal, 0, count, 2000 * (this.seconds + SPARE_SECONDS)) === 'timed-out')
        throw new Error("the thread of the bots' programs has died");
    let answer: ProgramAnswer | { error: string } | undefined;
    for (let received; (received = receiveMessageOnPort(port));) answer = received.message as typeof answer;
    if (answer && 'error' in answer) throw new Error(`a bot's program could not be run: ${answer.error}`);
    return answer!;
  }

  /** Ends the processes of all the programs. */
  async close(): Promise<void> {
    if (!this.thread) return;
    const { worker } = this.thread;
    this.ask('end');
    this.thread = undefined;
    await worker.terminate();
  }

  private start(): { worker: Worker; port: MessagePort } {
    const { port1, port2 } = new MessageChannel();
    const workerData: ProgramData = { seconds: this.seconds, port: port2, signal: this.signal };
    const worker = startWorker('#bot-program-worker', { workerData, transferList: [port2] });
    worker.unref();
    return { worker, port: port1 };
  }
}

/** A program has a process for each seat that it holds in a game, from 0, and one for the repeat check. */
type ProcessRole = number | 'check';

/** A bot that is a program of any language. A process of it starts at its first turn, and again only after a fault. */
export function createProgramBot(name: string, launch: BotLaunch, channel: ProgramChannel): Bot {
  /** The processes whose last turn gave a legal move. The lines of any other may be out of step with the turns. */
  const inStep = new Set<ProcessRole>();
  let checks = 0;

  function ask(role: ProcessRole, { seat, view, moves, newGame, rules, content, random }: Turn): string {
    const seed = Math.floor(random() * (MAX_SEED + 1));
    const line = toJson({ seat, view, moves, seed, newGame, ...(newGame && { rules, content }) });
    const process = `${role} ${name}`;
    let answer = channel.ask({ process, launch: inStep.delete(role) ? undefined : launch, line });
    // Which turns meet a new process depends on the workers, so the time to start must buy no time to think.
    if ('line' in answer && answer.isLate && moves.includes(answer.line.trim()))
      answer = channel.ask({ process, launch: undefined, line });
    if ('line' in answer) return answer.line;
    const Fault = answer.isStall ? Stall : CodeFault;
    throw new Fault(`the bot ${name} ${printable(makePathsRelative(answer.fault))}`, undefined, seat - 1);
  }

  const createProcessBot = (role: ProcessRole): Bot =>
    createOwnBot(name, (turn) => ask(role, turn), undefined, ADVICE);
  return {
    ...createProcessBot(0),
    policy(game, setup, match) {
      // A process that held two seats of a game would see the cards of both.
      const role = match.earlierSeats ?? 0;
      const policy = createProcessBot(role).policy(game, setup, match);
      return (state, random) => {
        const move = policy(state, random);
        inStep.add(role);
        return move;
      };
    },
    answerAgain(turn) {
      if (turn.newGame && checks++ < FRESH_CHECKS) inStep.delete('check');
      const answer = ask('check', turn);
      inStep.add('check');
      return answer;
    },
    close: () => channel.close(),
  };
}
