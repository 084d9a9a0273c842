import { toDamage, toProtection } from '../content/inventory.ts';
import { isGear, isTwoHanded, type Item, type Potion, type Slot } from '../content/items.ts';
import type { Hero } from '../engine/hero.ts';
import { canAfford, isLegal, type Move } from '../engine/moves.ts';
import type { State } from '../engine/state.ts';

/** One kind of purchase. */
interface Need {
  /** How good an item is for it; 0 if it is not what the need is for. */
  rateItem(item: Item): number;
  /** The worth that an item must beat. */
  held(hero: Hero): number;
  readonly slot?: Slot;
}

const WEAPON: Need = {
  rateItem: (item) => (item.kind === 'weapon' && !isTwoHanded(item) ? item.damage : 0),
  held: ({ inventory }) => toDamage(inventory.slots[0]),
  slot: 0,
};

const ARMOUR: Need = {
  rateItem: (item) => (item.kind === 'armour' ? item.protection : 0),
  // An armour would knock a two-handed weapon from the hero's hands.
  held: ({ inventory: { slots } }) => (isTwoHanded(slots[0]) ? Infinity : toProtection(slots[1])),
  slot: 1,
};

const buildBagNeed = (worthOf: Need['rateItem']): Need => ({
  rateItem: worthOf,
  held: ({ inventory }) => inventory.bags.reduce((best, item) => Math.max(best, worthOf(item)), 0),
});

const ICE_SPELL = buildBagNeed((item) => (item.kind === 'spell' && item.element === 'ice' ? item.damage : 0));

interface ShoppingList {
  readonly need: Need;
  /** Best first, and the cheaper first among equals. */
  readonly items: readonly Item[];
}

function buildShoppingList(need: Need, stock: readonly Item[]): ShoppingList {
  const items = stock.filter((item) => need.rateItem(item) > 0);
  items.sort((one, other) => need.rateItem(other) - need.rateItem(one) || one.price - other.price);
  return { need, items };
}

/** Equips an upgrade that is in the bag, or else buys the best that the hero can. */
function chooseStep(state: State, hero: number, { need, items }: ShoppingList): Move | undefined {
  const owner = state.heroes[hero]!;
  const held = need.held(owner);
  const { slot } = need;
  if (slot !== undefined) {
    for (const item of owner.inventory.bags) {
      if (!isGear(item) || need.rateItem(item) <= held) continue;
      const move: Move = { verb: 'equip', hero, item, slot };
      return isLegal(state, move) ? move : undefined;
    }
  }
  const item = items.find(
    (offer) => canAfford(owner, offer) && isLegal(state, { verb: 'buy', hero, item: offer }),
  );
  return item && need.rateItem(item) > held ? { verb: 'buy', hero, item } : undefined;
}

/** Makes the function that gives the bot's next command in the Market, or undefined once it is done. */
export function createShopper(
  stock: readonly Item[],
  remedy: Potion | undefined,
): (state: State) => Move | undefined {
  const healing = buildBagNeed((item) => Number(item === remedy));
  const fighterLists = [WEAPON, ARMOUR, healing].map((need) => buildShoppingList(need, stock));
  const sorcererLists = fighterLists.with(0, buildShoppingList(ICE_SPELL, stock));

  return (state) => {
    if (state.displaced) return { verb: 'sell', ...state.displaced };
    for (const [at, hero] of state.heroes.entries()) {
      for (const list of hero.class === 'sorcerer' ? sorcererLists : fighterLists) {
        const move = chooseStep(state, at, list);
        if (move) return move;
      }
    }
    return undefined;
  };
}
