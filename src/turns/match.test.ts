import { expect, it } from 'vitest';
import { IllegalMove, type TurnGame } from './contract.ts';
import { readMove } from './match.ts';

it.each([
  ['there is no such move', 'there is no such move. Legal moves: pass'],
  ['did you mean "pass"?', 'did you mean "pass"? Legal moves: pass'],
])('closes the reason %j with one mark', (reason, message) => {
  const game: Partial<TurnGame> = {
    legalMoves: () => ['pass'],
    print: (_state, move) => String(move),
    parse() {
      throw new IllegalMove(reason);
    },
  };
  expect(() => readMove(game as TurnGame, {}, 'pas', 'Maria')).toThrow(message);
});
