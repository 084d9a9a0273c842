import type { HoldingCard } from '../content/cards.ts';
import type { Rules } from '../rules.ts';
import { sortBy } from './lists.ts';

export interface Holding {
  readonly id: string;
  /** The name of its card, or `stronghold`. */
  readonly name: string;
  /** The harvest, with the bonus of any mine chain. */
  harvest: number;
  tapped: boolean;
  /** The ids of the mines that it is linked to. The list is replaced, never changed. */
  links: readonly string[];
}

const PARTNERS = new Map([
  ['mine', ['gold_mine']],
  ['gold_mine', ['mine', 'crystal_mine']],
  ['crystal_mine', ['gold_mine']],
]);

export const createStronghold = (rules: Rules): Holding => ({
  id: 'stronghold',
  name: 'stronghold',
  harvest: rules.stronghold_harvest,
  tapped: false,
  links: [],
});

export const copyHolding = ({ id, name, harvest, tapped, links }: Holding): Holding => ({
  id,
  name,
  harvest,
  tapped,
  links,
});

export function sumHarvest(holdings: readonly Holding[]): number {
  let total = 0;
  for (const holding of holdings) total += holding.harvest;
  return total;
}

const findPartner = (holding: Holding, name: string, holdings: readonly Holding[]): Holding | undefined =>
  holdings.find((other) => other.name === name && holding.links.includes(other.id));

function updateChainHarvests(gold: Holding, holdings: readonly Holding[], rules: Rules): void {
  const mine = findPartner(gold, 'mine', holdings);
  const crystal = findPartner(gold, 'crystal_mine', holdings);
  if (mine) mine.harvest = rules['mine.harvest']! + rules['mine.link_bonus'];
  if (crystal) {
    const factor = rules[mine ? 'crystal_mine.chain_factor' : 'crystal_mine.link_factor'];
    crystal.harvest = rules['crystal_mine.harvest']! * (1 + factor);
  }
  gold.harvest =
    mine && crystal
      ? rules['gold_mine.harvest']! * (1 + rules['gold_mine.chain_factor'])
      : rules['gold_mine.harvest']! + rules[mine ? 'gold_mine.mine_bonus' : 'gold_mine.crystal_bonus'];
}

/** Adds a bought holding, tapped, and links a mine to the newest free partner of each kind that it takes. */
export function addHolding(holdings: Holding[], id: string, card: HoldingCard, rules: Rules): Holding {
  const bought: Holding = { id, name: card.name, harvest: card.harvest, tapped: true, links: [] };
  holdings.push(bought);
  for (const name of PARTNERS.get(card.name) ?? []) {
    const partner = holdings.findLast(
      (other) => other.name === name && !findPartner(other, card.name, holdings),
    );
    if (!partner) continue;
    bought.links = [...bought.links, partner.id];
    partner.links = [...partner.links, id];
    updateChainHarvests(name === 'gold_mine' ? partner : bought, holdings, rules);
  }
  return bought;
}

/** What a card would add to the total harvest, with all that its links bring. */
export function measureAddedHarvest(card: HoldingCard, holdings: readonly Holding[], rules: Rules): number {
  if (!PARTNERS.has(card.name)) return card.harvest;
  const trial: Holding[] = [];
  for (const holding of holdings) if (PARTNERS.has(holding.name)) trial.push(copyHolding(holding));
  const before = sumHarvest(trial);
  addHolding(trial, card.name, card, rules);
  return sumHarvest(trial) - before;
}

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

/**
 * A legal payment of at least one holding. `opener` is its first tap, and the bill that is then left gives the next.
 */
export interface WayToPay {
  readonly opener: Holding;
  readonly total: number;
}

/**
 * Finds the legal payment that loses the least money. A legal list of taps stays legal when its largest holding moves
 * to the end. So only lists in rising order are tried, and only one for each running total.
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

/** The holdings that can be tapped next in some legal payment. The bill must be payable. */
export function listTappable(holdings: readonly Holding[], bill: Bill): readonly Holding[] {
  if (bill.change === 0) return holdings;
  const opensByHarvest: boolean[] = [];
  return holdings.filter((holding) => (opensByHarvest[holding.harvest] ??= canOpen(holding, holdings, bill)));
}
