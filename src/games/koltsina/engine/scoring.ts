import { sumBy } from '../../../core/lists.ts';
import { isClub, TEN_OF_DIAMONDS, TWO_OF_CLUBS, type Card } from '../content.ts';
import type { Rules } from '../rules.ts';

export const CATEGORIES = ['cards', 'clubs', '2C', '10D'] as const;
export type Points = Readonly<Record<(typeof CATEGORIES)[number], number>>;

/** What one side made of one round. */
export interface PileScore {
  readonly cards: number;
  readonly clubs: number;
  readonly points: Points;
}

export const sumPoints = (points: Points): number =>
  points.cards + points.clubs + points['2C'] + points['10D'];

/** The side with strictly the most, unless there is a tie. */
export function findSoleLeader(counts: readonly number[]): number | undefined {
  const most = Math.max(...counts);
  const side = counts.indexOf(most);
  return side === counts.lastIndexOf(most) ? side : undefined;
}

export function scorePiles(piles: readonly (readonly Card[])[], rules: Rules): PileScore[] {
  const clubs = piles.map((pile) => pile.filter(isClub).length);
  const mostClubs = findSoleLeader(clubs);
  const mostCards = findSoleLeader(piles.map((pile) => pile.length));
  return piles.map((pile, side) => {
    const isLarge = piles.length === 2 ? pile.length > rules.cards_threshold : side === mostCards;
    const points = {
      cards: isLarge ? rules.points_cards : 0,
      clubs: side === mostClubs ? rules.points_clubs : 0,
      '2C': pile.includes(TWO_OF_CLUBS) ? rules.points_2C : 0,
      '10D': pile.includes(TEN_OF_DIAMONDS) ? rules.points_10D : 0,
    };
    return { cards: pile.length, clubs: clubs[side]!, points };
  });
}

/** One score a side. */
export type RoundScores = readonly PileScore[];

/** A side's points by category, added up over rounds. */
export function sumRounds(rounds: readonly RoundScores[], side: number): Points {
  const sum = (category: keyof Points): number => sumBy(rounds, (scores) => scores[side]!.points[category]);
  return { cards: sum('cards'), clubs: sum('clubs'), '2C': sum('2C'), '10D': sum('10D') };
}
