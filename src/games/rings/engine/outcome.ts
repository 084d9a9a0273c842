import type { Outcome, SeatResult } from '../../../turns/contract.ts';
import type { State } from './state.ts';

export const ENDS = ['last_standing', 'max_rounds'] as const;
export const CAPS = ['max_rounds'] as const;

export function outcome({ over, order, players }: State): Outcome | undefined {
  if (!over) return undefined;
  const survival: SeatResult = order.length === 1 ? 'win' : 'draw';
  return {
    end: survival === 'win' ? 'last_standing' : 'max_rounds',
    results: players.map(({ seat }) => (order.includes(seat) ? survival : 'loss')),
  };
}
