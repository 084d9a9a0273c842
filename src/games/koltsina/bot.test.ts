import { describe, expect, it } from 'vitest';
import { Random } from '../../core/random.ts';
import { evaluate, greedy } from './bot.ts';
import { print } from './notation.ts';
import { cardsNamed, stateAt } from './testing.ts';

function choice(hand: string, table: string, rules = {}) {
  const state = stateAt({ hands: [hand, ''], table, rules });
  return print(state, greedy(state.setup)(state, new Random(1)));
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

describe('the worth of a game', () => {
  const worth = (...held: string[]) =>
    evaluate(stateAt({ hands: ['KH', 'KS'], piles: held.map(cardsNamed) }), 0);

  it('is even between piles of equal worth', () => {
    expect(worth('3H 3D', '4H 4D')).toBe(0.5);
  });

  it('favours the pile with points over the larger one', () => {
    expect(worth('10H 10D', '3H 3D 4H 4D')).toBeGreaterThan(0.5);
    expect(worth('3H 3D 4H 4D', '10H 10D')).toBeLessThan(0.5);
  });
});
