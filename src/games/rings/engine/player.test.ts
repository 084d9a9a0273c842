import { describe, expect, it } from 'vitest';
import { sheet } from '../report.ts';
import { ALL_OUT, arrangeGame } from '../testing.ts';
import { openRecord, toPercentage, toStatistics } from './player.ts';

describe('statistics', () => {
  it.each([
    [1, 3, 33.33],
    [-2, 3, -66.67],
    [1, 32, 3.13],
    [-1, 32, -3.13],
    [201, 20_000, 1.01],
    [-1, 100_000, 0],
    [1, 0, null],
  ])('give %i of %i as %s per cent, with halves away from zero', (part, whole, expected) => {
    expect(toPercentage(part, whole)).toBe(expected);
  });

  it('begin with a round 0 in which every count is 0', () => {
    expect(sheet(arrangeGame('equip', [{}]).state).rows).toEqual([
      [0, 1, 'A', 0, 0, 0, 0, 0, 0, 0, 0, null, 0, 0],
      [0, 2, 'B', 0, 0, 0, 0, 0, 0, 0, 0, null, 0, 0],
    ]);
  });

  it('have no money percentage without a harvest', () => {
    expect(toStatistics(openRecord(1, 0, 0, 0)).moneyPercentage).toBeNull();
  });

  it('restart each round, but for the running total of lost money', () => {
    const game = arrangeGame('economy', [{ provinces: ['plain', 'farmland'] }]);
    game.play('buy province1', 'tap stronghold').finishRound();
    game.play('buy province2', 'tap stronghold').finishRound();
    expect(game.first.history.slice(1).map(toStatistics)).toMatchObject([
      { moneySpent: 2, moneyLostRound: 3, moneyLost: 3, moneyPercentage: 40 },
      { moneySpent: 3, moneyLostRound: 2, moneyLost: 5, moneyPercentage: 57.14 },
    ]);
  });

  it("count a defender's dead, and the cards that die with them", () => {
    const game = arrangeGame('battle', [{ army: ['champion'] }, { army: ['defender archer+ katana'] }]);
    expect(toStatistics(game.play(...ALL_OUT).finishRound().second.history[1]!)).toMatchObject({
      armyLost: 1,
      attackBonus: -(1 + 2),
      defBonus: -3,
      armyPercentage: -100,
      armyLostPercentage: 100,
    });
  });
});
