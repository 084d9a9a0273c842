import { totalOf } from '../engine/army.ts';
import type { Board } from '../engine/board.ts';
import { harvestOf } from '../engine/holdings.ts';
import type { Player } from '../engine/player.ts';

// In points of attack or defence. A point of harvest buys about one of those a round.
const PROVINCE_WORTH = 25;
const HARVEST_WORTH = 2;

function powerOf({ provinces, army, holdings }: Player): number {
  if (provinces.length === 0) return 0;
  const might = totalOf('attack', army) + totalOf('defence', army);
  return PROVINCE_WORTH * provinces.length + HARVEST_WORTH * harvestOf(holdings) + might;
}

/** The seat's share of all the power on the board. */
export function prospectOf({ players }: Board, seat: number): number {
  return powerOf(players[seat]!) / players.reduce((total, player) => total + powerOf(player), 0);
}
