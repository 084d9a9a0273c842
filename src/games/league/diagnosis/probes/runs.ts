import type { Interaction, ProgramReply } from '../../../../core/diagnosis.ts';
import { countAngels } from '../../assignment/scripts.ts';
import { printInput } from '../../input/loader.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import { FREE_LAYOUT, packAlone, type MapLayout, type Pack } from '../catalogue/packs.ts';
import { readEndStates } from '../trace/output.ts';
import type { OutputFault } from '../trace/trace.ts';

const MOST_RUNS = 1000;
const MOST_TIMEOUTS = 8;
/** Every output is kept, on a thread that other students share. A right program prints a tenth of this. */
const MOST_CHARACTERS = 40_000_000;

/** An input, and what the program made of it. */
export interface Exchange {
  readonly script: LeagueInput;
  readonly reply: ProgramReply;
}

/** A game that the program was given as an input of its own. `script` is that game as it was laid out. */
export interface GameRun extends Exchange {
  readonly game: LeagueInput;
  /** The game's part of the output. Undefined unless that has a result for each hero. */
  readonly output: string | undefined;
}

/** A run that shows a mistake. Without a fault, the program gave no whole output. */
export interface Sighting {
  readonly run: GameRun;
  readonly fault?: OutputFault | undefined;
}

export const hasTimedOut = ({ reply }: Exchange): boolean => 'fault' in reply && reply.fault === 'timeout';

export const readWholeOutput = ({ script, reply }: Exchange): string | undefined =>
  'output' in reply && readEndStates(reply.output, script) ? reply.output : undefined;

/** Runs one program. Its limits are counts, since limits of time would give other findings on another machine. */
export class Runs {
  /** Becomes stricter with each shape of input that the program is seen to fail on. */
  layout: MapLayout = FREE_LAYOUT;
  private readonly replies = new Map<string, ProgramReply>();
  private timeouts = 0;
  private characters = 0;

  get count(): number {
    return this.replies.size;
  }

  get areLeft(): boolean {
    return this.count < MOST_RUNS && this.timeouts < MOST_TIMEOUTS && this.characters < MOST_CHARACTERS;
  }

  /** Whether a run may time out or print much, and still leave room for the examples of what has been seen. */
  get haveSpare(): boolean {
    return this.timeouts < MOST_TIMEOUTS - 1 && this.characters < MOST_CHARACTERS / 2;
  }

  /** Gives undefined once a limit is reached. No input is run twice. */
  *ask(script: LeagueInput): Interaction<Exchange | undefined> {
    const input = printInput(script);
    let reply = this.replies.get(input);
    if (!reply && this.areLeft) {
      reply = yield input;
      this.replies.set(input, reply);
      if (hasTimedOut({ script, reply })) this.timeouts++;
      if ('output' in reply) this.characters += reply.output.length;
    }
    return reply && { script, reply };
  }

  *playAlone(game: LeagueInput, layout = this.layout): Interaction<GameRun | undefined> {
    const pack = packAlone(game, layout);
    const exchange = yield* this.ask(pack.script);
    if (!exchange) return undefined;
    const { script } = pack;
    const whole = readWholeOutput(exchange);
    // Unpacking drops the lines that belong to no game, so it is done only where the layout has added something.
    const isAlone = script.heroes.length === game.heroes.length && countAngels(script) === countAngels(game);
    return { ...exchange, game, output: whole === undefined || isAlone ? whole : pack.unpack(whole)![0] };
  }

  /** Gives each game's part of the output. */
  *playPack(pack: Pack): Interaction<string[] | undefined> {
    const exchange = yield* this.ask(pack.script);
    return exchange && 'output' in exchange.reply ? pack.unpack(exchange.reply.output) : undefined;
  }
}
