import { distinct } from '../../../core/lists.ts';
import { counted } from '../../../core/wording.ts';
import { bagSize } from '../content/inventory.ts';
import {
  isGear,
  isOnSale,
  isTwoHanded,
  type Gear,
  type Item,
  type ItemKind,
  type Potion,
  type Slot,
  type Spell,
} from '../content/items.ts';
import { DIRECTIONS, type Direction } from '../content/map.ts';
import { findDebuff, heroName, monsterName, type Hero, type Monster } from './fighters.ts';
import { findEnd, isUp, type Battle, type State } from './state.ts';

/** One command. Heroes and monsters are indexes, so that a move also fits a copy of the state. */
export type Move =
  | { readonly verb: 'move'; readonly direction: Direction }
  | { readonly verb: 'buy'; readonly hero: number; readonly item: Item }
  | { readonly verb: 'sell'; readonly hero: number; readonly item: Item }
  | { readonly verb: 'drink'; readonly hero: number; readonly item: Potion }
  | { readonly verb: 'equip'; readonly hero: number; readonly item: Gear; readonly slot: Slot }
  | { readonly verb: 'attack'; readonly hero: number; readonly monster: number }
  | { readonly verb: 'cast'; readonly hero: number; readonly item: Spell; readonly monster: number }
  | { readonly verb: 'flee' };

export type Verb = Move['verb'];

/**
 * Why a move is illegal, or undefined if it is legal. The reason is a function, so that listing moves builds no text.
 */
type Objection = (() => string) | undefined;

function checkWalking({ setup: { map }, block }: State, direction: Direction): Objection {
  const next = map.neighbour(block, direction);
  if (next === undefined) return () => `${direction} from ${map.label(block)} is off the map`;
  return map.isAccessible(next) ? undefined : () => `${map.label(next)} is a Nonaccessible block`;
}

function checkTrading({ setup: { map }, block }: State): Objection {
  if (block === map.market) return undefined;
  return () => `the party is on ${map.label(block)}, and the Market is at ${map.label(map.market)}`;
}

function checkStowing({ setup: { rules } }: State, hero: Hero, kind: ItemKind, added: number): Objection {
  const size = bagSize(kind, rules);
  if (hero.inventory.count(kind) + added <= size) return undefined;
  return () => `${heroName(hero)}'s bag would overflow: it holds at most ${counted(size, kind)}`;
}

/** A quick test that rules out most of the Market's stock, before any move is built. */
export const canAfford = (hero: Hero, { level, price }: Item): boolean =>
  hero.level >= level && hero.money >= price;

function checkPaying({ withheld }: State, hero: Hero, item: Item): Objection {
  const { id, level, price } = item;
  if (!isOnSale(item) || item === withheld) return () => `${id} is not on sale`;
  if (canAfford(hero, item)) return undefined;
  return hero.level < level
    ? () => `${id} needs level ${level}, and ${heroName(hero)} is level ${hero.level}`
    : () => `${id} costs ${price}, and ${heroName(hero)} has ${hero.money}`;
}

function checkUsing(hero: Hero, item: Item): Objection {
  if (hero.inventory.carries(item)) return undefined;
  const isEquipped = hero.inventory.slots.some((gear) => gear === item);
  return () =>
    `${heroName(hero)} has no ${item.id} in a bag${isEquipped ? '; what is equipped is in none' : ''}`;
}

function checkDisplacing(state: State, hero: Hero, gear: Gear, slot: Slot): Objection {
  let weapons = gear.kind === 'weapon' ? -1 : 0;
  let armours = gear.kind === 'armour' ? -1 : 0;
  for (const { kind } of hero.inventory.displacedBy(gear, slot)) {
    if (kind === 'weapon') weapons++;
    else armours++;
  }
  return checkStowing(state, hero, 'weapon', weapons) ?? checkStowing(state, hero, 'armour', armours);
}

const checkEquipping = (state: State, hero: Hero, gear: Gear, slot: Slot): Objection =>
  checkUsing(hero, gear) ?? checkDisplacing(state, hero, gear, slot);

/** The hero may be a copy, on which a bot tries an item out. */
export const canEquip = (state: State, hero: Hero, gear: Gear, slot: Slot): boolean =>
  checkEquipping(state, hero, gear, slot) === undefined;

const checkTargeting = (monster: Monster): Objection =>
  isUp(monster) ? undefined : () => `${monsterName(monster)} is dead`;

function checkCasting(hero: Hero, { id, mana, element }: Spell, monster: Monster): Objection {
  if (hero.mp < mana) return () => `${id} takes ${mana} MP, and ${heroName(hero)} has ${hero.mp}`;
  const running = findDebuff(monster, element);
  if (!running) return undefined;
  return () =>
    `${monsterName(monster)} is under the ${element} spell ${running.spell.id} ` +
    `until the end of round ${running.lastRound}`;
}

/** Judges a move of the present phase. The parser, the list of moves and the bot all ask here. */
function checkMove(state: State, move: Move): Objection {
  if (move.verb === 'flee') return undefined;
  if (move.verb === 'move') return checkWalking(state, move.direction);
  const hero = state.heroes[move.hero]!;
  switch (move.verb) {
    case 'buy':
      return (
        checkTrading(state) ??
        checkPaying(state, hero, move.item) ??
        checkStowing(state, hero, move.item.kind, 1)
      );
    case 'sell':
      return checkTrading(state) ?? checkUsing(hero, move.item);
    case 'drink':
      return checkUsing(hero, move.item);
    case 'equip':
      return checkEquipping(state, hero, move.item, move.slot);
    case 'attack':
      return checkTargeting(state.battle!.monsters[move.monster]!);
    case 'cast': {
      const monster = state.battle!.monsters[move.monster]!;
      return checkUsing(hero, move.item) ?? checkTargeting(monster) ?? checkCasting(hero, move.item, monster);
    }
  }
}

export const whyIllegal = (state: State, move: Move): string | undefined => checkMove(state, move)?.();

export const isLegal = (state: State, move: Move): boolean => checkMove(state, move) === undefined;

type Consider = (move: Move) => void;

function proposeUses(hero: number, items: readonly Item[], consider: Consider): void {
  for (const item of items) if (item.kind === 'potion') consider({ verb: 'drink', hero, item });
  for (const item of items) {
    if (!isGear(item)) continue;
    consider({ verb: 'equip', hero, item, slot: 0 });
    if (!isTwoHanded(item)) consider({ verb: 'equip', hero, item, slot: 1 });
  }
}

function proposeBattleMoves(state: State, { actor: hero, monsters }: Battle, consider: Consider): void {
  const items = distinct(state.heroes[hero]!.inventory.bags);
  for (const monster of monsters.keys()) consider({ verb: 'attack', hero, monster });
  for (const item of items) {
    if (item.kind !== 'spell') continue;
    for (const monster of monsters.keys()) consider({ verb: 'cast', hero, item, monster });
  }
  proposeUses(hero, items, consider);
  consider({ verb: 'flee' });
}

function proposeMapMoves(state: State, consider: Consider): void {
  for (const direction of DIRECTIONS) consider({ verb: 'move', direction });
  for (const hero of state.heroes.keys()) {
    const items = distinct(state.heroes[hero]!.inventory.bags);
    if (state.block === state.setup.map.market) {
      for (const item of state.setup.catalogue.stock) {
        if (canAfford(state.heroes[hero]!, item)) consider({ verb: 'buy', hero, item });
      }
      for (const item of items) consider({ verb: 'sell', hero, item });
    }
    proposeUses(hero, items, consider);
  }
}

/** Lists each legal move once, in the order that the manual gives. */
export function legalMoves(state: State): Move[] {
  if (findEnd(state)) return [];
  const moves: Move[] = [];
  const consider: Consider = (move) => {
    if (isLegal(state, move)) moves.push(move);
  };
  if (state.battle) proposeBattleMoves(state, state.battle, consider);
  else proposeMapMoves(state, consider);
  return moves;
}
