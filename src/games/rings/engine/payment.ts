import { sumHarvest, type Holding } from './holdings.ts';
import { sortBy } from './lists.ts';

/** What is left to pay. Tapping stops once `cost` is reached, and must then have left `change` over. */
export interface Bill {
  readonly cost: number;
  readonly change: number;
}

export interface Receipt {
  readonly taps: readonly string[];
  readonly spent: number;
  readonly lost: number;
}

export const isFree = ({ cost, change }: Bill): boolean => cost + change === 0;

export const reduceBill = ({ cost, change }: Bill, holding: Holding): Bill => ({
  cost: cost - holding.harvest,
  change,
});

/** A legal payment of at least one holding. What is left of the bill after `opener` gives the rest. */
export interface WayToPay {
  readonly opener: Holding;
  readonly total: number;
}

/**
 * The payment that loses the least money, if any is legal. A legal list stays so with its largest holding moved to
 * the end, so only rising lists are tried, and of those with the same running total, only one.
 */
export function findCheapestPayment(
  holdings: readonly Holding[],
  { cost, change }: Bill,
): WayToPay | undefined {
  const openerByTotal = new Array<Holding | undefined>(cost);
  let cheapest: WayToPay | undefined;
  let mostPaid = 0;
  for (const holding of sortBy(holdings, ({ harvest }) => harvest)) {
    for (let paid = mostPaid; paid >= 0; paid--) {
      const opener = paid === 0 ? holding : openerByTotal[paid];
      if (!opener) continue;
      const total = paid + holding.harvest;
      if (total === cost + change) return { opener, total };
      if (total < cost) {
        openerByTotal[total] ??= opener;
        mostPaid = Math.max(mostPaid, total);
      } else if (total > cost + change && (!cheapest || total < cheapest.total)) cheapest = { opener, total };
    }
  }
  return cheapest;
}

export function canPay(holdings: readonly Holding[], bill: Bill): boolean {
  if (sumHarvest(holdings) < bill.cost + bill.change) return false;
  return bill.change === 0 || findCheapestPayment(holdings, bill) !== undefined;
}

function canOpen(holding: Holding, holdings: readonly Holding[], bill: Bill): boolean {
  if (holding.harvest >= bill.cost) return holding.harvest >= bill.cost + bill.change;
  const others = holdings.filter((other) => other !== holding);
  return canPay(others, reduceBill(bill, holding));
}

/** The holdings with which some legal payment goes on, for a bill that can be paid. */
export function listTappable(holdings: readonly Holding[], bill: Bill): readonly Holding[] {
  if (bill.change === 0) return holdings;
  const opensByHarvest: boolean[] = [];
  return holdings.filter((holding) => (opensByHarvest[holding.harvest] ??= canOpen(holding, holdings, bill)));
}
