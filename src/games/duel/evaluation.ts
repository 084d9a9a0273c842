import { blowOf } from './combat.ts';
import type { Monster } from './monster.ts';
import { each } from './slots.ts';
import type { State } from './state.ts';
import type { Team } from './team.ts';

const fielded = ({ monsters, field }: Team): Monster[] => each(field).map((slot) => monsters[slot]!);
const living = ({ monsters }: Team): Monster[] => monsters.filter(({ hp }) => hp > 0);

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

/** About how many turns a seat needs to win by attacks alone. A turn cap that comes first cuts it short. */
function turnsToWin({ teams, rules, turns }: State, seat: number): number {
  const attackers = living(teams[seat]!);
  let needed = 0;
  for (const defender of living(teams[1 - seat]!)) {
    const damage = attackers.reduce((sum, attacker) => sum + blowOf(attacker, defender, rules).damage, 0);
    needed += Math.ceil((defender.hp * attackers.length) / damage);
  }
  return Math.min(needed, Math.ceil((rules.turn_cap - turns) / 2) + 1);
}

/**
 * A race to the last monster. The evaluation will not do for a search: it is blind to monsters in hand, and a kill
 * that empties the enemy's field brings it down to 0.
 */
export function prospect(state: State, seat: number): number {
  if (state.phase !== 'battle') return 0.5;
  const own = turnsToWin(state, seat) ** 2;
  const enemy = turnsToWin(state, 1 - seat) ** 2;
  return enemy / (own + enemy);
}
