import type { Random } from '../../../core/random.ts';
import { copyOfHero } from './hero.ts';
import { copyOfMonster } from './monster.ts';
import type { Battle, State } from './state.ts';

const copyOfBattle = ({ partyLevel, monsters, round, actor }: Battle): Battle => ({
  partyLevel,
  monsters: monsters.map(copyOfMonster),
  round,
  actor,
});

/** Nothing is hidden from the one seat but the dice. */
export const guess = (state: State, _seat: number, random: Random): State => ({
  setup: state.setup,
  random,
  narrate: undefined,
  heroes: state.heroes.map((hero) => copyOfHero(hero)),
  pastBattles: state.pastBattles.slice(),
  purchases: state.purchases.slice(),
  block: state.block,
  battle: state.battle && copyOfBattle(state.battle),
  steps: state.steps,
  withheld: state.withheld,
  shoppedAtLevel: state.shoppedAtLevel,
  displaced: state.displaced,
});

export const cards = (): string[] => [];
