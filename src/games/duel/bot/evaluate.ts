import { sumBy } from '../../../core/lists.ts';
import type { Lookahead } from '../../../turns/contract.ts';
import type { Monster } from '../content/monsters.ts';
import { previewHit } from '../engine/combat.ts';
import type { State } from '../engine/state.ts';
import type { Team } from '../engine/team.ts';

/** Of both seats. Longer lines play no better. */
const TURNS_AHEAD = 6;

const listLiving = ({ monsters }: Team): Monster[] => monsters.filter(({ hp }) => hp > 0);

/** About how many turns a seat needs to win by attacks alone. A turn cap that comes first cuts it short. */
function estimateTurnsToWin({ setup: { rules }, teams, turns }: State, seat: number): number {
  const attackers = listLiving(teams[seat]!);
  let needed = 0;
  for (const defender of listLiving(teams[1 - seat]!)) {
    const damage = sumBy(attackers, (attacker) => previewHit(attacker, defender, rules).damage);
    needed += Math.ceil((defender.hp * attackers.length) / damage);
  }
  return Math.min(needed, Math.ceil((rules.turn_cap - turns) / 2) + 1);
}

/**
 * A race to the last monster. The evaluation will not do for a search: it is blind to monsters in hand, and a kill
 * that empties the enemy's field brings it down to 0.
 */
export function evaluate(state: State, seat: number): number {
  if (state.phase !== 'battle') return 0.5;
  const own = estimateTurnsToWin(state, seat) ** 2;
  const enemy = estimateTurnsToWin(state, 1 - seat) ** 2;
  return enemy / (own + enemy);
}

export const lookahead = (start: State): Lookahead<State> => ({
  isFarEnough: ({ turns }) => turns >= start.turns + TURNS_AHEAD,
  patience: 1,
});
