import type { Random } from '../../../core/random.ts';
import type { Narrator } from '../../../turns/contract.ts';
import type { Catalogue } from '../content/catalogue.ts';
import type { Gear, Item } from '../content/items.ts';
import type { QuestMap } from '../content/map.ts';
import type { QuestRules } from '../rules.ts';
import type { BattleEnd } from '../vocabulary.ts';
import type { Hero, Recruit } from './hero.ts';
import type { Monster } from './monster.ts';

/** What every run of a scenario or variant shares. */
export interface Setup {
  readonly rules: QuestRules;
  readonly map: QuestMap;
  readonly catalogue: Catalogue;
  readonly party: readonly Recruit[];
}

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

/** The whole state of one run. */
export interface Run extends Omit<Setup, 'party'> {
  readonly random: Random;
  readonly narrate: Narrator | undefined;
  readonly heroes: readonly Hero[];
  readonly pastBattles: PastBattle[];
  readonly purchases: Item[];
  block: number;
  battle: Battle | undefined;
  steps: number;
  // The greedy bot can be seated at any step, so the two things that it must recall are kept here.
  /** The party's level when it last left the Market, or 0. */
  shoppedAtLevel: number;
  /** What the last command sent from a slot to a bag. */
  displaced: { readonly hero: number; readonly item: Gear } | undefined;
}

/** Whether a hero stands, or a monster lives. */
export const isUp = ({ hp }: Hero | Monster): boolean => hp > 0;

export function countBattles({ pastBattles }: Run, end: BattleEnd): number {
  let count = 0;
  for (const battle of pastBattles) if (battle.end === end) count++;
  return count;
}

export const countRounds = ({ pastBattles }: Run): number =>
  pastBattles.reduce((sum, { rounds }) => sum + rounds, 0);

/** A silent copy that rolls other dice. */
export function copyRun(run: Run, random: Random): Run {
  const { battle } = run;
  return {
    ...run,
    random,
    narrate: undefined,
    heroes: run.heroes.map((hero) => ({ ...hero })),
    pastBattles: run.pastBattles.slice(),
    purchases: run.purchases.slice(),
    battle: battle && { ...battle, monsters: battle.monsters.map((monster) => ({ ...monster })) },
  };
}
