import { InputError, type Place } from '../core/input-error.ts';
import { grouped, quote } from '../core/wording.ts';
import { IllegalMove, type TurnGame } from './contract.ts';

const MOST_MOVES_LISTED = 12;

export const legalTexts = (game: TurnGame, state: unknown): string[] =>
  game.legalMoves(state).map((move) => game.print(state, move));

export function formatSomeMoves(moves: readonly string[]): string {
  const shown = moves.slice(0, MOST_MOVES_LISTED).join(', ');
  return moves.length > MOST_MOVES_LISTED
    ? `${shown} and ${grouped(moves.length - MOST_MOVES_LISTED)} more`
    : shown;
}

function countSharedLetters(one: string, other: string): number {
  let length = 0;
  while (length < one.length && one[length]?.toLowerCase() === other[length]?.toLowerCase()) length++;
  return length;
}

/** Reads the move that `who` wrote. An illegal one is an input error that lists legal moves, the most alike first. */
export function readMove(
  game: TurnGame,
  state: unknown,
  text: string,
  who: string,
  placeOf: () => Place | undefined = () => undefined,
): unknown {
  try {
    return game.parse(state, text.trim());
  } catch (error) {
    if (!(error instanceof IllegalMove)) throw error;
    const legal = legalTexts(game, state).sort(
      (one, other) => countSharedLetters(other, text) - countSharedLetters(one, text),
    );
    const reason = error.message.endsWith('?') ? error.message : `${error.message}.`;
    throw new InputError(
      `${who} cannot play ${quote(text)}: ${reason} Legal moves: ${formatSomeMoves(legal)}`,
      placeOf(),
    );
  }
}
