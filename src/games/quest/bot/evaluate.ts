import type { Lookahead } from '../../../turns/contract.ts';
import { xpToLeave } from '../engine/fighters.ts';
import { hasTooManyDefeats, type State } from '../engine/state.ts';

/** About how often a healthy party with enough steps wins from the start. */
const FRESH_CHANCE = 0.7;
/** With no more steps left than this, a run can be lost by dawdling, and so every command counts. */
const FEW_STEPS = 200;
/** The steps that `search` looks ahead: enough to see a defeat while there is time to flee. */
const STEPS_AHEAD = 12;
/** The patience is high, since a flight leads only in the few guesses in which the battle would be lost. */
const PATIENCE = 8;

/** A fresh party's chance, less for lost HP and spent steps, and more for each XP on the way to the goal. */
export function evaluate(state: State): number {
  // Any worth above a loss would have a search put off the end until the step cap.
  if (hasTooManyDefeats(state)) return 0;
  const { heroes, steps } = state;
  const { rules } = state.setup;
  const goalXp = xpToLeave(Math.max(1, rules.goal_level - 1), rules);
  let progress = 0;
  let health = 0;
  for (const { xp, hp, maxHp } of heroes) {
    progress += Math.min(1, xp / goalXp) / heroes.length;
    health += Math.min(1, hp / maxHp) / heroes.length;
  }
  const timeLeft = 1 - steps / rules.step_cap;
  const chance = FRESH_CHANCE * Math.sqrt(health * timeLeft);
  return Math.min(1, chance + (1 - FRESH_CHANCE) * progress);
}

/** While steps are plentiful only a defeat can lose the run, so nothing beyond the present battle is looked at. */
export function lookahead(start: State): Lookahead<State> | undefined {
  if (start.setup.rules.step_cap - start.steps <= FEW_STEPS) return undefined;
  return {
    isFarEnough: ({ battle, steps }) => !battle || steps >= start.steps + STEPS_AHEAD,
    patience: PATIENCE,
  };
}
