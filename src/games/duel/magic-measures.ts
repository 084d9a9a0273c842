import type { Measure, Tally } from '../../core/experiment.ts';
import type { Result } from '../../turns/contract.ts';
import type { Card } from './cards/card.ts';
import { castableSlots, offerSize } from './offer.ts';
import { NO_SLOTS } from './slots.ts';
import type { Content, State, TurnRecord } from './state.ts';

const COLUMNS = ['offered', 'cast', 'fizzled', 'win_rate', 'edge_per_cast', 'edge_per_game'] as const;
const [OFFERED, CAST, FIZZLED, WIN_RATE, EDGE_PER_CAST, EDGE_PER_GAME] = [0, 1, 2, 3, 4, 5];

/** Percentage points above the half that a draw is worth. */
const POINTS: Record<Result, number> = { win: 50, draw: 0, loss: -50 };

export const magicMeasures = (deck: readonly Card[]): Measure[] =>
  deck.flatMap(({ name }) =>
    COLUMNS.map((column) => ({
      table: 'magic_cards',
      row: name,
      column,
      unit: column.startsWith('edge') ? 'mean' : 'share',
      ...(column === 'edge_per_game' && { strength: true }),
    })),
  );

/** One seat's dealings with one card in one game. A chance is a turn on which the card could be cast if offered. */
interface Dealings {
  offers: number;
  chances: number;
  offeredChances: number;
  casts: number;
  fizzles: number;
}

/** One entry a card of the deck. */
function dealingsIn(turns: readonly TurnRecord[], { deck, rules }: Content): Dealings[] {
  const dealings = deck.map(() => ({ offers: 0, chances: 0, offeredChances: 0, casts: 0, fizzles: 0 }));
  const castable = (card: number, { ownField, enemyField }: TurnRecord): boolean =>
    castableSlots(deck[card]!, ownField, enemyField, rules) !== NO_SLOTS;

  let counted = 0;
  turns.forEach((turn, at) => {
    for (const card of turn.offer) {
      dealings[card]!.offers++;
      if (castable(card, turn)) dealings[card]!.offeredChances++;
    }
    if (turn.cast !== undefined) {
      dealings[turn.cast]!.casts++;
      if (turn.fizzled) dealings[turn.cast]!.fizzles++;
    }
    // The fields seldom change, so the whole deck is gone through only once for each run of like turns.
    const next = turns[at + 1];
    if (next?.ownField === turn.ownField && next.enemyField === turn.enemyField) return;
    for (let card = 0; card < deck.length; card++)
      if (castable(card, turn)) dealings[card]!.chances += at + 1 - counted;
    counted = at + 1;
  });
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
  const unoffered = deck.length - offered;
  results.forEach((result, seat) => {
    const turns = state.history!.filter((turn) => turn.seat === seat);
    dealingsIn(turns, state).forEach(({ offers, chances, offeredChances, casts, fizzles }, card) => {
      const row = card * COLUMNS.length;
      const luck = offeredChances * deck.length - chances * offered;
      tally.add(row + OFFERED, offers, turns.length);
      tally.add(row + CAST, casts, offers);
      tally.add(row + FIZZLED, fizzles, casts);
      if (casts > 0) tally.add(row + WIN_RATE, Number(result === 'win'), 1);
      tally.add(row + EDGE_PER_CAST, luck * POINTS[result], casts * unoffered);
      tally.add(row + EDGE_PER_GAME, luck * POINTS[result], unoffered);
    });
  });
}
