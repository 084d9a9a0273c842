import { describe, expect, it } from 'vitest';
import { play } from '../../commands/play.ts';
import { Random } from '../../core/random.ts';
import type { AnyGameModule, GameModule } from '../../loader/game-module.ts';
import {
  connectFour,
  haystack,
  inARow,
  kuhnPoker,
  listMoves,
  listSafeMoves,
  listWinningMoves,
  playOn,
  playPerfectly,
  startBoard,
  ticTacToe,
} from '../../testing/small-games.ts';

const listSeeds = (count: number) => Array.from({ length: count }, (_, at) => at + 1);

/** What a bot plays after these moves, which two seats made in turn. */
function choose(game: AnyGameModule, moves: string[], bot = 'search', seed = 1, rules = {}) {
  const mover = moves.length % 2;
  const seats = [0, 1].map((seat) => ({
    moves: moves.filter((_, at) => at % 2 === seat),
    ...(seat === mover && { bot }),
  }));
  return play({ seed, rules, seats }, { game }).seats[mover]!.moves[seats[mover]!.moves.length];
}

const withGreedy = (game: AnyGameModule): AnyGameModule => ({
  ...game,
  bots: { greedy: ({ moves }) => moves[0]! },
});

/** One move, after which each move's function of a die roll gives the winners. */
const gamble = (
  moves: Record<string, (random: () => number) => number[]>,
): GameModule<{ won?: number[] }> => ({
  name: 'gamble',
  seats: 2,
  start: () => ({}),
  turn: ({ won }) => (won ? undefined : 1),
  moves: () => Object.keys(moves),
  apply: (state, move, { random }) => void (state.won = moves[move]!(random)),
  winners: ({ won }) => won!,
});

const winWith = (chance: number) => (random: () => number) => [random() < chance ? 1 : 2];

describe.each([
  ['without a greedy', (game: AnyGameModule) => game],
  ['with a greedy', withGreedy],
])('search %s', (_, equip) => {
  it.each(['search', 'search:1'])('takes the one winning move among 90, as %s', (bot) => {
    const game = equip(haystack);
    for (const needle of [0, 17, 44, 89]) expect(choose(game, [], bot, needle, { needle })).toBe(`${needle}`);
  });

  it('prefers a sure win to one that a die nearly always gives', () => {
    expect(choose(equip(gamble({ likely: winWith(0.9999), sure: () => [1] })), [])).toBe('sure');
  });

  it('takes a win that rolls a die and wins on every roll', () => {
    expect(choose(equip(gamble({ toss: winWith(0.5), sure: winWith(1) })), [], 'search:1')).toBe('sure');
  });

  it('does not take a lucky roll for a proof', () => {
    const game = equip(gamble({ poor: winWith(0.3), good: winWith(0.8) }));
    expect(listSeeds(20).map((seed) => choose(game, [], 'search', seed))).not.toContain('poor');
  });

  it('plays for the win, or for the score if that is the objective', () => {
    // The safe move wins one point. The bold one loses one three times in four, and otherwise wins twenty.
    const bet: GameModule<{ gain: number }> = {
      name: 'bet',
      seats: 2,
      start: () => ({ gain: 0 }),
      turn: ({ gain }) => (gain ? undefined : 1),
      moves: () => ['safe', 'bold'],
      apply: (state, move, { random }) => void (state.gain = move === 'safe' ? 1 : random() < 0.75 ? -1 : 20),
      winners: ({ gain }) => [gain > 0 ? 1 : 2],
      scores: ({ gain }) => [gain, -gain],
    };
    expect(choose(equip(bet), [])).toBe('safe');
    expect(choose(equip({ ...bet, objective: 'score' }), [], 'search:1000')).toBe('bold');
  });

  it('does not take a tie, which both seats win, for a win', () => {
    expect(choose(equip(gamble({ tie: () => [1, 2], good: winWith(0.9) })), [])).toBe('good');
  });

  it("plays alike whatever the opponent's hidden card is", () => {
    const dealWith = (other: number) =>
      equip({ ...kuhnPoker, bots: {}, start: () => ({ cards: [1, other], bets: '' }) });
    const [againstJack, againstKing] = [dealWith(0), dealWith(2)].map((game) =>
      listSeeds(20).map((seed) => choose(game, ['pass', 'bet'], 'search:20', seed)),
    );
    expect(againstJack).toEqual(againstKing);
  });
});

describe('search without a greedy', () => {
  it('misses no win and no block in random positions of Connect Four, whatever its budget', () => {
    const random = new Random(1);
    const tried = { wins: 0, blocks: 0 };
    while (tried.wins < 30 || tried.blocks < 30) {
      const moves: string[] = [];
      for (let board = startBoard(connectFour); listMoves(connectFour, board).length > 0;) {
        const [wins, safe] = [listWinningMoves(connectFour, board), listSafeMoves(connectFour, board)];
        const right = wins.length > 0 ? wins : safe;
        if (right.length === 1) {
          expect(choose(connectFour, moves, `search:${random.between(1, 40)}`)).toBe(right[0]);
          tried[wins.length > 0 ? 'wins' : 'blocks']++;
        }
        moves.push(random.pick(listMoves(connectFour, board)));
        board = playOn(connectFour, board, moves.at(-1)!);
      }
    }
  });

  it('finds the one block among more moves than it has iterations', () => {
    expect(choose(inARow(7, 7, 4), ['0', '48', '1', '30', '2'], 'search:10')).toBe('3');
  });

  it('proves a win that is five moves away', () => {
    // After a corner and the edge beside it, the centre, the edge below and the corner below each force a win.
    for (const seed of listSeeds(5))
      expect(['3', '4', '6']).toContain(choose(ticTacToe, ['0', '1'], 'search:5000', seed));
  });

  it('takes an edge against opposite corners in tic-tac-toe, since a corner loses to a fork', () => {
    for (const seed of listSeeds(10))
      expect(['1', '3', '5', '7']).toContain(choose(ticTacToe, ['0', '4', '8'], 'search:1000', seed));
  });

  it('folds the jack and calls with the king when it plays Kuhn poker for the score', () => {
    const holding = (card: number): AnyGameModule => ({
      ...kuhnPoker,
      objective: 'score',
      bots: {},
      start: () => ({ cards: [card, 1], bets: '' }),
    });
    expect([0, 2].map((card) => choose(holding(card), ['pass', 'bet']))).toEqual(['pass', 'bet']);
  });

  it('loses at most one game of tic-tac-toe in fifty to perfect play', { tags: ['slow'] }, () => {
    const lost = listSeeds(200).filter((seed) => {
      const seats = [{ bot: 'perfect' }].toSpliced(seed % 2, 0, { bot: 'search:1000' });
      return play({ seed, seats }, { game: ticTacToe, bots: { perfect: playPerfectly } }).winners.length > 0;
    });
    expect(lost.length).toBeLessThanOrEqual(4);
  });
});
