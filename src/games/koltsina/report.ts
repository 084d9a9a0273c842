import { counted } from '../../core/wording.ts';
import { formatTable, type Sheet } from '../../reports/table.ts';
import { formatCard, formatCards, sortCards, type Card } from './content.ts';
import type { Move } from './engine/moves.ts';
import {
  CATEGORIES,
  findSide,
  sumPoints,
  sumRounds,
  type PileScore,
  type Round,
  type Setup,
  type State,
} from './engine/state.ts';
import { print } from './notation.ts';

const describeCards = (cards: readonly Card[]): string => formatCards(cards) || 'empty';

export const tellOpening = ({ seats }: Setup, { number, leader }: Round): string =>
  `\nRound ${number}: ${seats[leader]!} leads.`;

export function tellCards({ seats }: Setup, { table, hands }: Round): string {
  const held = seats.map((name, seat) => `${name}: ${describeCards(hands[seat]!)}.`);
  return `Table: ${describeCards(table)}. ${held.join(' ')}`;
}

export const tellPlay = (name: string, { card, taken }: Move): string =>
  taken.length === 0
    ? `  ${name} trails ${formatCard(card)}.`
    : `  ${name} takes ${formatCards(taken, '+')} with ${formatCard(card)}.`;

export const tellLeftover = (taker: string | undefined, table: readonly Card[]): string =>
  `The leftover ${formatCards(table)} goes to ${taker === undefined ? 'nobody' : `${taker}, who captured last`}.`;

export function tellScore(side: string, { cards, clubs, points }: PileScore): string {
  const earned = CATEGORIES.filter((category) => points[category] > 0);
  const reasons = earned.map((category) => `${points[category]} for ${category}`).join(', ');
  const pile = `${counted(cards, 'card')} with ${counted(clubs, 'club')}`;
  return `${side}: ${pile}, ${counted(sumPoints(points), 'point')}${reasons && ` (${reasons})`}.`;
}

const toSeatNumber = (index: number | undefined): number | null => (index === undefined ? null : index + 1);

export function view(state: State, seat: number): object {
  const { setup, round, totals } = state;
  return {
    round: round.number,
    leader: round.leader + 1,
    side: findSide(setup, seat) + 1,
    hand: round.hands[seat]!.map(formatCard),
    table: round.table.map(formatCard),
    piles: round.piles.map((pile) => sortCards(pile).map(formatCard)),
    plays: round.plays.map((play) => print(state, play)),
    lastCapturer: toSeatNumber(round.lastCapturer),
    handSizes: round.hands.map((hand) => hand.length),
    stockSize: round.stock.length,
    totals: [...totals],
  };
}

function locateCards({ stock, table, hands, piles }: Round): object[] {
  const places: object[] = [];
  const put = (card: Card, place: object): void => void (places[card] = { card: formatCard(card), ...place });
  stock.forEach((card, at) => put(card, { place: 'stock', fromTop: stock.length - at }));
  table.forEach((card) => put(card, { place: 'table' }));
  hands.forEach((hand, seat) => hand.forEach((card) => put(card, { place: 'hand', seat: seat + 1 })));
  piles.forEach((pile, side) => pile.forEach((card) => put(card, { place: 'pile', side: side + 1 })));
  return places;
}

export function details({ setup, round, scored }: State): object {
  return {
    round: round.number,
    leader: round.leader + 1,
    lastCapturer: toSeatNumber(round.lastCapturer),
    sides: setup.sides.map((name, side) => ({
      name,
      seats: setup.seats.flatMap((_, seat) => (findSide(setup, seat) === side ? [seat + 1] : [])),
      points: sumRounds(scored, side),
      total: sumPoints(sumRounds(scored, side)),
      rounds: scored.map((scores) => scores[side]),
    })),
    cards: locateCards(round),
  };
}

export function sheet({ setup: { sides }, scored }: State): Sheet {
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
        sumPoints(points),
        (totals[side]! += sumPoints(points)),
      ]),
    ),
  };
}

export function summary({ setup, round, scored }: State): string {
  const totals = formatTable({
    header: ['Points', ...CATEGORIES, 'total'],
    rows: setup.sides.map((name, side) => {
      const points = sumRounds(scored, side);
      return [name, ...CATEGORIES.map((category) => points[category]), sumPoints(points)];
    }),
  });
  // The story has just shown the cards of a fresh deal.
  const isMidDeal = round.plays.length % (setup.seats.length * setup.rules.hand_size) > 0;
  return isMidDeal ? `${tellCards(setup, round)}\n\n${totals}` : totals;
}
