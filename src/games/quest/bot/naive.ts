import type { Random } from '../../../core/random.ts';
import type { Policy } from '../../../turns/contract.ts';
import { toDamage, toProtection } from '../content/inventory.ts';
import { isGear, isTwoHanded, type Item, type Potion, type Slot } from '../content/items.ts';
import { meanLevel, rawDamage, type Hero, type Monster } from '../engine/fighters.ts';
import { canAfford, isLegal, type Move } from '../engine/moves.ts';
import { isUp, type Battle, type Setup, type State } from '../engine/state.ts';

function findWeakest(monsters: readonly Monster[]): number {
  let weakest = monsters.findIndex(isUp);
  for (let at = weakest + 1; at < monsters.length; at++) {
    const monster = monsters[at]!;
    if (isUp(monster) && monster.hp < monsters[weakest]!.hp) weakest = at;
  }
  return weakest;
}

function fight(state: State, { actor, monsters }: Battle): Move {
  const { rules, remedy } = state.setup;
  const hero = state.heroes[actor]!;
  const isInDanger = hero.hp * 100 < hero.maxHp * rules['bot.heal_below_percent'];
  if (isInDanger && remedy && hero.inventory.carries(remedy))
    return { verb: 'drink', hero: actor, item: remedy };

  const monster = findWeakest(monsters);
  let best: Move = { verb: 'attack', hero: actor, monster };
  let mostDamage = rawDamage(hero);
  for (const item of hero.inventory.bags) {
    if (item.kind !== 'spell' || rawDamage(hero, item) <= mostDamage) continue;
    const cast: Move = { verb: 'cast', hero: actor, item, monster };
    if (!isLegal(state, cast)) continue;
    best = cast;
    mostDamage = rawDamage(hero, item);
  }
  return best;
}

/** The reference bot: it fights the weakest monster, and shops from a fixed list. */
export function naive({ catalogue, remedy }: Setup): Policy<State, Move> {
  const shop = createShopper(catalogue.stock, remedy);
  return (state, random) => (state.battle ? fight(state, state.battle) : walk(state, shop, random));
}

/** True at the start, and whenever the party's level has risen since it left the Market. */
export const hasOutgrownKit = ({ heroes, shoppedAtLevel }: State): boolean =>
  meanLevel(heroes) > shoppedAtLevel;

/** When shopping is due, walks to the Market and lets `shop` choose the commands there. Otherwise walks at random. */
export function walk(state: State, shop: (state: State) => Move | undefined, random: Random): Move {
  const { setup, block } = state;
  const { map, rules } = setup;
  const isShoppingDue = rules['bot.shops'] === 1 && hasOutgrownKit(state);
  const trade = isShoppingDue && block === map.market ? shop(state) : undefined;
  if (trade) return trade;
  const toMarket = isShoppingDue ? map.wayToMarket(block) : undefined;
  return { verb: 'move', direction: toMarket ?? random.pick(map.exits(block)) };
}

/** One kind of purchase. */
interface Need {
  /** How well an item meets the need; 0 for an item of another sort. */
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

const buildBagNeed = (rateHero: Need['rateItem']): Need => ({
  rateItem: rateHero,
  held: ({ inventory }) => inventory.bags.reduce((best, item) => Math.max(best, rateHero(item)), 0),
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
function createShopper(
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
