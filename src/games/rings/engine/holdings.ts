import type { HoldingCard } from '../content/cards.ts';
import type { Rules } from '../rules.ts';

export interface Holding {
  readonly id: string;
  /** The name of its card, or `stronghold`. */
  readonly name: string;
  /** With the bonus of its chain. */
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
