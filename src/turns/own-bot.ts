import { InputError, type Place } from '../core/input-error.ts';
import type { Random } from '../core/random.ts';
import { quote } from '../core/wording.ts';
import { HUMAN, type Bot } from './bots.ts';
import { CodeFault } from './faults.ts';
import type { Turn } from './turn.ts';
import { legalTexts, readMove, formatSomeMoves } from './written-move.ts';

/** A bot's name is also that of its rate, and an entry of `--bots`. */
export function checkBotNames(names: readonly string[], place?: Place): void {
  for (const [at, name] of names.entries()) {
    const refuse = (reason: string): never => {
      throw new InputError(`a bot cannot be called ${quote(name)}: ${reason}`, place);
    };
    if (!/^[\p{L}\p{N}][\p{L}\p{M}\p{N}_. -]*(?<! )$/u.test(name))
      refuse('use letters, digits, spaces, dots, - and _');
    if (new RegExp(`^(${HUMAN}|draw|seat\\d+)$`, 'i').test(name)) refuse('that name has another meaning');
    if (names.findIndex((other) => other.toLowerCase() === name.toLowerCase()) < at) refuse('another one is');
  }
}

/**
 * A user's bot, which sees only its turn and answers with a move's text. `place` is where it comes from, and `advice`
 * follows the refusal of an answer.
 */
export const ownBot = (name: string, choose: (turn: Turn) => unknown, place?: Place, advice = ''): Bot => ({
  name,
  isOwn: true,
  mayRemember: true,
  answerAgain: choose,
  policy(game, _setup, match) {
    const who = `the bot ${name}`;
    const rules = Object.freeze({ ...match.rules });
    let stream: Random | undefined;
    return (state, random) => {
      const seat = game.turn(state)!;
      const view = structuredClone(game.view(state, seat)) as Turn['view'];
      const moves = legalTexts(game, state);
      // Each seat of each game has a stream of its own.
      const newGame = random !== stream;
      stream = random;
      const turn = { seat: seat + 1, view, moves, rules, newGame, random: () => random.fraction() };
      const answer = match.ask ? match.ask(name, turn, choose) : choose(turn);
      if (answer instanceof Promise) {
        answer.catch(() => undefined);
        throw new CodeFault(`${who} must answer at once, not with a promise`, place, seat);
      }
      const text = String(answer);
      if (answer === undefined)
        throw new CodeFault(
          `${who} returned no move. Legal moves: ${formatSomeMoves(legalTexts(game, state))}`,
          place,
          seat,
        );
      try {
        return readMove(game, state, text, who);
      } catch (error) {
        if (error instanceof InputError && !(error instanceof CodeFault))
          throw new CodeFault(error.reason + advice, place, seat);
        throw error;
      }
    };
  },
});

/** A user's bot that has the same fault whenever it is its turn. */
export const createBrokenBot = (name: string, { reason, place }: InputError): Bot =>
  ownBot(name, ({ seat }) => {
    throw new CodeFault(reason, place, seat - 1);
  });
