import type { Verdict } from '../../gradebook/results.ts';
import { computeOutputLimit } from '../../programs/output-file.ts';
import type { ProgramInput, Run } from '../../programs/program.ts';

/** The most runs of one program, of which packs leave some for confirming what they show. */
export const MOST_RUNS = 120;
const RUNS_FOR_EXAMPLES = 20;
export const MOST_TIMEOUTS = 8;

/** A run that left no output. */
export interface Breakdown {
  readonly fault: Verdict;
  readonly reason: string;
  readonly log: string;
}

export type Reply = { readonly output: string } | Breakdown;

export type RunProbe = (input: ProgramInput) => Promise<Run>;

export async function replyOf(input: string, path: string, run: RunProbe): Promise<Reply> {
  const ending = await run({
    path,
    files: new Map([[path, input]]),
    outputLimit: computeOutputLimit(input.length),
  });
  return 'fault' in ending
    ? { fault: ending.fault, reason: ending.reason, log: ending.log }
    : { output: ending.output.toString() };
}

/** Work that hands out an input whenever it needs the program's reply, so that any thread can do the running. */
export type Asking<Result> = Generator<string, Result, Reply>;

/** Counts the runs of one program. Limits of count, not of time, give the same findings on every machine. */
export class Runs {
  private readonly replies = new Map<string, Reply>();
  private timeouts = 0;

  get count(): number {
    return this.replies.size;
  }

  get hasRoomForPack(): boolean {
    return this.count < MOST_RUNS - RUNS_FOR_EXAMPLES && this.timeouts < MOST_TIMEOUTS - 1;
  }

  /** Undefined once a limit is reached. */
  *replyTo(input: string): Asking<Reply | undefined> {
    if (this.replies.has(input) || this.count >= MOST_RUNS || this.timeouts >= MOST_TIMEOUTS)
      return this.replies.get(input);
    const reply = yield input;
    this.replies.set(input, reply);
    if ('fault' in reply && reply.fault === 'timeout') this.timeouts++;
    return reply;
  }
}
