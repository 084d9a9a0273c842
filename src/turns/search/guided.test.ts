import { describe, expect, it, vi } from 'vitest';
import { Random } from '../../core/random.ts';
import { koltsina } from '../../games/koltsina/game.ts';
import { memoryHost } from '../../testing/host.ts';
import { samplerOf } from '../../testing/sampling.ts';
import type { Policy, SeatResult, TurnGame } from '../contract.ts';
import { challengeGreedy } from './guided.ts';

const search =
  (game: TurnGame, greedy: Policy, iterations: number): Policy =>
  (state, random) =>
    challengeGreedy(
      { game, state, seat: game.turn(state)!, moves: game.legalMoves(state), iterations },
      greedy,
      random,
    );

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
function buildGame(tree: Record<string, Record<string, SeatResult>>) {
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

/** One move, whose worth is written out for each guess in turn; the last one repeats. The first move is greedy's. */
function choiceAmong(worths: Record<string, number[]>, iterations: number, patience: number) {
  const tries = Object.fromEntries(Object.keys(worths).map((move) => [move, 0]));
  const game = {
    turn: () => 0,
    legalMoves: () => Object.keys(worths),
    apply(state: { worth: number }, move: string) {
      state.worth = worths[move]![tries[move]!++] ?? worths[move]!.at(-1)!;
    },
    print: (_state: unknown, move: string) => move,
    guess: () => ({}),
    outcome: () => undefined,
    evaluate: ({ worth }: { worth: number }) => worth,
    lookahead: () => ({ isFarEnough: (guess: object) => 'worth' in guess, patience }),
  } as unknown as TurnGame;
  const move = search(game, () => Object.keys(worths)[0], iterations)({}, new Random(1));
  return { move, tries };
}

describe('search with a lookahead', () => {
  it('drops a move that comes to the same at once, and a worse one when its patience ends', () => {
    expect(choiceAmong({ greedy: [0.5], same: [0.5], worse: [0.25] }, 100, 3)).toEqual({
      move: 'greedy',
      tries: { greedy: 3, same: 1, worse: 3 },
    });
  });

  it('finds a move that begins unluckily only with patience, or with a larger budget', () => {
    const worths = { greedy: [0.5], unlucky: [0.25, 1] };
    expect(choiceAmong(worths, 100, 1).move).toBe('greedy');
    expect(choiceAmong(worths, 100, 2).move).toBe('unlucky');
    expect(choiceAmong(worths, 200, 1).move).toBe('unlucky');
  });

  it('stops once the last move leads by over two standard errors, which takes five like gains', () => {
    const worths = { greedy: [0.5], better: [0.75] };
    expect(choiceAmong(worths, 100, 1)).toEqual({ move: 'better', tries: { greedy: 5, better: 5 } });
    expect(choiceAmong(worths, 2000, 1).tries.better).toBe(20);
  });

  it('plays the greedy move without a guess where the decision is itself far enough', () => {
    const game = { ...NIM, lookahead: () => ({ isFarEnough: () => true, patience: 1 }) };
    const guess = vi.spyOn(game, 'guess');
    expect(search(game, takeOne, 100)({ stones: 3, seat: 0 }, new Random(1))).toBe(1);
    expect(guess).not.toHaveBeenCalled();
  });
});

describe('search with a greedy', () => {
  it.each([3, 6, 7, 10])(
    'finds the winning move from %i stones, which greedy playouts alone miss',
    (stones) => {
      expect(search(NIM, takeOne, 5000)({ stones, seat: 0 }, new Random(1))).toBe(stones % 4);
    },
  );

  it("expects the opponent's best reply, and so settles for a draw over a win that needs a blunder", () => {
    const game = buildGame({ trap: { blunder: 'win', refute: 'loss' }, safe: { accept: 'draw' } });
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

  it('beats greedy at Koltsina', { tags: ['slow'] }, () => {
    const { means } = samplerOf(koltsina, { bots: ['search', 'greedy'] });
    expect(means(1, 150)['rates/search/rate']).toBeGreaterThan(0.55);
  });
});
