import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { sumHarvest, type Holding } from './holdings.ts';
import { canPay, findCheapestPayment, isFree, listTappable, type Bill } from './payment.ts';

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
