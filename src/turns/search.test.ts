import { describe, expect, it, vi } from 'vitest';
import { Random } from '../core/random.ts';
import { koltsina } from '../games/koltsina/game.ts';
import { memoryHost } from '../testing/host.ts';
import { samplerOf } from '../testing/sampling.ts';
import type { Result, TurnGame } from './contract.ts';
import { search } from './search.ts';

interface Pile {
  stones: number;
  seat: number;
}

/** Seats take one to three stones in turn, and the last stone wins: the best move leaves a multiple of four. */
const NIM = {
  turn: ({ stones, seat }: Pile) => (stones > 0 ? seat : undefined),
  legalMoves: ({ stones }: Pile) => [1, 2, 3].slice(0, stones),
  apply(pile: Pile, take: number) {
    pile.stones -= take;
    pile.seat = 1 - pile.seat;
  },
  print: (_pile: Pile, take: number) => String(take),
  guess: (pile: Pile) => ({ ...pile }),
  outcome: ({ seat }: Pile) => ({ end: 'empty', results: seat === 0 ? ['loss', 'win'] : ['win', 'loss'] }),
} as unknown as TurnGame;
const takeOne = () => 1;

/** A game of two moves, written out: the first seat's result after each move and reply. */
function gameOf(tree: Record<string, Record<string, Result>>) {
  const opposite = { win: 'loss', draw: 'draw', loss: 'win' };
  return {
    turn: ({ length }: string[]) => (length < 2 ? length : undefined),
    legalMoves: ([move]: string[]) => Object.keys(move === undefined ? tree : tree[move]!),
    apply: (moves: string[], move: string) => moves.push(move),
    print: (_moves: string[], move: string) => move,
    guess: (moves: string[]) => [...moves],
    outcome: ([move, reply]: string[]) => ({
      results: [tree[move!]![reply!], opposite[tree[move!]![reply!]!]],
    }),
  } as unknown as TurnGame;
}

describe('search', () => {
  it.each([3, 6, 7, 10])(
    'finds the winning move from %i stones, which greedy playouts alone miss',
    (stones) => {
      expect(search(NIM, takeOne, 5000)({ stones, seat: 0 }, new Random(1))).toBe(stones % 4);
    },
  );

  it("expects the opponent's best reply, and so settles for a draw over a win that needs a blunder", () => {
    const game = gameOf({ trap: { blunder: 'win', refute: 'loss' }, safe: { accept: 'draw' } });
    const firstMove = (state: unknown) => game.legalMoves(state)[0];
    expect(search(game, firstMove, 1000)([], new Random(1))).toBe('safe');
  });

  it.each([1, 7, 8, 30, 100])('stays within a budget of %i iterations', (iterations) => {
    const game = { ...NIM };
    const guess = vi.spyOn(game, 'guess');
    search(game, takeOne, iterations)({ stones: 20, seat: 0 }, new Random(1));
    expect(guess.mock.calls.length).toBeLessThanOrEqual(iterations);
    expect(guess.mock.calls.length).toBeGreaterThan(iterations - 8);
  });

  it('chooses alike in worlds that differ only in what its seat cannot see', () => {
    const game: TurnGame = koltsina.turns;
    const config = { rules: game.rules.defaults, options: {}, seats: ['a', 'b'], placeOf: () => undefined };
    const setup = game.setUp(config, memoryHost());
    const choose = (state: unknown) => search(game, game.greedy!(setup), 50)(state, new Random(1));
    for (let seed = 1; seed <= 20; seed++) {
      const world = game.start(setup, new Random(seed));
      expect(choose(game.guess(world, 0, new Random(2)))).toEqual(choose(world));
    }
  });

  it('beats greedy at Koltsina', () => {
    const { means } = samplerOf(koltsina, { bots: ['search', 'greedy'] });
    expect(means(1, 150)['rates/search/rate']).toBeGreaterThan(0.55);
  });
});
