import { harvestOf, type Holding } from './holdings.ts';

/** What is left to pay. Tapping stops once `cost` is reached, and must then have left `change` over. */
export interface Bill {
  readonly cost: number;
  readonly change: number;
}

export const isFree = ({ cost, change }: Bill): boolean => cost + change === 0;

export const afterTapping = ({ cost, change }: Bill, holding: Holding): Bill => ({
  cost: cost - holding.harvest,
  change,
});

/**
 * The payment that loses the least money, in the order to tap it, if there is any.
 * Whatever is legal stays so with its largest holding moved to the end, so only rising orders are tried.
 */
export function cheapestPayment(holdings: readonly Holding[], bill: Bill): readonly Holding[] | undefined {
  if (isFree(bill)) return [];
  const price = bill.cost + bill.change;
  const unfinished = new Map<number, readonly Holding[]>([[0, []]]);
  let cheapest: readonly Holding[] | undefined;
  let leastTotal = Infinity;
  for (const holding of holdings.toSorted((first, second) => first.harvest - second.harvest)) {
    for (const [paid, taps] of [...unfinished]) {
      const total = paid + holding.harvest;
      if (total === price) return [...taps, holding];
      if (total < bill.cost && !unfinished.has(total)) unfinished.set(total, [...taps, holding]);
      if (total > price && total < leastTotal) [cheapest, leastTotal] = [[...taps, holding], total];
    }
  }
  return cheapest;
}

export function canPay(holdings: readonly Holding[], bill: Bill): boolean {
  if (harvestOf(holdings) < bill.cost + bill.change) return false;
  return bill.change === 0 || cheapestPayment(holdings, bill) !== undefined;
}

/** Whether some legal payment out of `holdings` goes on with this one of them. */
export function canTap(holding: Holding, holdings: readonly Holding[], bill: Bill): boolean {
  if (holding.harvest >= bill.cost) return holding.harvest >= bill.cost + bill.change;
  const others = holdings.filter((other) => other !== holding);
  return canPay(others, afterTapping(bill, holding));
}
