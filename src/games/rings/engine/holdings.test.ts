import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import type { RuleValues } from '../../../core/rule-table.ts';
import { arrangeGame } from '../testing.ts';
import {
  canPay,
  findCheapestPayment,
  isFree,
  listTappable,
  sumHarvest,
  type Bill,
  type Holding,
} from './holdings.ts';

const [MINE, GOLD, CRYSTAL] = ['mine', 'gold_mine', 'crystal_mine'];

function harvests(holdings: string[], rules: RuleValues = {}) {
  const [, ...bought] = arrangeGame('economy', [{ holdings }], { rules }).first.holdings;
  return bought.map(({ harvest }) => harvest);
}

describe('mine chains (example 3)', () => {
  it('yields 5 and 9 from a mine and a gold mine', () => {
    expect(harvests([MINE, GOLD])).toEqual([5, 9]);
    expect(harvests([GOLD, MINE])).toEqual([9, 5]);
  });

  it('yields 10 and 12 from a gold mine and a crystal mine', () => {
    expect(harvests([GOLD, CRYSTAL])).toEqual([10, 12]);
    expect(harvests([CRYSTAL, GOLD])).toEqual([12, 10]);
  });

  it('does not link a mine to a crystal mine', () => {
    expect(harvests([MINE, CRYSTAL])).toEqual([3, 6]);
  });

  it.each([
    [MINE, GOLD, CRYSTAL],
    [MINE, CRYSTAL, GOLD],
    [GOLD, MINE, CRYSTAL],
    [GOLD, CRYSTAL, MINE],
    [CRYSTAL, MINE, GOLD],
    [CRYSTAL, GOLD, MINE],
  ])('yields 5, 15 and 24 from a full chain bought as %s, %s, %s', (...order) => {
    expect(harvests(order)).toEqual(order.map((name) => ({ [MINE]: 5, [GOLD]: 15, [CRYSTAL]: 24 })[name]));
  });

  it('links to the most recently bought partner', () => {
    expect(harvests([GOLD, CRYSTAL, GOLD, MINE])).toEqual([10, 12, 9, 5]);
  });

  it('passes over a partner whose link is taken', () => {
    expect(harvests([GOLD, GOLD, MINE, MINE, MINE])).toEqual([9, 9, 5, 5, 3]);
    expect(harvests([MINE, GOLD, GOLD])).toEqual([5, 9, 5]);
  });

  it('takes every bonus from the rule table', () => {
    const rules = {
      'mine.link_bonus': 10,
      'gold_mine.mine_bonus': 20,
      'gold_mine.crystal_bonus': 30,
      'gold_mine.chain_factor': 9,
      'crystal_mine.link_factor': 4,
      'crystal_mine.chain_factor': 6,
    };
    expect(harvests([MINE, GOLD], rules)).toEqual([13, 25]);
    expect(harvests([GOLD, CRYSTAL], rules)).toEqual([35, 30]);
    expect(harvests([MINE, GOLD, CRYSTAL], rules)).toEqual([13, 50, 42]);
  });

  it('lets an untapped partner pay at its new harvest in the same phase', () => {
    const game = arrangeGame('economy', [{ holdings: [GOLD], provinces: [MINE, GOLD] }]);
    game.play('buy province1', 'tap stronghold', 'buy province2', 'tap gold_mine1');
    expect(game.first.record).toMatchObject({ moneySpent: 5 + 7, moneyLostRound: 9 - 7 });
  });

  it("does not link to a rival's mine", () => {
    const game = arrangeGame('economy', [{ provinces: [MINE] }, { holdings: [GOLD] }]);
    expect(game.play('buy province1', 'tap stronghold').first.holdings[1]).toMatchObject({ harvest: 3 });
  });
});

/** Every non-empty ordered list that the rules allow, found by trying them all. */
function everyPayment(holdings: readonly Holding[], bill: Bill, taps: Holding[] = []): Holding[][] {
  if (taps.length > 0 && sumHarvest(taps) >= bill.cost)
    return sumHarvest(taps) - bill.cost >= bill.change ? [taps] : [];
  return holdings.flatMap((next) =>
    taps.includes(next) ? [] : everyPayment(holdings, bill, [...taps, next]),
  );
}

const purses = fc
  .array(fc.nat(9), { maxLength: 5 })
  .map((harvests) =>
    harvests.map((harvest, at) => ({ id: `h${at}`, name: 'h', harvest, tapped: false, links: [] })),
  );
const bills = fc.record({ cost: fc.nat(15), change: fc.nat(5) });

describe('payments', () => {
  it('can be made just when some ordered list is legal', () => {
    fc.assert(
      fc.property(purses, bills, (purse, bill) => {
        expect(canPay(purse, bill)).toBe(isFree(bill) || everyPayment(purse, bill).length > 0);
      }),
    );
  });

  it('go on with just the holdings that begin a legal list', () => {
    fc.assert(
      fc.property(purses, bills, (purse, bill) => {
        fc.pre(canPay(purse, bill));
        const openers = new Set(everyPayment(purse, bill).map(([first]) => first));
        expect(new Set(listTappable(purse, bill))).toEqual(openers);
      }),
    );
  });

  it('are cheapest in a legal list that no other undercuts', () => {
    fc.assert(
      fc.property(purses, bills, (purse, bill) => {
        const legal = everyPayment(purse, bill);
        const total = Math.min(...legal.map(sumHarvest));
        const ways = legal
          .filter((taps) => sumHarvest(taps) === total)
          .map(([opener]) => ({ opener, total }));
        expect(ways.length > 0 ? ways : [undefined]).toContainEqual(findCheapestPayment(purse, bill));
      }),
    );
  });
});
