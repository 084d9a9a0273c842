import { sumBy } from '../../../core/lists.ts';
import type { Policy } from '../../../turns/contract.ts';
import {
  ATTRIBUTES,
  ELEMENTS,
  heals,
  isGear,
  SLOTS,
  type Element,
  type Item,
  type Potion,
  type Spell,
} from '../content/items.ts';
import {
  copyHero,
  createTypicalMonster,
  effectiveStat,
  meanLevel,
  rawDamage,
  takePercent,
  usePotion,
  type Hero,
  type Monster,
} from '../engine/fighters.ts';
import { canAfford, canEquip, isLegal, type Move } from '../engine/moves.ts';
import { isUp, type Battle, type Setup, type State } from '../engine/state.ts';
import type { Rules } from '../rules.ts';
import { hasOutgrownKit, walk } from './naive.ts';

/** A hero drinks once its HP would last no more rounds than this. The half allows for bad luck. */
const ROUNDS_LEFT_TO_DRINK = 1.5;

/** The strongest HP potion, if the hero is in danger and it gives more than the turn costs. */
function chooseRemedy({ hp, inventory }: Hero, lossPerRound: number): Potion | undefined {
  if (hp > ROUNDS_LEFT_TO_DRINK * lossPerRound) return undefined;
  const [strongest] = inventory.bags.filter(heals).sort((one, other) => other.amount - one.amount);
  return strongest && strongest.amount > lossPerRound ? strongest : undefined;
}

/** Chooses the monster and the tactic that remove the most threat for each HP that the kill costs. */
function fight(state: State, { actor: hero, monsters }: Battle): Move {
  const { heroes, setup } = state;
  const tactics = listTactics(heroes[hero]!);
  const foes = monsters.map((monster) => toFoe(monster, setup.rules));
  const threats = foes.map((foe) => (foe.hp > 0 ? estimateThreat(foe, tactics[0]!) : 0));
  const allThreat = sumBy(threats, (threat) => threat);
  const remedy = chooseRemedy(heroes[hero]!, allThreat / heroes.filter(isUp).length);
  if (remedy) return { verb: 'drink', hero, item: remedy };

  let best: Move | undefined;
  let bestRelief = 0;
  for (const [monster, threat] of threats.entries()) {
    for (const tactic of tactics) {
      const relief = threat / estimateHpCost(foes[monster]!, tactic, allThreat - threat);
      if (relief <= bestRelief) continue;
      const { spell: item } = tactic;
      const move: Move = item ? { verb: 'cast', hero, item, monster } : { verb: 'attack', hero, monster };
      if (!isLegal(state, move)) continue;
      best = move;
      bestRelief = relief;
    }
  }
  return best!;
}

/**
 * Fights and shops by the HP that monsters would cost. It never flees: a flight always works, so it would then win
 * nearly every run, whatever the heroes and the items.
 */
export function greedy({ catalogue }: Setup): Policy<State, Move> {
  const trade = createTrader(catalogue.stock);
  return (state, random) => {
    if (state.battle) return fight(state, state.battle);
    return (hasOutgrownKit(state) ? chooseUpgrade(state) : undefined) ?? walk(state, trade, random);
  };
}

// What a monster costs a hero in HP.

/** A monster's figures under its debuffs. */
export interface Foe {
  readonly hp: number;
  /** The HP that it regains in a round. */
  readonly regained: number;
  readonly damage: number;
  readonly defence: number;
  readonly agility: number;
}

const toFoe = (monster: Monster, rules: Rules): Foe => ({
  hp: monster.hp,
  regained: takePercent(monster.maxHp, rules['monster.hp_regen_percent']),
  damage: effectiveStat(monster, 'damage'),
  defence: effectiveStat(monster, 'defence'),
  agility: effectiveStat(monster, 'agility'),
});

/** One way for a hero to fight: with its weapons, or with a spell that it casts again whenever it has worn off. */
export interface Tactic {
  readonly spell: Spell | undefined;
  readonly raw: number;
  /** The best raw damage that is left while the spell bars its element. */
  readonly rawBetween: number;
  readonly protection: number;
  readonly agi: number;
}

/** Lists a hero's tactics: its weapons first, and then each spell that it has the MP for. */
function listTactics(hero: Hero): Tactic[] {
  const { bags, protection } = hero.inventory;
  const { agi, mp } = hero;
  const raw = rawDamage(hero);
  const spells = bags.filter((item): item is Spell => item.kind === 'spell' && item.mana <= mp);
  const tactics: Tactic[] = [{ spell: undefined, raw, rawBetween: raw, protection, agi }];
  for (const spell of spells) {
    let rawBetween = raw;
    for (const other of spells)
      if (other.element !== spell.element) rawBetween = Math.max(rawBetween, rawDamage(hero, other));
    tactics.push({ spell, raw: rawDamage(hero, spell), rawBetween, protection, agi });
  }
  return tactics;
}

const applyDebuff = (stat: number, element: Element, { spell }: Tactic): number =>
  spell?.element === element ? Math.max(0, stat - spell.debuff) : stat;

/** The chance is never 0, so that every cost in HP is finite. */
const chanceToHit = (agility: number): number => Math.max(1, 100 - agility) / 100;

/** Keeps the damage above 0 even where regeneration outruns it, so that progress towards a kill still counts. */
const smoothDamage = (netDamage: number): number => (netDamage >= 1 ? netDamage : 1 / (2 - netDamage));

/** The HP that a foe takes from the hero in a round, plus 1, so that a harmless one is still worth killing. */
const estimateThreat = (foe: Foe, tactic: Tactic): number =>
  1 + Math.max(0, applyDebuff(foe.damage, 'ice', tactic) - tactic.protection) * chanceToHit(tactic.agi);

function estimateRounds(foe: Foe, tactic: Tactic): number {
  const rounds = tactic.spell?.rounds ?? 1;
  const chance = chanceToHit(foe.agility);
  const firstHit = Math.max(0, tactic.raw - foe.defence);
  const laterChance = chanceToHit(applyDebuff(foe.agility, 'lightning', tactic));
  const laterHit = Math.max(0, tactic.rawBetween - applyDebuff(foe.defence, 'fire', tactic));
  const damage = (chance * firstHit + (rounds - 1) * laterChance * laterHit) / rounds;
  return 1 / chance + Math.max(0, foe.hp - firstHit) / smoothDamage(damage - foe.regained);
}

/** The HP that it costs a hero alone to kill a foe, while the other foes take `otherThreat` a round. */
const estimateHpCost = (foe: Foe, tactic: Tactic, otherThreat: number): number =>
  estimateRounds(foe, tactic) * (estimateThreat(foe, tactic) + otherThreat);

// Shopping and equipping.

/** How much of an HP potion counts as the hero's own HP. It works only once, and takes a turn. */
const POTION_SHARE = 0.25;
/** The least by which a purchase must raise a hero's worth. For less, the money is kept. */
const LEAST_GAIN = 0.1;

type HeroRating = (hero: Hero) => number;

/** Rates a hero by its HP over the HP that typical monsters of the party's level would cost it, met two at a time. */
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
function tryOut(state: State, hero: Hero, item: Item, rateHero: HeroRating): RatedMove {
  const at = hero.number - 1;
  if (item.kind === 'potion' && !heals(item)) {
    const drinker = copyHero(hero);
    usePotion(drinker, item, state.setup.rules);
    return { move: { verb: 'drink', hero: at, item }, worth: rateHero(drinker) };
  }
  if (!isGear(item)) return { worth: rateHero(hero) };
  let best: RatedMove = { worth: 0 };
  for (const slot of SLOTS) {
    if (!canEquip(state, hero, item, slot)) continue;
    const worth = rateHero(copyHero(hero, hero.inventory.equipping(item, slot)));
    if (worth > best.worth) best = { move: { verb: 'equip', hero: at, item, slot }, worth };
  }
  return best;
}

/** Equips or drinks what a hero carries, if that raises its worth. */
function chooseUpgrade(state: State): Move | undefined {
  for (const hero of state.heroes) {
    const items = hero.inventory.bags.filter((item) => !waitsInBag(item));
    if (items.length === 0) continue;
    const rateHero = createRating(state);
    let best: RatedMove = { worth: rateHero(hero) };
    for (const item of items) {
      const trial = tryOut(state, hero, item, rateHero);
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

/** Tries the strongest usable item of each shelf, and buys the one that raises the hero's worth most for its price. */
function choosePurchase(
  state: State,
  at: number,
  shelves: readonly Shelf[],
  rateHero: HeroRating,
): Move | undefined {
  const hero = state.heroes[at]!;
  const buy = (item: Item): Move => ({ verb: 'buy', hero: at, item });
  const suits = (item: Item): boolean =>
    canAfford(hero, item) && (item.kind !== 'spell' || item.mana <= hero.mp) && isLegal(state, buy(item));
  const worth = rateHero(hero);
  let best: Item | undefined;
  let bestValue = 0;
  for (const item of new Set(shelves.map((shelf) => shelf.find(suits)))) {
    if (!item) continue;
    const owner = copyHero(hero, hero.inventory.with(item));
    const gain = tryOut(state, owner, item, rateHero).worth / worth - 1;
    const value = gain / item.price;
    if (gain < LEAST_GAIN || value <= bestValue) continue;
    best = item;
    bestValue = value;
  }
  return best && buy(best);
}

/** Makes the function that gives the next command in the Market once nothing is left to upgrade, if there is any. */
function createTrader(stock: readonly Item[]): (state: State) => Move | undefined {
  const shelves = sortOntoShelves(stock);
  return (state) => {
    const rateHero = createRating(state);
    for (const [hero, { inventory }] of state.heroes.entries()) {
      const spare = inventory.bags.find(isGear);
      if (spare) return { verb: 'sell', hero, item: spare };
    }
    for (const hero of state.heroes.keys()) {
      const purchase = choosePurchase(state, hero, shelves, rateHero);
      if (purchase) return purchase;
    }
    return undefined;
  };
}
