import type { Random } from '../../../core/random.ts';
import type { Narrator } from '../../../turns/contract.ts';
import type { Gear, Item, Potion, Slot } from '../content/items.ts';
import type { Direction } from '../content/map.ts';
import { tellDrink, tellEntry, tellEquipment, tellPurchase, tellSale, tellStart } from '../report.ts';
import { cast, endBattle, finishTurn, startBattle, strike } from './battle.ts';
import { cap, createHero, meanLevel, takePercent, usePotion, type Hero } from './fighters.ts';
import type { Move } from './moves.ts';
import { findEnd, type Setup, type State } from './state.ts';

export function start(setup: Setup, random: Random, narrate?: Narrator): State {
  const { rules, map, party } = setup;
  const heroes = party.map((template, at) => createHero(template, at + 1, rules, random));
  const state: State = {
    setup,
    random,
    narrate,
    heroes,
    pastBattles: [],
    purchases: [],
    block: map.start,
    battle: undefined,
    steps: 0,
    withheld: undefined,
    shoppedAtLevel: 0,
    displaced: undefined,
  };
  for (const hero of heroes) narrate?.(tellStart(hero, map));
  enter(state, map.start);
  return state;
}

export const turn = (state: State): number | undefined => (findEnd(state) ? undefined : 0);

/** Plays one legal command, with all that follows from it up to the next decision. */
export function apply(state: State, move: Move): void {
  const { battle } = state;
  state.steps++;
  state.displaced = undefined;
  if (move.verb !== 'flee') perform(state, move);
  if (!battle) return;
  const end = move.verb === 'flee' ? 'flight' : finishTurn(state, battle);
  if (end) endBattle(state, battle, end);
}

function perform(state: State, move: Exclude<Move, { verb: 'flee' }>): void {
  const { heroes, battle } = state;
  switch (move.verb) {
    case 'move':
      walk(state, move.direction);
      break;
    case 'buy':
      buy(state, heroes[move.hero]!, move.item);
      break;
    case 'sell':
      sell(state, heroes[move.hero]!, move.item);
      break;
    case 'equip':
      equip(state, heroes[move.hero]!, move.item, move.slot);
      break;
    case 'drink':
      drink(state, heroes[move.hero]!, move.item);
      break;
    case 'attack':
      strike(state, heroes[move.hero]!, battle!.monsters[move.monster]!);
      break;
    case 'cast':
      cast(state, battle!, heroes[move.hero]!, move.item, battle!.monsters[move.monster]!);
      break;
  }
}

function walk(state: State, direction: Direction): void {
  if (state.block === state.setup.map.market) state.shoppedAtLevel = meanLevel(state.heroes);
  enter(state, state.setup.map.neighbour(state.block, direction)!);
}

function enter(state: State, block: number): void {
  state.block = block;
  state.narrate?.(tellEntry(state.setup.map, block));
  if (
    block !== state.setup.map.market &&
    state.random.between(1, 100) <= state.setup.rules['encounter.percent']
  )
    startBattle(state);
}

function buy(state: State, hero: Hero, item: Item): void {
  hero.money -= item.price;
  hero.inventory = hero.inventory.with(item);
  state.purchases.push(item);
  state.narrate?.(tellPurchase(hero, item));
}

function sell(state: State, hero: Hero, item: Item): void {
  const price = takePercent(item.price, state.setup.rules['market.sell_percent']);
  hero.money = cap(hero.money + price);
  hero.inventory = hero.inventory.without(item);
  state.narrate?.(tellSale(hero, item, price));
}

function equip(state: State, hero: Hero, gear: Gear, slot: Slot): void {
  const displaced = hero.inventory.displacedBy(gear, slot);
  hero.inventory = hero.inventory.equipping(gear, slot);
  state.displaced = displaced[0] && { hero: hero.number - 1, item: displaced[0] };
  state.narrate?.(tellEquipment(hero, gear, slot, displaced));
}

function drink(state: State, hero: Hero, potion: Potion): void {
  const before = hero[potion.raises];
  usePotion(hero, potion, state.setup.rules);
  state.narrate?.(tellDrink(hero, potion, before));
}
