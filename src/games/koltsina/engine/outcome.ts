import type { Outcome, SeatResult } from '../../../turns/contract.ts';
import { findSoleLeader } from './scoring.ts';
import { findSide } from './setup.ts';
import type { State } from './state.ts';

export const ENDS = ['rounds', 'target_score', 'round_cap'] as const;

/** Why no round follows the one that has just been scored, if none does. */
export function findEnd({ setup, round, totals }: State): (typeof ENDS)[number] | undefined {
  const { rounds, target_score, round_cap } = setup.rules;
  const leader = findSoleLeader(totals);
  if (target_score === 0 && round.number >= rounds) return 'rounds';
  if (target_score > 0 && leader !== undefined && totals[leader]! >= target_score) return 'target_score';
  return round.number >= round_cap ? 'round_cap' : undefined;
}

export function outcome(state: State): Outcome | undefined {
  const { setup, totals, over } = state;
  if (!over) return undefined;
  const scores = setup.seats.map((_, seat) => totals[findSide(setup, seat)]!);
  const highest = Math.max(...totals);
  const atTheTop: SeatResult = findSoleLeader(totals) === undefined ? 'draw' : 'win';
  const results = scores.map((score) => (score === highest ? atTheTop : 'loss'));
  return { end: findEnd(state)!, scores, results };
}
