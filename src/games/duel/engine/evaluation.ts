import type { Monster } from '../content/monsters.ts';
import { listSlots } from './slots.ts';
import type { State } from './state.ts';
import type { Team } from './team.ts';

const listFielded = ({ monsters, field }: Team): Monster[] => listSlots(field).map((slot) => monsters[slot]!);

/** The HP that each monster on the field would keep after a plain attack by each enemy there, summed. */
export function sumSurvivingHp({ teams }: State, seat: number): number {
  let total = 0;
  for (const enemy of listFielded(teams[1 - seat]!))
    for (const { hp, def } of listFielded(teams[seat]!))
      total += Math.max(0, hp - Math.max(0, enemy.atk - def));
  return total;
}

/** The original game's measure of who is ahead. */
export const evaluation = (state: State, seat: number): number =>
  sumSurvivingHp(state, seat) - sumSurvivingHp(state, 1 - seat);
