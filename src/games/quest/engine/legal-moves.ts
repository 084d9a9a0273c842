import { isGear, isTwoHanded, type Item } from '../content/items.ts';
import { DIRECTIONS } from '../vocabulary.ts';
import { isLegal, isWithinReach } from './legality.ts';
import type { Move } from './move.ts';
import type { Battle, Run } from './state.ts';

type Offer = (move: Move) => void;

const distinctItems = ({ heroes }: Run, hero: number): Item[] =>
  heroes[hero]!.inventory.bags.filter((item, at, bags) => bags.indexOf(item) === at);

function offerUses(hero: number, items: readonly Item[], offer: Offer): void {
  for (const item of items) if (item.kind === 'potion') offer({ verb: 'drink', hero, item });
  for (const item of items) {
    if (!isGear(item)) continue;
    offer({ verb: 'equip', hero, item, slot: 0 });
    if (!isTwoHanded(item)) offer({ verb: 'equip', hero, item, slot: 1 });
  }
}

function offerInBattle(run: Run, { actor: hero, monsters }: Battle, offer: Offer): void {
  const items = distinctItems(run, hero);
  for (const monster of monsters.keys()) offer({ verb: 'attack', hero, monster });
  for (const item of items) {
    if (item.kind !== 'spell') continue;
    for (const monster of monsters.keys()) offer({ verb: 'cast', hero, item, monster });
  }
  offerUses(hero, items, offer);
  offer({ verb: 'flee' });
}

function offerOnMap(run: Run, offer: Offer): void {
  for (const direction of DIRECTIONS) offer({ verb: 'move', direction });
  for (const hero of run.heroes.keys()) {
    const items = distinctItems(run, hero);
    if (run.block === run.map.market) {
      for (const item of run.catalogue.stock) {
        if (isWithinReach(run.heroes[hero]!, item)) offer({ verb: 'buy', hero, item });
      }
      for (const item of items) offer({ verb: 'sell', hero, item });
    }
    offerUses(hero, items, offer);
  }
}

/** Each once, in the order that the docs give. */
export function legalMoves(run: Run): Move[] {
  const moves: Move[] = [];
  const offer: Offer = (move) => {
    if (isLegal(run, move)) moves.push(move);
  };
  if (run.battle) offerInBattle(run, run.battle, offer);
  else offerOnMap(run, offer);
  return moves;
}
