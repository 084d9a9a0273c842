import { describe, expect, it } from 'vitest';
import { piles, rulesWith } from '../testing.ts';
import { scorePiles } from './state.ts';

const points = (wanted: Parameters<typeof piles>[0], rules = {}) =>
  scorePiles(piles(wanted), rulesWith(rules)).map((score) => score.points);

describe('scoring', () => {
  it('pays each category at its own rule', () => {
    const rules = { points_cards: 3, points_clubs: 5, points_2C: 7, points_10D: 11 };
    expect(
      points(
        [
          { size: 27, clubs: 6, holds: '2C' },
          { size: 25, clubs: 7, holds: '10D' },
        ],
        rules,
      ),
    ).toEqual([
      { cards: 3, clubs: 0, '2C': 7, '10D': 0 },
      { cards: 0, clubs: 5, '2C': 0, '10D': 11 },
    ]);
  });

  it('gives nothing for the larger of two piles at 26 cards, or for equal clubs', () => {
    const none = { cards: 0, clubs: 0 };
    expect(
      points([
        { size: 26, clubs: 6 },
        { size: 20, clubs: 6 },
      ]),
    ).toMatchObject([none, none]);
  });

  it('pays both of two sides that pass a low threshold', () => {
    const both = points(
      [
        { size: 21, clubs: 6 },
        { size: 22, clubs: 6 },
      ],
      { cards_threshold: 20 },
    );
    expect(both).toMatchObject([{ cards: 2 }, { cards: 2 }]);
  });

  it('pays the largest of three piles, whatever the threshold', () => {
    const three = points([
      { size: 15, clubs: 4 },
      { size: 18, clubs: 4 },
      { size: 17, clubs: 4 },
    ]);
    expect(three).toMatchObject([{ cards: 0 }, { cards: 2 }, { cards: 0 }]);
  });
});
