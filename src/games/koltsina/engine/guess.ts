import type { Random } from '../../../core/random.ts';
import { draw, sortCards, formatCard, type Card } from '../content.ts';
import type { Round, State } from './state.ts';

/** A copy in which the stock and the other hands are dealt again from the cards that `seat` has not seen. */
function guessRound(round: Round, seat: number, random: Random): Round {
  const unseen = round.stock.concat(...round.hands.filter((_, other) => other !== seat));
  const stock = random.shuffle(sortCards(unseen));
  const hands = round.hands.map((hand, other) => {
    if (other === seat) return [...hand];
    const guessed: Card[] = [];
    draw(stock, hand.length, guessed);
    return guessed;
  });
  const piles = round.piles.map((pile) => [...pile]);
  return { ...round, stock, table: [...round.table], hands, piles, plays: [...round.plays] };
}

export const guess = (state: State, seat: number, random: Random): State => ({
  ...state,
  random,
  narrate: undefined,
  round: guessRound(state.round, seat, random),
});

export const cards = ({ round: { stock, table, hands, piles } }: State): string[] =>
  [stock, table, ...hands, ...piles].flat().map(formatCard);
