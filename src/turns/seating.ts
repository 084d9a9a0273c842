import type { Host } from '../core/game.ts';
import { InputError } from '../core/input-error.ts';
import type { RuleValues } from '../core/rule-table.ts';
import { counted } from '../core/wording.ts';
import type { AnyTable, AnyTurnGame, TableOrder } from './contract.ts';

export const seatName = (seat: number): string => `Seat ${seat + 1}`;

/** Sets a game's table, once the number of seats is known to suit its rules. */
export function setTable(
  game: AnyTurnGame,
  order: TableOrder<RuleValues, Record<string, unknown>>,
  host: Host,
): AnyTable {
  const { min, max } = game.seats(order.rules);
  const { length } = order.seats;
  if (length < min || length > max) {
    const allowed = min === max ? counted(min, 'seat') : `${min} to ${max} seats`;
    throw new InputError(
      `${game.title} takes ${allowed} under these rules, not ${length}`,
      order.placeOf('seats'),
    );
  }
  return game.setTable(order, host);
}
