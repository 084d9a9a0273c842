import type { Random } from '../../../core/random.ts';
import type { State } from './state.ts';

/** Nothing is hidden from the one seat but the dice. */
export function guess(state: State, _seat: number, random: Random): State {
  const { battle } = state;
  return {
    ...state,
    random,
    narrate: undefined,
    heroes: state.heroes.map((hero) => ({ ...hero })),
    pastBattles: state.pastBattles.slice(),
    purchases: state.purchases.slice(),
    battle: battle && { ...battle, monsters: battle.monsters.map((monster) => ({ ...monster })) },
  };
}

export const cards = (): string[] => [];
