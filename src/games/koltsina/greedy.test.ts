import { describe, expect, it } from 'vitest';
import { cardWorths, greediest } from './greedy.ts';
import { printMove } from './notation.ts';
import { matchAt, rulesWith } from './testing.ts';

function choice(hand: string, table: string, rules = {}) {
  const moves = matchAt({ hands: [hand, ''], table, rules }).legalMoves();
  return printMove(greediest(moves, cardWorths(rulesWith(rules))));
}

describe('the greedy bot', () => {
  it('takes more cards before fewer', () => {
    expect(choice('7H', '7D 3S 4S')).toBe('7H:3S+4S');
  });

  it('takes a card with points before more cards, while the rules give it points', () => {
    expect(choice('10H', 'AH 4H 5H 10D')).toBe('10H:10D');
    expect(choice('10H', 'AH 4H 5H 10D', { points_10D: 0 })).toBe('10H:AH+4H+5H');
  });

  it('trails the card that is worth least', () => {
    expect(choice('10D KS 2C 5C', '')).toBe('KS');
  });

  it('captures even when it need not', () => {
    expect(choice('3H KS', 'KH', { must_capture: 0 })).toBe('KS:KH');
  });
});
