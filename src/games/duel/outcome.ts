import type { Outcome } from '../../turns/contract.ts';
import type { State } from './state.ts';

export const ENDS = ['knockout', 'double_knockout', 'turn_cap'] as const;

export interface DuelOutcome extends Outcome {
  readonly end: (typeof ENDS)[number];
}

/** How a battle stands after a turn; undefined if it goes on. */
export function verdictOn({ teams, turns, rules }: State): DuelOutcome | undefined {
  const firstBeaten = teams[0]!.beaten;
  const secondBeaten = teams[1]!.beaten;
  if (firstBeaten && secondBeaten) return { end: 'double_knockout', results: ['draw', 'draw'] };
  if (firstBeaten) return { end: 'knockout', results: ['loss', 'win'] };
  if (secondBeaten) return { end: 'knockout', results: ['win', 'loss'] };
  return turns === rules.turn_cap ? { end: 'turn_cap', results: ['draw', 'draw'] } : undefined;
}
