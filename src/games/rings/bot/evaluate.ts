import { sumBy } from '../../../core/lists.ts';
import type { Lookahead } from '../../../turns/contract.ts';
import { sumHarvest } from '../engine/holdings.ts';
import { sumStat, type Player } from '../engine/player.ts';
import type { State } from '../engine/state.ts';

// These worths are in points of attack. They roughly follow a logistic regression on the winners of greedy games.
const PROVINCE_WORTH = 10;
/** The worth of a province that is empty, or whose card costs more than the whole harvest. */
const CLOGGED_PROVINCE_WORTH = 6;
/** Multiplies the square root of the harvest, since the provinces offer only so much to buy in a round. */
const HARVEST_WORTH = 16;
const PERSONALITY_WORTH = 2.5;
const DEFENCE_WORTH = 0.25;

/** The rounds that `search` looks ahead, the current one included. */
const ROUNDS_AHEAD = 3;

function estimatePower({ provinces, army, holdings }: Player): number {
  if (provinces.length === 0) return 0;
  const harvest = sumHarvest(holdings);
  const land = sumBy(provinces, ({ card }) =>
    card && card.cost <= harvest ? PROVINCE_WORTH : CLOGGED_PROVINCE_WORTH,
  );
  const might =
    sumStat('attack', army) + DEFENCE_WORTH * sumStat('defence', army) + PERSONALITY_WORTH * army.length;
  return land + HARVEST_WORTH * Math.sqrt(harvest) + might;
}

/** A player's weight is the fourth power of its power, since a lead tends to grow. */
function weighPlayer(player: Player): number {
  const power = estimatePower(player);
  return power * power * power * power;
}

/** The seat's share of all the weight in the game. */
export const evaluate = ({ players }: State, seat: number): number =>
  weighPlayer(players[seat]!) / sumBy(players, weighPlayer);

/** A payment is left to `greedy`, whose way of paying a search hardly ever betters. */
export function lookahead({ round, pending }: State): Lookahead<State> {
  const end = pending?.step === 'payment' ? round : round + ROUNDS_AHEAD;
  return { isFarEnough: (guess) => guess.round >= end, patience: 2 };
}
