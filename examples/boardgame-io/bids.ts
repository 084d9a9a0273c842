// Sealed Bids, a boardgame.io game that knows nothing of sim. Each player is dealt a hand of numbered cards. In each
// round a die sets a prize, all bid one card in secret, and the highest card takes the prize.
import type { Game } from 'boardgame.io';
import { ActivePlayers, INVALID_MOVE } from 'boardgame.io/core';

interface Table {
  hands: number[][];
  bids: (number | null)[];
  points: number[];
  /** The cards that were bid in earlier rounds. */
  shown: number[];
  prize: number;
}

export const CARDS = Array.from({ length: 20 }, (_, at) => at + 1);

const findHighest = (numbers: number[]): number => numbers.indexOf(Math.max(...numbers));

export const SealedBids: Game<Table, Record<string, unknown>, { handSize?: number }> = {
  name: 'sealed-bids',
  minPlayers: 2,
  maxPlayers: 4,

  setup({ ctx, random }, { handSize = 3 } = {}) {
    const deck = random.Shuffle(CARDS);
    return {
      hands: ctx.playOrder.map(() => deck.splice(0, handSize).sort((a, b) => a - b)),
      bids: ctx.playOrder.map(() => null),
      points: ctx.playOrder.map(() => 0),
      shown: [],
      prize: 0,
    };
  },

  turn: {
    activePlayers: ActivePlayers.ALL_ONCE,
    onBegin({ G, random }) {
      G.prize = random.D6();
    },
    endIf: ({ G }) => !G.bids.includes(null),
    onEnd({ G }) {
      const bids = G.bids as number[];
      G.points[findHighest(bids)]! += G.prize;
      G.shown.push(...bids);
      G.bids.fill(null);
    },
  },

  moves: {
    bid({ G, playerID }, card: number) {
      const hand = G.hands[Number(playerID)]!;
      if (!hand.includes(card)) return INVALID_MOVE;
      hand.splice(hand.indexOf(card), 1);
      G.bids[Number(playerID)] = card;
      return undefined;
    },
  },

  endIf({ G }) {
    if (G.hands.some((hand) => hand.length > 0) || G.bids.some((bid) => bid !== null)) return undefined;
    const best = findHighest(G.points);
    return G.points.lastIndexOf(G.points[best]!) === best ? { winner: String(best) } : { draw: true };
  },

  // The cards of the others show as 0.
  playerView: ({ G, playerID }) => ({
    ...G,
    hands: G.hands.map((hand, at) => (String(at) === playerID ? hand : hand.map(() => 0))),
    bids: G.bids.map((bid, at) => (String(at) === playerID || bid === null ? bid : 0)),
  }),

  ai: {
    enumerate: (G, _ctx, playerID) =>
      G.hands[Number(playerID)]!.map((card) => ({ move: 'bid', args: [card] })),
  },
};
