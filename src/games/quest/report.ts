import { counted } from '../../core/wording.ts';
import type { Sheet } from '../../reports/sheet.ts';
import { formatTable } from '../../reports/table.ts';
import { isTwoHanded, type ItemKind } from './content/items.ts';
import { heroName, type Hero } from './engine/hero.ts';
import { describeMonster, effective, monsterName, type Monster } from './engine/monster.ts';
import { endOf, hasTooManyDefeats, isWon } from './engine/run.ts';
import { countBattles, countRounds, isUp, type Battle, type Run } from './engine/state.ts';

type Totals = Record<'steps' | 'rounds' | 'victories' | 'defeats' | 'flights' | 'stalemates', number>;

const totalsOf = (run: Run): Totals => ({
  steps: run.steps,
  rounds: countRounds(run),
  victories: countBattles(run, 'victory'),
  defeats: countBattles(run, 'defeat'),
  flights: countBattles(run, 'flight'),
  stalemates: countBattles(run, 'stalemate'),
});

/** A two-handed weapon shows in both. */
function slotIds({ inventory: { slots } }: Hero): (string | null)[] {
  return slots.map((gear) => (isTwoHanded(slots[0]) ? slots[0] : gear)?.id ?? null);
}

function heroDetails(hero: Hero): object {
  const { inventory, ...figures } = hero;
  const bag = (kind: ItemKind): string[] =>
    inventory.bags.filter((item) => item.kind === kind).map(({ id }) => id);
  return {
    ...figures,
    slots: slotIds(hero),
    bags: { weapons: bag('weapon'), armours: bag('armour'), potions: bag('potion'), spells: bag('spell') },
  };
}

const monsterDetails = (monster: Monster, round: number): object => ({
  name: monsterName(monster),
  ...monster,
  effective: {
    damage: effective(monster, 'damage'),
    defence: effective(monster, 'defence'),
    agility: effective(monster, 'agility'),
  },
  debuffs: monster.debuffs.map(({ spell, lastRound }) => ({
    spell: spell.id,
    element: spell.element,
    points: spell.debuff,
    timer: lastRound - round + 1,
  })),
});

const battleDetails = ({ round, actor, monsters }: Battle): object => ({
  round,
  hero: actor + 1,
  monsters: monsters.map((monster) => monsterDetails(monster, round)),
});

export function detailsOf(run: Run): object {
  const { map, block, heroes, battle, pastBattles } = run;
  const placeOf = (at: number): object => ({ row: map.rowOf(at), col: map.colOf(at) });
  return {
    won: isWon(run),
    ...totalsOf(run),
    map: { name: map.name, rows: [...map.rows], market: placeOf(map.market) },
    block: placeOf(block),
    heroes: heroes.map(heroDetails),
    battle: battle ? battleDetails(battle) : null,
    battles: pastBattles.map((past) => ({ ...past })),
  };
}

/** A row a hero, each with the figures of the whole run, so that the sheets of many runs can be stacked. */
export function sheetOf(run: Run): Sheet {
  const totals = totalsOf(run);
  const runCells = [endOf(run) ?? 'script_end', Number(isWon(run)), ...Object.values(totals)];
  return {
    header: ['hero', 'class', 'level', 'xp', 'money', 'kills', 'end', 'won', ...Object.keys(totals)],
    rows: run.heroes.map((hero) => [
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

const partyTable = (heroes: readonly Hero[]): string =>
  formatTable({
    header: ['hero', 'level', 'XP', 'money', 'kills', 'HP', 'MP', 'STR', 'DEX', 'AGI', 'slot 1', 'slot 2'],
    rows: heroes.map((hero) => {
      const { level, xp, money, kills, hp, maxHp, mp, maxMp, str, dex, agi } = hero;
      const pools = [`${hp}/${maxHp}`, `${mp}/${maxMp}`];
      return [heroName(hero), level, xp, money, kills, ...pools, str, dex, agi, ...slotIds(hero)];
    }),
  });

function describeTotals(run: Run): string {
  const { steps, rounds, victories, defeats, flights, stalemates } = totalsOf(run);
  const battles = [
    counted(victories, 'victory', 'victories'),
    counted(defeats, 'defeat') + (hasTooManyDefeats(run) ? ` (${run.rules.allowed_defeats} allowed)` : ''),
    counted(flights, 'flight'),
    counted(stalemates, 'stalemate'),
  ];
  return `${counted(steps, 'step')} and ${counted(rounds, 'round')}: ${battles.join(', ')}.`;
}

function describePlace({ map, block, battle, heroes }: Run): string[] {
  const place = `The party is on ${map.label(block)}`;
  if (!battle) return [`${place}.`];
  return [
    `${place}, in round ${battle.round} of a battle, and ${heroName(heroes[battle.actor]!)} is to act against:`,
    ...battle.monsters.filter(isUp).map((monster) => `  ${describeMonster(monster)}`),
  ];
}

export const summaryOf = (run: Run): string =>
  [partyTable(run.heroes), ...describePlace(run), describeTotals(run)].join('\n');
