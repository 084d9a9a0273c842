import { InputError, type Place } from '../core/input-error.ts';
import type { Random } from '../core/random.ts';
import { quote } from '../core/wording.ts';
import { HUMAN, type Bot } from './bots.ts';
import type { TurnGame } from './contract.ts';
import { CodeFault } from './faults.ts';
import type { Turn } from './turn.ts';
import { legalTexts, readMove, formatSomeMoves } from './written-move.ts';

/** Refuses names that would be ambiguous, since a bot's name also labels its rate and is an entry of `--bots`. */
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

function refuseNonMove(
  game: TurnGame,
  state: unknown,
  answer: unknown,
  who: string,
  blame: (reason: string) => CodeFault,
): void {
  if (answer === undefined)
    throw blame(`${who} returned no move. Legal moves: ${formatSomeMoves(legalTexts(game, state))}`);
  if (!(answer instanceof Promise)) return;
  // A rejection that nothing handles would end the process.
  answer.catch(() => undefined);
  throw blame(`${who} must answer at once, not with a promise`);
}

/**
 * Makes a bot of a user's function, which sees only its turn and answers with a move's text. `place` is where the
 * function comes from, and `advice` is added to the message that refuses an answer.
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
      const blame = (reason: string): CodeFault => new CodeFault(reason, place, seat);
      refuseNonMove(game, state, answer, who, blame);
      try {
        return readMove(game, state, String(answer), who);
      } catch (error) {
        throw error instanceof InputError && !(error instanceof CodeFault)
          ? blame(error.reason + advice)
          : error;
      }
    };
  },
});

/** Makes a bot that throws the same fault on each of its turns. */
export const createBrokenBot = (name: string, { reason, place }: InputError): Bot =>
  ownBot(name, ({ seat }) => {
    throw new CodeFault(reason, place, seat - 1);
  });
