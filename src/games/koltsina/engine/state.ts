import type { Random } from '../../../core/random.ts';
import type { Narrator } from '../../../turns/contract.ts';
import type { Card } from '../content.ts';
import type { RoundScores } from './scoring.ts';
import type { Setup } from './setup.ts';

/** A card from the hand, with the cards that it takes from the table. */
export interface Play {
  readonly card: Card;
  /** In card order. A trail takes nothing. */
  readonly taken: readonly Card[];
}

/** Where the cards of one round lie. The table and the hands are kept in card order. */
export interface Round {
  /** From 1. */
  readonly number: number;
  readonly leader: number;
  /** The top card is last. */
  readonly stock: Card[];
  readonly table: Card[];
  readonly hands: readonly Card[][];
  /** One a side. */
  readonly piles: readonly Card[][];
  readonly plays: Play[];
  /** A seat. */
  lastCapturer: number | undefined;
}

export interface State {
  readonly setup: Setup;
  readonly random: Random;
  readonly narrate: Narrator | undefined;
  /** The one in play, or the last. */
  round: Round;
  /** The finished rounds. Replaced and never changed, like `totals`, so that guesses can share it. */
  scored: readonly RoundScores[];
  /** One a side. */
  totals: readonly number[];
  over: boolean;
}

export const seatToPlay = ({ leader, plays, hands }: Round): number => (leader + plays.length) % hands.length;

export const handToPlay = (round: Round): Card[] => round.hands[seatToPlay(round)]!;
