import { sumBy } from '../../../core/lists.ts';
import type { Random } from '../../../core/random.ts';
import type { Narrator } from '../../../turns/contract.ts';
import type { Gear, Item } from '../content/items.ts';
import type { Hero } from './hero.ts';
import type { Monster } from './monster.ts';
import type { Setup } from './setup.ts';

export const BATTLE_ENDS = ['victory', 'defeat', 'flight', 'stalemate'] as const;
export type BattleEnd = (typeof BATTLE_ENDS)[number];

export interface Battle {
  /** When the battle began. */
  readonly partyLevel: number;
  /** The dead stay in the list. */
  readonly monsters: readonly Monster[];
  round: number;
  /** The index of the hero whose turn it is. */
  actor: number;
}

export interface PastBattle {
  readonly partyLevel: number;
  readonly rounds: number;
  readonly end: BattleEnd;
}

export interface State {
  readonly setup: Setup;
  readonly random: Random;
  readonly narrate: Narrator | undefined;
  readonly heroes: readonly Hero[];
  readonly pastBattles: PastBattle[];
  readonly purchases: Item[];
  block: number;
  battle: Battle | undefined;
  steps: number;
  /** The item that the party goes without, while that item's strength is measured. */
  withheld: Item | undefined;
  // A bot can be seated at any step, so the two things that it must recall are kept here.
  /** The party's level when it last left the Market, or 0. */
  shoppedAtLevel: number;
  /** What the last command sent from a slot to a bag. */
  displaced: { readonly hero: number; readonly item: Gear } | undefined;
}

/** Whether a hero stands, or a monster lives. */
export const isUp = ({ hp }: Hero | Monster): boolean => hp > 0;

export function countBattles({ pastBattles }: State, end: BattleEnd): number {
  let count = 0;
  for (const battle of pastBattles) if (battle.end === end) count++;
  return count;
}

export const countRounds = ({ pastBattles }: State): number => sumBy(pastBattles, ({ rounds }) => rounds);
