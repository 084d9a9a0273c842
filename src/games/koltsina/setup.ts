import { cardWorths } from './greedy.ts';
import type { KoltsinaRules } from './rules.ts';

/** What stays the same for a whole match. A side is a seat, or a team of two. */
export interface Setup {
  readonly rules: KoltsinaRules;
  readonly seats: readonly string[];
  readonly sides: readonly string[];
  /** By card, for the bots. */
  readonly worths: readonly number[];
}

export const setupOf = (rules: KoltsinaRules, seats: readonly string[]): Setup => ({
  rules,
  seats,
  sides: rules.teams ? [0, 1].map((side) => `${seats[side]!} & ${seats[side + 2]!}`) : seats,
  worths: cardWorths(rules),
});

export const sideOf = ({ sides }: Setup, seat: number): number => seat % sides.length;
