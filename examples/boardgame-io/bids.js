// Sealed Bids, a boardgame.io game that knows nothing of sim. Each player is dealt a hand of numbered cards. In each
// round a die sets a prize, all bid one card in secret, and the highest card takes the prize.
import { ActivePlayers, INVALID_MOVE } from 'boardgame.io/core';

export const CARDS = Array.from({ length: 20 }, (_, at) => at + 1);

const findHighest = (numbers) => numbers.indexOf(Math.max(...numbers));

export const SealedBids = {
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
      G.points[findHighest(G.bids)] += G.prize;
      G.shown.push(...G.bids);
      G.bids.fill(null);
    },
  },

  moves: {
    bid({ G, playerID }, card) {
      if (!G.hands[playerID].includes(card)) return INVALID_MOVE;
      G.hands[playerID] = G.hands[playerID].filter((held) => held !== card);
      G.bids[playerID] = card;
    },
  },

  endIf({ G }) {
    if (G.hands.some((hand) => hand.length > 0) || G.bids.some((bid) => bid !== null)) return undefined;
    const best = findHighest(G.points);
    return G.points.lastIndexOf(G.points[best]) === best ? { winner: String(best) } : { draw: true };
  },

  // The cards of the others show as 0.
  playerView: ({ G, playerID }) => ({
    ...G,
    hands: G.hands.map((hand, at) => (String(at) === playerID ? hand : hand.map(() => 0))),
    bids: G.bids.map((bid, at) => (String(at) === playerID || bid === null ? bid : 0)),
  }),

  ai: { enumerate: (G, _ctx, playerID) => G.hands[playerID].map((card) => ({ move: 'bid', args: [card] })) },
};
