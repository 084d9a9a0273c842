import { describe, expect, it } from 'vitest';
import { Random } from '../core/random.ts';
import { koltsina } from '../games/koltsina/game.ts';
import { memoryHost } from '../testing/host.ts';
import type { AnyPosition, AnyTable } from './contract.ts';
import { search } from './search.ts';
import { experimentOf } from './testing.ts';

/** Seats take one to three stones in turn, and the last stone wins: the best move leaves a multiple of four. */
function nim(stones: number, turn = 0, onGuess?: () => void): AnyPosition {
  const position: Partial<AnyPosition> = {
    get seat() {
      return stones > 0 ? turn : undefined;
    },
    legalMoves: () => [1, 2, 3].slice(0, stones),
    apply(take) {
      stones -= take as number;
      turn = 1 - turn;
    },
    print: String,
    guess: () => (onGuess?.(), nim(stones, turn)),
    outcome: () => ({ end: 'empty', results: turn === 0 ? ['loss', 'win'] : ['win', 'loss'] }),
  };
  return position as AnyPosition;
}
const takesOne = { greedy: () => () => 1 } as unknown as AnyTable;

describe('search', () => {
  it.each([3, 6, 7, 10])(
    'finds the winning move from %i stones, which greedy playouts alone miss',
    (stones) => {
      expect(search(takesOne, nim(stones), 5000, new Random(1))).toBe(stones % 4);
    },
  );

  it.each([1, 7, 8, 30, 100])('stays within a budget of %i iterations', (iterations) => {
    let guesses = 0;
    search(
      takesOne,
      nim(20, 0, () => guesses++),
      iterations,
      new Random(1),
    );
    expect(guesses).toBeLessThanOrEqual(iterations);
    expect(guesses).toBeGreaterThan(iterations - 8);
  });

  it('chooses alike in worlds that differ only in what its seat cannot see', () => {
    const order = {
      rules: koltsina.rules.defaults,
      options: {},
      seats: ['a', 'b'],
      placeOf: () => undefined,
    };
    const table = koltsina.turns.setTable(order, memoryHost());
    for (let seed = 1; seed <= 20; seed++) {
      const world = table.start(new Random(seed));
      const choose = (position: AnyPosition) => search(table, position, 50, new Random(1));
      expect(choose(world.guess(0, new Random(2)))).toEqual(choose(world));
    }
  });

  it('beats greedy at Koltsina', () => {
    const { means } = experimentOf(koltsina, { bots: ['search', 'greedy'] });
    expect(means(1, 150)['rates/search/rate']).toBeGreaterThan(0.55);
  });
});
