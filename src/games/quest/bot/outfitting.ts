import { ATTRIBUTES, ELEMENTS, heals, isGear, SLOTS, type Item } from '../content/items.ts';
import { meanLevel } from '../engine/arithmetic.ts';
import { copyHero, usePotion, type Hero } from '../engine/hero.ts';
import { createTypicalMonster } from '../engine/monster.ts';
import { canAfford, canEquip, isLegal, type Move } from '../engine/moves.ts';
import type { State } from '../engine/state.ts';
import { toFoe, listTactics, estimateThreat, estimateHpCost } from './toll.ts';

/** How much of an HP potion counts as the hero's own HP. It works only once, and takes a turn. */
const POTION_SHARE = 0.25;
/** The least by which a purchase must raise a hero's worth. For less, the money is kept. */
const LEAST_GAIN = 0.1;

type HeroRating = (hero: Hero) => number;

/** A hero's HP over the toll of typical monsters of the party's level, each of which has a twin at its side. */
function createRating({ setup: { rules, monsters }, heroes }: State): HeroRating {
  const level = meanLevel(heroes);
  const kinds = monsters.map((kind) => ({
    weight: kind.weight,
    foe: toFoe(createTypicalMonster(kind, level, rules), rules),
  }));
  return (hero) => {
    const tactics = listTactics(hero);
    let toll = 0;
    for (const { weight, foe } of kinds) {
      const twinThreat = estimateThreat(foe, tactics[0]!);
      let least = Infinity;
      for (const tactic of tactics) least = Math.min(least, estimateHpCost(foe, tactic, twinThreat));
      toll += weight * least;
    }
    let hp = hero.maxHp;
    for (const item of hero.inventory.bags) if (heals(item)) hp += POTION_SHARE * item.amount;
    return hp / toll;
  };
}

/** A command, and a hero's worth after it. */
interface RatedMove {
  readonly move?: Move;
  readonly worth: number;
}

/** Spells and HP potions do their work from the bag. */
const waitsInBag = (item: Item): boolean => item.kind === 'spell' || heals(item);

/** The best that a hero can make of an item in its bag, tried on a copy. */
function tryOut(state: State, hero: Hero, item: Item, worthOf: HeroRating): RatedMove {
  const at = hero.number - 1;
  if (item.kind === 'potion' && !heals(item)) {
    const drinker = copyHero(hero);
    usePotion(drinker, item, state.setup.rules);
    return { move: { verb: 'drink', hero: at, item }, worth: worthOf(drinker) };
  }
  if (!isGear(item)) return { worth: worthOf(hero) };
  let best: RatedMove = { worth: 0 };
  for (const slot of SLOTS) {
    if (!canEquip(state, hero, item, slot)) continue;
    const worth = worthOf(copyHero(hero, hero.inventory.equipping(item, slot)));
    if (worth > best.worth) best = { move: { verb: 'equip', hero: at, item, slot }, worth };
  }
  return best;
}

/** Equips or drinks what a hero carries, if that raises its worth. */
export function chooseUpgrade(state: State): Move | undefined {
  for (const hero of state.heroes) {
    const items = hero.inventory.bags.filter((item) => !waitsInBag(item));
    if (items.length === 0) continue;
    const worthOf = createRating(state);
    let best: RatedMove = { worth: worthOf(hero) };
    for (const item of items) {
      const trial = tryOut(state, hero, item, worthOf);
      if (trial.worth > best.worth) best = trial;
    }
    if (best.move) return best.move;
  }
  return undefined;
}

/** Items of one sort by one figure: the strongest first, and the cheaper first among equals. */
type Shelf = readonly Item[];

function sortOntoShelves(stock: readonly Item[]): Shelf[] {
  const shelf = (figureOf: (item: Item) => number): Shelf =>
    stock
      .filter((item) => figureOf(item) > 0)
      .sort((one, other) => figureOf(other) - figureOf(one) || one.price - other.price);
  return [
    ...[1, 2].map((hands) =>
      shelf((item) => (item.kind === 'weapon' && item.hands === hands ? item.damage : 0)),
    ),
    shelf((item) => (item.kind === 'armour' ? item.protection : 0)),
    ...ATTRIBUTES.map((raises) =>
      shelf((item) => (item.kind === 'potion' && item.raises === raises ? item.amount : 0)),
    ),
    ...ELEMENTS.flatMap((element) =>
      (['damage', 'debuff'] as const).map((figure) =>
        shelf((item) => (item.kind === 'spell' && item.element === element ? item[figure] : 0)),
      ),
    ),
  ];
}

/** Of the strongest on each shelf that the hero can buy and use, the one that raises its worth most for the price. */
function choosePurchase(
  state: State,
  at: number,
  shelves: readonly Shelf[],
  worthOf: HeroRating,
): Move | undefined {
  const hero = state.heroes[at]!;
  const buy = (item: Item): Move => ({ verb: 'buy', hero: at, item });
  const suits = (item: Item): boolean =>
    canAfford(hero, item) && (item.kind !== 'spell' || item.mana <= hero.mp) && isLegal(state, buy(item));
  const worth = worthOf(hero);
  let best: Item | undefined;
  let bestValue = 0;
  for (const item of new Set(shelves.map((shelf) => shelf.find(suits)))) {
    if (!item) continue;
    const owner = copyHero(hero, hero.inventory.with(item));
    const gain = tryOut(state, owner, item, worthOf).worth / worth - 1;
    const value = gain / item.price;
    if (gain < LEAST_GAIN || value <= bestValue) continue;
    best = item;
    bestValue = value;
  }
  return best && buy(best);
}

/** Makes the function that gives the next command in the Market once nothing is left to upgrade, if there is any. */
export function createTrader(stock: readonly Item[]): (state: State) => Move | undefined {
  const shelves = sortOntoShelves(stock);
  return (state) => {
    const worthOf = createRating(state);
    for (const [hero, { inventory }] of state.heroes.entries()) {
      const spare = inventory.bags.find(isGear);
      if (spare) return { verb: 'sell', hero, item: spare };
    }
    for (const hero of state.heroes.keys()) {
      const purchase = choosePurchase(state, hero, shelves, worthOf);
      if (purchase) return purchase;
    }
    return undefined;
  };
}
