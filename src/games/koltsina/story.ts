import { counted } from '../../core/wording.ts';
import { formatTable } from '../../reports/table.ts';
import { nameOf, type Card } from './cards.ts';
import type { Move } from './moves.ts';
import { printCards } from './notation.ts';
import type { Round } from './round.ts';
import { CATEGORIES, totalOf, type Score } from './scoring.ts';
import type { Setup } from './setup.ts';

const shown = (cards: readonly Card[]): string => printCards(cards) || 'empty';

export const tellOpening = ({ seats }: Setup, { number, leader }: Round): string =>
  `\nRound ${number}: ${seats[leader]!} leads.`;

export function tellCards({ seats }: Setup, { table, hands }: Round): string {
  const held = seats.map((name, seat) => `${name}: ${shown(hands[seat]!)}.`);
  return `Table: ${shown(table)}. ${held.join(' ')}`;
}

export const tellPlay = (name: string, { card, taken }: Move): string =>
  taken.length === 0
    ? `  ${name} trails ${nameOf(card)}.`
    : `  ${name} takes ${printCards(taken, '+')} with ${nameOf(card)}.`;

export const tellLeftover = (taker: string | undefined, table: readonly Card[]): string =>
  `The leftover ${printCards(table)} goes to ${taker === undefined ? 'nobody' : `${taker}, who captured last`}.`;

export function tellScore(side: string, { cards, clubs, points }: Score): string {
  const earned = CATEGORIES.filter((category) => points[category] > 0);
  const reasons = earned.map((category) => `${points[category]} for ${category}`).join(', ');
  const pile = `${counted(cards, 'card')} with ${counted(clubs, 'club')}`;
  return `${side}: ${pile}, ${counted(totalOf(points), 'point')}${reasons && ` (${reasons})`}.`;
}

export const tellTotals = ({ sides }: Setup, points: readonly Score['points'][]): string =>
  formatTable({
    header: ['Points', ...CATEGORIES, 'total'],
    rows: points.map((own, side) => [
      sides[side]!,
      ...CATEGORIES.map((category) => own[category]),
      totalOf(own),
    ]),
  });
