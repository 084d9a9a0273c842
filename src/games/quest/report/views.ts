import { isTwoHanded, type ItemKind } from '../content/items.ts';
import type { Hero } from '../engine/hero.ts';
import { effective, monsterName, type Monster } from '../engine/monster.ts';
import { isWon } from '../engine/outcome.ts';
import { countBattles, countRounds, type Battle, type State } from '../engine/state.ts';

type Totals = Record<'steps' | 'rounds' | 'victories' | 'defeats' | 'flights' | 'stalemates', number>;

export const totalsOf = (state: State): Totals => ({
  steps: state.steps,
  rounds: countRounds(state),
  victories: countBattles(state, 'victory'),
  defeats: countBattles(state, 'defeat'),
  flights: countBattles(state, 'flight'),
  stalemates: countBattles(state, 'stalemate'),
});

/** A two-handed weapon shows in both. */
export function slotIds({ inventory: { slots } }: Hero): (string | null)[] {
  return slots.map((gear) => (isTwoHanded(slots[0]) ? slots[0] : gear)?.id ?? null);
}

function heroDetails(hero: Hero): object {
  const { inventory, ...stats } = hero;
  const bag = (kind: ItemKind): string[] =>
    inventory.bags.filter((item) => item.kind === kind).map(({ id }) => id);
  return {
    ...stats,
    slots: slotIds(hero),
    bags: { weapons: bag('weapon'), armours: bag('armour'), potions: bag('potion'), spells: bag('spell') },
  };
}

const monsterDetails = (monster: Monster, round: number): object => ({
  ...monster,
  name: monsterName(monster),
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

export function details(state: State): object {
  const { block, heroes, battle, pastBattles } = state;
  const { map } = state.setup;
  const placeOf = (at: number): object => ({ row: map.rowOf(at), col: map.colOf(at) });
  return {
    won: isWon(state),
    ...totalsOf(state),
    map: { name: map.name, rows: [...map.rows], market: placeOf(map.market) },
    block: placeOf(block),
    heroes: heroes.map(heroDetails),
    battle: battle ? battleDetails(battle) : null,
    battles: pastBattles.map((past) => ({ ...past })),
  };
}

/** The one seat sees everything. */
export const view = details;
