import type { Measure, Tally } from '../../core/experiment.ts';
import type { Result } from '../../turns/contract.ts';
import type { Card } from './cards/card.ts';
import { castableSlots, offerSize } from './offer.ts';
import { NO_SLOTS } from './slots.ts';
import type { State } from './state.ts';

const COLUMNS = ['offered', 'cast', 'fizzled', 'win_rate', 'edge_per_cast'] as const;
const [OFFERED, CAST, FIZZLED, WIN_RATE, EDGE] = [0, 1, 2, 3, 4];

/** Percentage points above the half that a draw is worth. */
const POINTS: Record<Result, number> = { win: 50, draw: 0, loss: -50 };

export const magicMeasures = (deck: readonly Card[]): Measure[] =>
  deck.flatMap(({ name }) =>
    COLUMNS.map((column) => ({
      table: 'magic_cards',
      row: name,
      column,
      unit: column === 'edge_per_cast' ? 'mean' : 'share',
    })),
  );

/** One seat's dealings with one card in one game. A chance is a turn on which the card could be cast if offered. */
interface Dealings {
  turns: number;
  offers: number;
  chances: number;
  offeredChances: number;
  casts: number;
  fizzles: number;
}

function dealingsOf({ history, deck, rules }: State, seat: number, card: number): Dealings {
  const dealings = { turns: 0, offers: 0, chances: 0, offeredChances: 0, casts: 0, fizzles: 0 };
  for (const turn of history!) {
    if (turn.seat !== seat) continue;
    const offered = turn.offer.includes(card);
    const castable = castableSlots(deck[card]!, turn.ownField, turn.enemyField, rules) !== NO_SLOTS;
    dealings.turns++;
    if (offered) dealings.offers++;
    if (castable) dealings.chances++;
    if (castable && offered) dealings.offeredChances++;
    if (turn.cast === card) dealings.casts++;
    if (turn.cast === card && turn.fizzled) dealings.fizzles++;
  }
  return dealings;
}

/**
 * The win rate of a card's casters mixes what the card does with who gets to cast it: a card for the last slot is
 * cast by seats that have lost the others. The edge is free of that, because offers are a random trial. A seat's
 * luck with a card (its offered chances, less the number to expect) owes nothing to how it stood, so whatever
 * result goes with that luck is the card's doing. The edge is the sum of luck times result over the sum of luck
 * times casts, an instrumental-variable estimate. Luck is counted in parts of the deck's size, to stay whole.
 */
export function measureMagics(state: State, results: readonly Result[], tally: Tally): void {
  const { deck, rules } = state;
  const offered = offerSize(deck, rules);
  for (let card = 0; card < deck.length; card++) {
    const row = card * COLUMNS.length;
    results.forEach((result, seat) => {
      const { turns, offers, chances, offeredChances, casts, fizzles } = dealingsOf(state, seat, card);
      const luck = offeredChances * deck.length - chances * offered;
      tally.add(row + OFFERED, offers, turns);
      tally.add(row + CAST, casts, offers);
      tally.add(row + FIZZLED, fizzles, casts);
      if (casts > 0) tally.add(row + WIN_RATE, Number(result === 'win'), 1);
      tally.add(row + EDGE, luck * POINTS[result], casts * (deck.length - offered));
    });
  }
}
