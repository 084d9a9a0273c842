import { isGear, isTwoHanded, type Item, type Potion } from '../content/items.ts';
import type { Hero } from '../engine/hero.ts';
import { damageOf, protectionOf, type Slot } from '../engine/inventory.ts';
import { isLegal, isWithinReach } from '../engine/legality.ts';
import type { Move } from '../engine/move.ts';
import type { Run } from '../engine/state.ts';

/** One kind of purchase. */
interface Errand {
  /** How good an item is for it; 0 if it is not what the errand is for. */
  worthOf(item: Item): number;
  /** The worth that an item must beat. */
  held(hero: Hero): number;
  readonly slot?: Slot;
}

const WEAPON: Errand = {
  worthOf: (item) => (item.kind === 'weapon' && !isTwoHanded(item) ? item.damage : 0),
  held: ({ inventory }) => damageOf(inventory.slots[0]),
  slot: 0,
};

const ARMOUR: Errand = {
  worthOf: (item) => (item.kind === 'armour' ? item.protection : 0),
  // An armour would knock a two-handed weapon from the hero's hands.
  held: ({ inventory: { slots } }) => (isTwoHanded(slots[0]) ? Infinity : protectionOf(slots[1])),
  slot: 1,
};

const forBag = (worthOf: Errand['worthOf']): Errand => ({
  worthOf,
  held: ({ inventory }) => inventory.bags.reduce((best, item) => Math.max(best, worthOf(item)), 0),
});

const ICE_SPELL = forBag((item) => (item.kind === 'spell' && item.element === 'ice' ? item.damage : 0));

interface Shelf {
  readonly errand: Errand;
  /** Best first, and the cheaper first among equals. */
  readonly items: readonly Item[];
}

function shelfFor(errand: Errand, stock: readonly Item[]): Shelf {
  const items = stock.filter((item) => errand.worthOf(item) > 0);
  items.sort((one, other) => errand.worthOf(other) - errand.worthOf(one) || one.price - other.price);
  return { errand, items };
}

/** Equips an upgrade that is in the bag, or else buys the best that the hero can. */
function pursue(run: Run, hero: number, { errand, items }: Shelf): Move | undefined {
  const owner = run.heroes[hero]!;
  const held = errand.held(owner);
  const { slot } = errand;
  if (slot !== undefined) {
    for (const item of owner.inventory.bags) {
      if (!isGear(item) || errand.worthOf(item) <= held) continue;
      const move: Move = { verb: 'equip', hero, item, slot };
      return isLegal(run, move) ? move : undefined;
    }
  }
  // All items of a shelf go into the same bag, so if the best has no room then none has.
  const item = items.find((offer) => isWithinReach(owner, offer));
  if (!item || errand.worthOf(item) <= held) return undefined;
  const move: Move = { verb: 'buy', hero, item };
  return isLegal(run, move) ? move : undefined;
}

/** Makes the function that gives the bot's next command in the Market, or undefined once it is done. */
export function shopper(stock: readonly Item[], remedy: Potion | undefined): (run: Run) => Move | undefined {
  const healing = forBag((item) => Number(item === remedy));
  const fighterShelves = [WEAPON, ARMOUR, healing].map((errand) => shelfFor(errand, stock));
  const sorcererShelves = fighterShelves.with(0, shelfFor(ICE_SPELL, stock));

  return (run) => {
    if (run.displaced) return { verb: 'sell', ...run.displaced };
    for (const [at, hero] of run.heroes.entries()) {
      for (const shelf of hero.class === 'sorcerer' ? sorcererShelves : fighterShelves) {
        const move = pursue(run, at, shelf);
        if (move) return move;
      }
    }
    return undefined;
  };
}
