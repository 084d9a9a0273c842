import { capitalised, counted, listed, toTitle } from '../../core/wording.ts';
import { formatTable, type Sheet } from '../../reports/table.ts';
import {
  isTwoHanded,
  type Gear,
  type Item,
  type ItemKind,
  type Potion,
  type Slot,
  type Spell,
} from './content/items.ts';
import type { QuestMap } from './content/map.ts';
import {
  effectiveStat,
  heroName,
  LOWERED_BY,
  monsterName,
  type Hero,
  type Monster,
} from './engine/fighters.ts';
import {
  countBattles,
  countRounds,
  findEnd,
  hasTooManyDefeats,
  isUp,
  isWon,
  type Battle,
  type BattleEnd,
  type State,
} from './engine/state.ts';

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
interface LandedHit {
  readonly raw: number;
  readonly defence: number;
}

const formatHit = (hit: LandedHit | undefined, { hp }: Hero | Monster): string =>
  hit
    ? `${Math.max(0, hit.raw - hit.defence)} damage (${hit.raw} - ${hit.defence}), ${hp} HP left`
    : 'dodged';

export function tellHeroAttack(
  hero: Hero,
  spell: Spell | undefined,
  monster: Monster,
  hit?: LandedHit,
): string {
  const action = spell ? `casts ${spell.id} on` : 'attacks';
  return `  ${heroName(hero)} ${action} ${monsterName(monster)}: ${formatHit(hit, monster)}.`;
}

export const tellMonsterAttack = (monster: Monster, hero: Hero, hit?: LandedHit): string =>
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

type RunTotals = Record<'steps' | 'rounds' | 'victories' | 'defeats' | 'flights' | 'stalemates', number>;

const countTotals = (state: State): RunTotals => ({
  steps: state.steps,
  rounds: countRounds(state),
  victories: countBattles(state, 'victory'),
  defeats: countBattles(state, 'defeat'),
  flights: countBattles(state, 'flight'),
  stalemates: countBattles(state, 'stalemate'),
});

/** The ids in a hero's two slots. A two-handed weapon shows in both. */
function listSlotIds({ inventory: { slots } }: Hero): (string | null)[] {
  return slots.map((gear) => (isTwoHanded(slots[0]) ? slots[0] : gear)?.id ?? null);
}

function viewHero(hero: Hero): object {
  const { inventory, ...stats } = hero;
  const bag = (kind: ItemKind): string[] =>
    inventory.bags.filter((item) => item.kind === kind).map(({ id }) => id);
  return {
    ...stats,
    slots: listSlotIds(hero),
    bags: { weapons: bag('weapon'), armours: bag('armour'), potions: bag('potion'), spells: bag('spell') },
  };
}

const viewMonster = (monster: Monster, round: number): object => ({
  ...monster,
  name: monsterName(monster),
  effective: {
    damage: effectiveStat(monster, 'damage'),
    defence: effectiveStat(monster, 'defence'),
    agility: effectiveStat(monster, 'agility'),
  },
  debuffs: monster.debuffs.map(({ spell, lastRound }) => ({
    spell: spell.id,
    element: spell.element,
    points: spell.debuff,
    timer: lastRound - round + 1,
  })),
});

const viewBattle = ({ round, actor, monsters }: Battle): object => ({
  round,
  hero: actor + 1,
  monsters: monsters.map((monster) => viewMonster(monster, round)),
});

export function details(state: State): object {
  const { block, heroes, battle, pastBattles } = state;
  const { map } = state.setup;
  const viewBlock = (at: number): object => ({ row: map.toRow(at), col: map.toColumn(at) });
  return {
    won: isWon(state),
    ...countTotals(state),
    map: { name: map.name, rows: [...map.rows], market: viewBlock(map.market) },
    block: viewBlock(block),
    heroes: heroes.map(viewHero),
    battle: battle ? viewBattle(battle) : null,
    battles: pastBattles.map((past) => ({ ...past })),
  };
}

/** The one seat sees everything. */
export const view = details;

/** A row a hero, each with the totals of the whole run, so that the sheets of many runs can be stacked. */
export function sheet(state: State): Sheet {
  const totals = countTotals(state);
  const runCells = [findEnd(state) ?? 'script_end', Number(isWon(state)), ...Object.values(totals)];
  return {
    header: ['hero', 'class', 'level', 'xp', 'money', 'kills', 'end', 'won', ...Object.keys(totals)],
    rows: state.heroes.map((hero) => [
      hero.number,
      hero.class,
      hero.level,
      hero.xp,
      hero.money,
      hero.kills,
      ...runCells,
    ]),
  };
}

const formatParty = (heroes: readonly Hero[]): string =>
  formatTable({
    header: ['hero', 'level', 'XP', 'money', 'kills', 'HP', 'MP', 'STR', 'DEX', 'AGI', 'slot 1', 'slot 2'],
    rows: heroes.map((hero) => {
      const { level, xp, money, kills, hp, maxHp, mp, maxMp, str, dex, agi } = hero;
      const pools = [`${hp}/${maxHp}`, `${mp}/${maxMp}`];
      return [heroName(hero), level, xp, money, kills, ...pools, str, dex, agi, ...listSlotIds(hero)];
    }),
  });

function describeTotals(state: State): string {
  const { steps, rounds, victories, defeats, flights, stalemates } = countTotals(state);
  const battles = [
    counted(victories, 'victory', 'victories'),
    counted(defeats, 'defeat') +
      (hasTooManyDefeats(state) ? ` (${state.setup.rules.allowed_defeats} allowed)` : ''),
    counted(flights, 'flight'),
    counted(stalemates, 'stalemate'),
  ];
  return `${counted(steps, 'step')} and ${counted(rounds, 'round')}: ${battles.join(', ')}.`;
}

function describePlace({ setup: { map }, block, battle, heroes }: State): string[] {
  const place = `The party is on ${map.label(block)}`;
  if (!battle) return [`${place}.`];
  return [
    `${place}, in round ${battle.round} of a battle, and ${heroName(heroes[battle.actor]!)} is to act against:`,
    ...battle.monsters.filter(isUp).map(tellMonster),
  ];
}

export const summary = (state: State): string =>
  [formatParty(state.heroes), ...describePlace(state), describeTotals(state)].join('\n');
