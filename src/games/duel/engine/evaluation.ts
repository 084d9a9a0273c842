import type { Monster } from '../content/monsters.ts';
import { each } from './slots.ts';
import type { State } from './state.ts';
import type { Team } from './team.ts';

const fielded = ({ monsters, field }: Team): Monster[] => each(field).map((slot) => monsters[slot]!);

/** The HP that each monster on the field would keep after a plain attack by each enemy there, summed. */
export function standing({ teams }: State, seat: number): number {
  let total = 0;
  for (const enemy of fielded(teams[1 - seat]!))
    for (const { hp, def } of fielded(teams[seat]!)) total += Math.max(0, hp - Math.max(0, enemy.atk - def));
  return total;
}

/** The original game's measure of who is ahead. */
export const evaluation = (state: State, seat: number): number =>
  standing(state, seat) - standing(state, 1 - seat);
