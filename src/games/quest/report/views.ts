import { isTwoHanded, type ItemKind } from '../content/items.ts';
import type { Hero } from '../engine/hero.ts';
import { effectiveStat, monsterName, type Monster } from '../engine/monster.ts';
import { isWon } from '../engine/outcome.ts';
import { countBattles, countRounds, type Battle, type State } from '../engine/state.ts';

type RunTotals = Record<'steps' | 'rounds' | 'victories' | 'defeats' | 'flights' | 'stalemates', number>;

export const countTotals = (state: State): RunTotals => ({
  steps: state.steps,
  rounds: countRounds(state),
  victories: countBattles(state, 'victory'),
  defeats: countBattles(state, 'defeat'),
  flights: countBattles(state, 'flight'),
  stalemates: countBattles(state, 'stalemate'),
});

/** A two-handed weapon shows in both. */
export function listSlotIds({ inventory: { slots } }: Hero): (string | null)[] {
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
