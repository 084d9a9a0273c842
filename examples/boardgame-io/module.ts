import { fromBoardgameIo } from './adapter.ts';
import { CARDS, SealedBids } from './bids.ts';

export default fromBoardgameIo(SealedBids, {
  rules: { hand_size: { value: 3, min: 1, max: 5, description: 'The cards that each player is dealt' } },
  setupData: ({ rules }) => ({ handSize: rules.hand_size }),
  scores: ({ G }) => G.points,

  // Only `search` needs this. It deals the others' hands and sealed bids afresh, from the cards that the seat has not seen.
  guess({ G }, seat, { random }) {
    const own = seat - 1;
    const seen = [...G.shown, ...G.hands[own]!, G.bids[own]];
    const unseen = CARDS.filter((card) => !seen.includes(card));
    const deal = (): number => unseen.splice(Math.floor(random() * unseen.length), 1)[0]!;
    G.hands = G.hands.map((hand, at) => (at === own ? hand : hand.map(deal).sort((a, b) => a - b)));
    G.bids = G.bids.map((bid, at) => (at === own || bid === null ? bid : deal()));
  },
});
