import type { Outcome } from '../../../turns/contract.ts';
import { countBattles, type State } from './state.ts';

export const ENDS = ['goal', 'step_cap'] as const;
export const CAPS = ['step_cap'];

/** Undefined while the run goes on. */
export function findEnd({
  setup: { rules },
  battle,
  heroes,
  steps,
}: State): (typeof ENDS)[number] | undefined {
  if (!battle && heroes.every(({ level }) => level >= rules.goal_level)) return 'goal';
  return steps >= rules.step_cap ? 'step_cap' : undefined;
}

export const hasTooManyDefeats = (state: State): boolean =>
  countBattles(state, 'defeat') > state.setup.rules.allowed_defeats;

export const isWon = (state: State): boolean => findEnd(state) === 'goal' && !hasTooManyDefeats(state);

export function outcome(state: State): Outcome | undefined {
  const end = findEnd(state);
  return end && { end, results: [isWon(state) ? 'win' : 'loss'] };
}
