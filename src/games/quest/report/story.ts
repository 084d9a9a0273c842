import { capitalised, counted, listed, toTitle } from '../../../core/wording.ts';
import { isTwoHanded, type Gear, type Item, type Potion, type Slot, type Spell } from '../content/items.ts';
import type { QuestMap } from '../content/map.ts';
import { heroName, type Hero } from '../engine/hero.ts';
import { effectiveStat, LOWERED_BY, monsterName, type Monster } from '../engine/monster.ts';
import { isUp, type Battle, type BattleEnd, type State } from '../engine/state.ts';

const formatStats = ({ hp, maxHp, mp, maxMp, str, dex, agi }: Hero): string =>
  `HP ${hp}/${maxHp}, MP ${mp}/${maxMp}, STR ${str}, DEX ${dex}, AGI ${agi}`;

export const tellStart = (hero: Hero, map: QuestMap): string =>
  `${heroName(hero)} sets out in ${map.name}: ${formatStats(hero)}.`;

export const tellEntry = (map: QuestMap, block: number): string =>
  `The party enters ${block === map.market ? 'the Market at ' : ''}${map.label(block)}.`;

export const tellPurchase = (hero: Hero, { id, price }: Item): string =>
  `  ${heroName(hero)} buys ${id} for ${price} and has ${hero.money} money.`;

export const tellSale = (hero: Hero, { id }: Item, price: number): string =>
  `  ${heroName(hero)} sells ${id} for ${price} and has ${hero.money} money.`;

export function tellEquipment(hero: Hero, gear: Gear, slot: Slot, displaced: readonly Gear[]): string {
  const ids = displaced.map(({ id }) => id);
  const where = isTwoHanded(gear) ? 'both slots' : `slot ${slot + 1}`;
  const swap = ids.length > 0 ? `, in place of ${listed(ids, 'and')}` : '';
  return `  ${heroName(hero)} equips ${gear.id} in ${where}${swap}.`;
}

export const tellDrink = (hero: Hero, { id, raises }: Potion, before: number): string =>
  `  ${heroName(hero)} drinks ${id}: ${raises.toUpperCase()} goes from ${before} to ${hero[raises]}.`;

export const tellBattle = (number: number, monsters: readonly Monster[]): string =>
  `\nBattle ${number}, against ${counted(monsters.length, 'monster')}:`;

export function tellMonster(monster: Monster): string {
  const { kind, level, hp, maxHp, damage, defence, agility } = monster;
  const stats = `HP ${hp}/${maxHp}, damage ${damage}, defence ${defence}, agility ${agility}`;
  return `  ${monsterName(monster)}, a level ${level} ${toTitle(kind)}: ${stats}.`;
}

export function tellRound({ heroes }: State, { round, monsters }: Battle): string {
  const party = heroes.filter(isUp).map((hero) => `${heroName(hero)} (${hero.hp} HP, ${hero.mp} MP)`);
  const foes = monsters.filter(isUp).map((monster) => `${monsterName(monster)} (${monster.hp} HP)`);
  return `Round ${round}: ${party.join(', ')} against ${foes.join(', ')}.`;
}

/** An attack that was not dodged. */
interface Hit {
  readonly raw: number;
  readonly defence: number;
}

const formatHit = (hit: Hit | undefined, { hp }: Hero | Monster): string =>
  hit
    ? `${Math.max(0, hit.raw - hit.defence)} damage (${hit.raw} - ${hit.defence}), ${hp} HP left`
    : 'dodged';

export function tellHeroAttack(hero: Hero, spell: Spell | undefined, monster: Monster, hit?: Hit): string {
  const action = spell ? `casts ${spell.id} on` : 'attacks';
  return `  ${heroName(hero)} ${action} ${monsterName(monster)}: ${formatHit(hit, monster)}.`;
}

export const tellMonsterAttack = (monster: Monster, hero: Hero, hit?: Hit): string =>
  `  ${monsterName(monster)} attacks ${heroName(hero)}: ${formatHit(hit, hero)}.`;

export function tellDebuff(monster: Monster, { element }: Spell, lastRound: number): string {
  const stat = LOWERED_BY[element];
  return `  Its ${stat} is ${effectiveStat(monster, stat)} until the end of round ${lastRound}.`;
}

export const tellKill = (hero: Hero, monster: Monster, xp: number): string =>
  `  ${monsterName(monster)} dies, and ${heroName(hero)} gains ${xp} XP.`;

export const tellFall = (hero: Hero): string => `  ${heroName(hero)} falls.`;

export const tellLevel = (hero: Hero): string =>
  `  ${heroName(hero)} rises to level ${hero.level}: ${formatStats(hero)}.`;

export const tellBattleEnd = (end: BattleEnd, rounds: number): string =>
  `${capitalised(end)} after ${counted(rounds, 'round')}.`;

export const tellReward = (hero: Hero, xp: number, money: number): string =>
  `  ${heroName(hero)} gains ${xp} XP and ${money} money.`;

export const tellLoss = (hero: Hero, loss: number): string =>
  `  ${heroName(hero)} loses ${loss} money and has ${hero.money}.`;

export const tellRevival = (hero: Hero): string =>
  `  ${heroName(hero)} revives with ${hero.hp} HP and ${hero.mp} MP.`;
