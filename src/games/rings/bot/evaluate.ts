import { sumOf } from '../../../core/lists.ts';
import { totalOf } from '../engine/army.ts';
import { harvestOf } from '../engine/holdings.ts';
import type { Player } from '../engine/player.ts';
import type { State } from '../engine/state.ts';

// In points of attack or defence. A point of harvest buys about one of those a round.
const PROVINCE_WORTH = 25;
const HARVEST_WORTH = 2;

function powerOf({ provinces, army, holdings }: Player): number {
  if (provinces.length === 0) return 0;
  const might = totalOf('attack', army) + totalOf('defence', army);
  return PROVINCE_WORTH * provinces.length + HARVEST_WORTH * harvestOf(holdings) + might;
}

/** The seat's share of all the power in the game. */
export function evaluate({ players }: State, seat: number): number {
  return powerOf(players[seat]!) / sumOf(players, powerOf);
}
