import type { Random } from '../../../core/random.ts';
import { copyHero } from './hero.ts';
import { copyMonster } from './monster.ts';
import type { Battle, State } from './state.ts';

const copyBattle = ({ partyLevel, monsters, round, actor }: Battle): Battle => ({
  partyLevel,
  monsters: monsters.map(copyMonster),
  round,
  actor,
});

/** Nothing is hidden from the one seat but the dice. */
export const guess = (state: State, _seat: number, random: Random): State => ({
  setup: state.setup,
  random,
  narrate: undefined,
  heroes: state.heroes.map((hero) => copyHero(hero)),
  pastBattles: state.pastBattles.slice(),
  purchases: state.purchases.slice(),
  block: state.block,
  battle: state.battle && copyBattle(state.battle),
  steps: state.steps,
  withheld: state.withheld,
  shoppedAtLevel: state.shoppedAtLevel,
  displaced: state.displaced,
});

export const cards = (): string[] => [];
