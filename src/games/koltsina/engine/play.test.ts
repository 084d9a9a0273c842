import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/random.ts';
import type { RuleValues } from '../../../core/rule-table.ts';
import { view } from '../report.ts';
import { listMoves, piles, play, setupWith, stateAt } from '../testing.ts';
import { outcome, start, turn } from './play.ts';
import { guess, type State } from './state.ts';

const unshuffled = (rules: RuleValues = {}, seats = 2) =>
  start(setupWith({ shuffle: 0, ...rules }, seats), new Random(1));

function playFirstMoves(state: State, count = Infinity) {
  const moves: string[] = [];
  while (turn(state) !== undefined && moves.length < count) {
    moves.push(listMoves(state)[0]!);
    play(state, moves.at(-1)!);
  }
  return moves;
}

function finished(rules: RuleValues) {
  const state = unshuffled(rules);
  playFirstMoves(state);
  return { rounds: state.scored.length, ...outcome(state) };
}

describe('a round', () => {
  it('plays out as worked by hand from an unshuffled deck', () => {
    const state = unshuffled();
    const moves = playFirstMoves(state);
    expect(moves.slice(0, 8)).toEqual(['5H:AH+4H', '9H', '6H', '10H', '8H:2H+6H', 'JH', '7H', 'QH']);
    expect(moves.slice(46)).toEqual(['9C', 'KC:KS']);
    expect(moves.filter((move) => move.includes(':'))).toHaveLength(21);
    expect(state.scored[0]).toEqual([
      { cards: 26, clubs: 3, points: { cards: 0, clubs: 0, '2C': 0, '10D': 1 } },
      { cards: 26, clubs: 10, points: { cards: 0, clubs: 1, '2C': 1, '10D': 0 } },
    ]);
    expect(outcome(state)).toEqual({ end: 'rounds', scores: [1, 2], results: ['loss', 'win'] });
  });

  it('deals new hands, and nothing to the table, when all hands are empty', () => {
    const state = unshuffled();
    playFirstMoves(state, 8);
    expect(turn(state)).toBe(0);
    expect(view(state, 0)).toMatchObject({
      hand: ['KH', 'AD', '2D', '3D'],
      table: ['3H', '7H', '9H', '10H', 'JH', 'QH'],
      stockSize: 32,
    });
  });

  it('goes on when the table is empty', () => {
    const state = play(stateAt({ hands: ['7H', 'KS'], table: '7C' }), '7H:7C');
    expect(turn(state)).toBe(1);
  });

  it.each([
    [1, [2, 3]],
    [0, [2, 1]],
  ])(
    'with leftover_to_last %i ends %j when the last capturer is three cards short',
    (leftover_to_last, scores) => {
      const held = piles(
        [
          { size: 25, clubs: 7, holds: '2C' },
          { size: 24, clubs: 5, holds: '10D' },
        ],
        'KH 9S 3C',
      );
      const state = stateAt({
        hands: ['KH', ''],
        table: '9S 3C',
        piles: held,
        lastCapturer: 1,
        rules: { leftover_to_last },
      });
      expect(outcome(play(state, 'KH'))!.scores).toEqual(scores);
    },
  );

  it('leaves the table to nobody if nobody captured', () => {
    const state = play(stateAt({ hands: ['2C', '10D'] }), '2C', '10D');
    expect(outcome(state)!.scores).toEqual([0, 0]);
  });

  it('is a draw between two of three seats that share the highest score', () => {
    const wanted = [
      { size: 20, clubs: 5, holds: '10D' },
      { size: 20, clubs: 5 },
      { size: 10, clubs: 3, holds: '2C' },
    ];
    const state = stateAt({ hands: ['', '', 'KH'], table: 'KS', piles: piles(wanted, 'KH KS'), leader: 2 });
    expect(outcome(play(state, 'KH:KS'))).toMatchObject({
      scores: [1, 0, 1],
      results: ['draw', 'loss', 'draw'],
    });
    expect(state.scored[0]!.map(({ cards }) => cards)).toEqual([20, 20, 12]);
  });

  it('gives partners one pile and one result', () => {
    const state = stateAt({ hands: ['2C', 'KH', '10D', 'QH'], table: '2H 10H', rules: { teams: 1 } });
    expect(outcome(play(state, '2C:2H', 'KH', '10D:10H', 'QH'))).toMatchObject({
      scores: [3, 0, 3, 0],
      results: ['win', 'loss', 'win', 'loss'],
    });
  });
});

// Unshuffled and played by first moves, every round gives its leader 1 point and the other seat 2.
describe('a match', () => {
  it('passes the lead, and the first block of cards, one seat on', () => {
    const state = unshuffled({ rounds: 2 }, 3);
    playFirstMoves(state, 48);
    expect(turn(state)).toBe(1);
    expect(view(state, 1)).toMatchObject({ round: 2, hand: ['5H', '6H', '7H', '8H'], lastCapturer: null });
    expect(view(state, 0)).toMatchObject({ hand: ['KH', 'AD', '2D', '3D'] });
  });

  it('adds points up over its rounds', () => {
    expect(finished({ rounds: 3 })).toMatchObject({ end: 'rounds', scores: [4, 5] });
    expect(finished({ rounds: 2 })).toMatchObject({ scores: [3, 3], results: ['draw', 'draw'] });
  });

  it('ends when a sole leader reaches the target, whatever `rounds` says', () => {
    expect(finished({ target_score: 2, rounds: 9 })).toMatchObject({ rounds: 1, end: 'target_score' });
  });

  it('plays on past a tie at the target', () => {
    expect(finished({ target_score: 3 })).toMatchObject({ rounds: 3, scores: [4, 5] });
  });

  it.each([{ target_score: 21 }, { rounds: 9 }] as RuleValues[])('stops at the cap under %j', (rules) => {
    expect(finished({ ...rules, round_cap: 3 })).toMatchObject({
      rounds: 3,
      end: 'round_cap',
      results: ['loss', 'win'],
    });
  });

  it("hides a partner's hand and the stock, and guesses them afresh", () => {
    const state = unshuffled({ teams: 1 }, 4);
    expect(JSON.stringify(view(state, 0)).match(/\w+[HDSC](?=")/g)).toHaveLength(8);
    expect(view(guess(state, 0, new Random(1)), 2)).not.toEqual(view(state, 2));
  });
});
