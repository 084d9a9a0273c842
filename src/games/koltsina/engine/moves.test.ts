import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DECK, isNumeral, toRank } from '../content.ts';
import { cardsNamed, listMoves, stateAt } from '../testing.ts';
import { listCaptures } from './moves.ts';

const moves = (hand: string, table: string, rules = {}) =>
  listMoves(stateAt({ hands: [hand, ''], table, rules }));

describe('the legal moves', () => {
  it('are a sum or a match, never both at once', () => {
    expect(moves('7H KS', '3D 4S 7C QH')).toEqual(['7H:3D+4S', '7H:7C']);
  });

  it('include every trail, after the captures, when capturing is optional', () => {
    expect(moves('7H KS', '3D 4S 7C QH', { must_capture: 0 })).toEqual(['7H:3D+4S', '7H:7C', '7H', 'KS']);
  });

  it('list sums by their cards in card order', () => {
    expect(moves('10D', 'AH 4H 5D 5S 9C JC')).toEqual([
      '10D:AH+4H+5D',
      '10D:AH+4H+5S',
      '10D:AH+9C',
      '10D:5D+5S',
    ]);
  });

  it('let a queen take one queen of two', () => {
    expect(moves('2H QD', 'QH QS AC')).toEqual(['QD:QH', 'QD:QS']);
  });

  it('give a king no value', () => {
    expect(moves('KH 2S', '6H 7D AC')).toEqual(['KH', '2S']);
  });

  it('are trails on an empty table', () => {
    expect(moves('JH AS', '')).toEqual(['JH', 'AS']);
  });

  it('number 1,701 for a ten when every other card is on the table', () => {
    const ten = cardsNamed('10H');
    expect(
      listCaptures(
        ten,
        DECK.filter((card) => card !== ten[0]),
      ),
    ).toHaveLength(1701);
  });

  it('hold just the captures that trying every subset of the table finds', () => {
    fc.assert(
      fc.property(fc.subarray([...DECK], { minLength: 1, maxLength: 11 }), fc.nat(), (dealt, pick) => {
        const card = dealt[pick % dealt.length]!;
        const table = dealt.filter((other) => other !== card);
        const subsets = table.reduce<number[][]>(
          (sets, next) => sets.flatMap((set) => [set, [...set, next]]),
          [[]],
        );
        const expected = subsets.filter(
          (set) =>
            set.reduce((sum, other) => sum + toRank(other), 0) === toRank(card) &&
            (set.length === 1 || isNumeral(card)),
        );
        expect(
          listCaptures([card], table)
            .map(({ taken }) => taken)
            .sort(),
        ).toEqual(expected.sort());
      }),
    );
  });
});
