import { expect, it } from 'vitest';
import { IllegalMove, type AnyPosition } from './contract.ts';
import { readMove } from './written-move.ts';

it.each([
  ['there is no such move', 'there is no such move. Legal moves: pass'],
  ['did you mean "pass"?', 'did you mean "pass"? Legal moves: pass'],
])('closes the reason %j with one mark', (reason, message) => {
  const position: Partial<AnyPosition> = {
    legalMoves: () => ['pass'],
    print: String,
    parse() {
      throw new IllegalMove(reason);
    },
  };
  expect(() => readMove(position as AnyPosition, 'pas', 'Maria')).toThrow(message);
});
