import type { Sheet } from '../../reports/sheet.ts';
import { inOrder, nameOf, type Card } from './cards.ts';
import { printMove } from './notation.ts';
import type { Round } from './round.ts';
import { CATEGORIES, pointsOver, totalOf, type RoundScores } from './scoring.ts';
import { sideOf, type Setup } from './setup.ts';

const fromOne = (index: number | undefined): number | null => (index === undefined ? null : index + 1);

export function seatView(setup: Setup, round: Round, totals: readonly number[], seat: number): object {
  return {
    round: round.number,
    leader: round.leader + 1,
    side: sideOf(setup, seat) + 1,
    hand: round.hands[seat]!.map(nameOf),
    table: round.table.map(nameOf),
    piles: round.piles.map((pile) => inOrder(pile).map(nameOf)),
    plays: round.plays.map(printMove),
    lastCapturer: fromOne(round.lastCapturer),
    handSizes: round.hands.map((hand) => hand.length),
    stockSize: round.stock.length,
    totals: [...totals],
  };
}

function placesOf({ stock, table, hands, piles }: Round): object[] {
  const places: object[] = [];
  const put = (card: Card, place: object): void => void (places[card] = { card: nameOf(card), ...place });
  stock.forEach((card, at) => put(card, { place: 'stock', fromTop: stock.length - at }));
  table.forEach((card) => put(card, { place: 'table' }));
  hands.forEach((hand, seat) => hand.forEach((card) => put(card, { place: 'hand', seat: seat + 1 })));
  piles.forEach((pile, side) => pile.forEach((card) => put(card, { place: 'pile', side: side + 1 })));
  return places;
}

export function matchDetails(setup: Setup, round: Round, scored: readonly RoundScores[]): object {
  return {
    round: round.number,
    leader: round.leader + 1,
    lastCapturer: fromOne(round.lastCapturer),
    sides: setup.sides.map((name, side) => ({
      name,
      seats: setup.seats.flatMap((_, seat) => (sideOf(setup, seat) === side ? [seat + 1] : [])),
      points: pointsOver(scored, side),
      total: totalOf(pointsOver(scored, side)),
      rounds: scored.map((scores) => scores[side]),
    })),
    cards: placesOf(round),
  };
}

export function scoreSheet({ sides }: Setup, scored: readonly RoundScores[]): Sheet {
  const totals = sides.map(() => 0);
  return {
    header: [
      'round',
      'side',
      'name',
      'cards',
      'clubs',
      ...CATEGORIES.map((name) => `points_${name}`),
      'points',
      'total',
    ],
    rows: scored.flatMap((scores, round) =>
      scores.map(({ cards, clubs, points }, side) => [
        ...[round + 1, side + 1, sides[side]!, cards, clubs],
        ...CATEGORIES.map((category) => points[category]),
        totalOf(points),
        (totals[side]! += totalOf(points)),
      ]),
    ),
  };
}
