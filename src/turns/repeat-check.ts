import { unlessRefused } from '../core/input-error.ts';
import { groupBy } from '../core/lists.ts';
import { Random } from '../core/random.ts';
import { UNREPRODUCIBLE } from '../core/sampler.ts';
import { quote } from '../core/wording.ts';
import type { Bot, Turn } from './bots.ts';

/**
 * The first games are checked, and then every `STRIDE`th. The stride is prime, so that it keeps out of step with the
 * rotation of seats.
 */
const [FIRST_GAMES, STRIDE] = [10, 11];

interface AnsweredTurn {
  readonly bot: string;
  readonly turn: Omit<Turn, 'random'>;
  /** What `random` gave during the turn. */
  readonly draws: readonly number[];
  readonly answer: string;
}

/** Plays a game inside the `watch` of each bot that has a seat in it. */
const playWatched = <Played>(bots: readonly Bot[], playGame: () => Played): Played =>
  bots.reduce((play, bot) => (bot.watch ? () => bot.watch!(play) : play), playGame)();

const toAnswerText = (answer: unknown): string => String(answer).trim();

/** Copies the view and the moves, since a bot may change those that it is handed. */
const copyShown = ({ view, moves }: Pick<Turn, 'view' | 'moves'>): Pick<Turn, 'view' | 'moves'> =>
  structuredClone({ view, moves });

/** Gives a bot's answer to a turn, and adds both to the list. */
function recordAnswer(
  bot: string,
  turn: Turn,
  choose: (turn: Turn) => unknown,
  turns: AnsweredTurn[],
): unknown {
  const draws: number[] = [];
  const random = (): number => {
    draws.push(turn.random());
    return draws.at(-1)!;
  };
  const answer = choose({ ...turn, ...copyShown(turn), random });
  turns.push({ bot, turn, draws, answer: toAnswerText(answer) });
  return answer;
}

/** Tells how a bot's second answers differ from its first, if they do. */
function findDifference(bot: Bot, turns: readonly AnsweredTurn[]): string | undefined {
  // These draws serve a bot that takes more than it did the first time.
  const spare = new Random(0);
  for (const { turn, draws, answer } of turns) {
    let drawn = 0;
    const random = (): number => draws[drawn++] ?? spare.fraction();
    const again = unlessRefused(() =>
      toAnswerText(bot.answerAgain!({ ...turn, ...copyShown(turn), random })),
    );
    if (again !== answer)
      return `${quote(answer)} and then with ${again === undefined ? 'a fault' : quote(again)}`;
  }
  return undefined;
}

/**
 * Finds the bots whose games a seed does not reproduce. After some of the games, it puts each of their turns to the
 * user's bots again. The game has been counted by then, so the second answers change no result.
 */
export class RepeatCheck {
  /** The answers of the user's bots in the current game, and how many of them the current attempt has used. */
  private answers: unknown[] = [];
  private asked = 0;
  /** The turns of the current game, if it is to be checked. */
  private turns: AnsweredTurn[] | undefined;
  /** The names of the bots that have answered differently, which need no further check. */
  private readonly caught = new Set<string>();
  private notes: [subject: string, text: string][] = [];

  /**
   * Plays a game inside its bots' `watch`, and checks it if its number is due. A game with no number is not checked.
   */
  play<Played>(bots: readonly Bot[], number: number | undefined, playGame: () => Played): Played {
    const isDue = number !== undefined && (number <= FIRST_GAMES || number % STRIDE === 0);
    this.answers = [];
    const played = playWatched(bots, () => {
      this.asked = 0;
      this.turns = isDue ? [] : undefined;
      return playGame();
    });
    if (this.turns) this.check(bots, this.turns);
    return played;
  }

  /** Wraps each turn of a user's bot in a game of `play`. */
  readonly ask = (bot: string, turn: Turn, choose: (turn: Turn) => unknown): unknown => {
    const answer = this.turns ? recordAnswer(bot, turn, choose, this.turns) : choose(turn);
    // When `watch` starts a game over, the bot has seen how the game goes on. So its first answers are played again.
    return (this.answers[this.asked++] ??= answer);
  };

  private check(bots: readonly Bot[], turns: readonly AnsweredTurn[]): void {
    for (const ofSeat of groupBy(turns, ({ turn }) => turn.seat).values()) {
      const bot = bots.find(({ name }) => name === ofSeat[0].bot)!;
      if (this.caught.has(bot.name)) continue;
      const difference = playWatched([bot], () => findDifference(bot, ofSeat));
      if (difference !== undefined) this.report(bot, `answered the same turn with ${difference}`);
    }
  }

  /** Records that a bot is not reproducible. `deed` completes a sentence that begins with the bot's name. */
  report({ name }: Bot, deed: string): void {
    this.caught.add(name);
    this.notes.push([UNREPRODUCIBLE + name, `the bot ${name} ${deed}`]);
  }

  /** Returns what was found since the last call, as a sampler's notes. */
  takeNotes(): readonly (readonly [subject: string, text: string])[] {
    const { notes } = this;
    this.notes = [];
    return notes;
  }
}
