import type { Outcome } from '../../../turns/contract.ts';
import type { State } from './state.ts';

export const ENDS = ['knockout', 'double_knockout', 'turn_cap'] as const;
export const CAPS = ['turn_cap'];

export function outcome({ setup, teams, turns }: State): Outcome | undefined {
  // Before the first turn, a team without monsters has yet to pick them.
  if (turns === 0) return undefined;
  const firstBeaten = teams[0]!.beaten;
  const secondBeaten = teams[1]!.beaten;
  if (firstBeaten && secondBeaten) return { end: 'double_knockout', results: ['draw', 'draw'] };
  if (firstBeaten) return { end: 'knockout', results: ['loss', 'win'] };
  if (secondBeaten) return { end: 'knockout', results: ['win', 'loss'] };
  return turns === setup.rules.turn_cap ? { end: 'turn_cap', results: ['draw', 'draw'] } : undefined;
}
