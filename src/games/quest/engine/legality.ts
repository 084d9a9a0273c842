import { counted } from '../../../core/wording.ts';
import { isOnSale, type Gear, type Item, type ItemKind, type Spell } from '../content/items.ts';
import type { Direction } from '../vocabulary.ts';
import { heroName, type Hero } from './hero.ts';
import { bagSize, type Slot } from './inventory.ts';
import { debuffOf, monsterName, type Monster } from './monster.ts';
import type { Move } from './move.ts';
import { isUp, type Run } from './state.ts';

/** Why a move is illegal, or undefined if it is legal. Bots ask often and never read, so the words come on demand. */
export type Objection = (() => string) | undefined;

function toWalking({ map, block }: Run, direction: Direction): Objection {
  const next = map.neighbour(block, direction);
  if (next === undefined) return () => `${direction} from ${map.label(block)} is off the map`;
  return map.isAccessible(next) ? undefined : () => `${map.label(next)} is a Nonaccessible block`;
}

function toTrading({ map, block }: Run): Objection {
  if (block === map.market) return undefined;
  return () => `the party is on ${map.label(block)}, and the Market is at ${map.label(map.market)}`;
}

function toStowing({ rules }: Run, hero: Hero, kind: ItemKind, added: number): Objection {
  const size = bagSize(kind, rules);
  if (hero.inventory.count(kind) + added <= size) return undefined;
  return () => `${heroName(hero)}'s bag would overflow: it holds at most ${counted(size, kind)}`;
}

/** A quick test that rules out most of the Market's stock, before any move is built. */
export const isWithinReach = (hero: Hero, { level, price }: Item): boolean =>
  hero.level >= level && hero.money >= price;

function toPaying(hero: Hero, item: Item): Objection {
  const { id, level, price } = item;
  if (!isOnSale(item)) return () => `${id} is not on sale`;
  if (isWithinReach(hero, item)) return undefined;
  return hero.level < level
    ? () => `${id} needs level ${level}, and ${heroName(hero)} is level ${hero.level}`
    : () => `${id} costs ${price}, and ${heroName(hero)} has ${hero.money}`;
}

function toUsing(hero: Hero, item: Item): Objection {
  if (hero.inventory.carries(item)) return undefined;
  const isEquipped = hero.inventory.slots.some((gear) => gear === item);
  return () =>
    `${heroName(hero)} has no ${item.id} in a bag${isEquipped ? '; what is equipped is in none' : ''}`;
}

function toDisplacing(run: Run, hero: Hero, gear: Gear, slot: Slot): Objection {
  let weapons = gear.kind === 'weapon' ? -1 : 0;
  let armours = gear.kind === 'armour' ? -1 : 0;
  for (const { kind } of hero.inventory.displacedBy(gear, slot)) {
    if (kind === 'weapon') weapons++;
    else armours++;
  }
  return toStowing(run, hero, 'weapon', weapons) ?? toStowing(run, hero, 'armour', armours);
}

const toTargeting = (monster: Monster): Objection =>
  isUp(monster) ? undefined : () => `${monsterName(monster)} is dead`;

function toCasting(hero: Hero, { id, mana, element }: Spell, monster: Monster): Objection {
  if (hero.mp < mana) return () => `${id} takes ${mana} MP, and ${heroName(hero)} has ${hero.mp}`;
  const running = debuffOf(monster, element);
  if (!running) return undefined;
  return () =>
    `${monsterName(monster)} is under the ${element} spell ${running.spell.id} ` +
    `until the end of round ${running.lastRound}`;
}

/** Judges a move of the present phase. The parser, the list of moves and the bot all ask here. */
export function objectionTo(run: Run, move: Move): Objection {
  if (move.verb === 'flee') return undefined;
  if (move.verb === 'move') return toWalking(run, move.direction);
  const hero = run.heroes[move.hero]!;
  switch (move.verb) {
    case 'buy':
      return toTrading(run) ?? toPaying(hero, move.item) ?? toStowing(run, hero, move.item.kind, 1);
    case 'sell':
      return toTrading(run) ?? toUsing(hero, move.item);
    case 'drink':
      return toUsing(hero, move.item);
    case 'equip':
      return toUsing(hero, move.item) ?? toDisplacing(run, hero, move.item, move.slot);
    case 'attack':
      return toTargeting(run.battle!.monsters[move.monster]!);
    case 'cast': {
      const monster = run.battle!.monsters[move.monster]!;
      return toUsing(hero, move.item) ?? toTargeting(monster) ?? toCasting(hero, move.item, monster);
    }
  }
}

export const isLegal = (run: Run, move: Move): boolean => objectionTo(run, move) === undefined;
