// What the methods of `search` share.
import { Random } from '../../core/random.ts';
import type { Outcome, SeatResult, TurnGame } from '../contract.ts';

/** One choice of a move. */
export interface Decision {
  readonly game: TurnGame;
  /** The true state, hidden parts too. A search may play only on guesses at it. */
  readonly state: unknown;
  readonly seat: number;
  readonly moves: readonly unknown[];
  readonly iterations: number;
}

/** How many moves an iteration looks ahead before it trusts the game's `evaluate`, if it is given no lookahead. */
export const HORIZON = 50;

export const WORTH: Record<SeatResult, number> = { win: 1, draw: 0.5, loss: 0 };

/** Tells what guesses are worth to a seat. Scores have no known bounds, so it keeps the range of those seen so far. */
export class Appraiser {
  private least: number;
  private most: number;

  constructor(private readonly game: TurnGame) {
    [this.least, this.most] = game.objective === 'score' ? [Infinity, -Infinity] : [WORTH.loss, WORTH.win];
  }

  /** The width of the range of worths, which scales how much a search explores. */
  get span(): number {
    return this.most - this.least || 1;
  }

  get middle(): number {
    return (this.least + this.most) / 2;
  }

  appraise(guess: unknown, seat: number): number {
    const { game } = this;
    const outcome = game.outcome(guess);
    if (outcome) return this.appraiseOutcome(outcome, seat);
    const worth = game.evaluate!(guess, seat);
    return game.objective === 'score' ? this.noteScore(worth) : worth;
  }

  appraiseOutcome({ results, scores }: Outcome, seat: number): number {
    return this.game.objective === 'score' ? this.noteScore(scores![seat]!) : WORTH[results[seat]!];
  }

  private noteScore(score: number): number {
    this.least = Math.min(this.least, score);
    this.most = Math.max(this.most, score);
    return score;
  }
}

/**
 * A stream for a guess that counts its draws. While it has drawn nothing, nothing was hidden and no die was rolled, so
 * what happens in the guess would happen in the game.
 */
export class CountingRandom extends Random {
  draws = 0;

  override fraction(): number {
    this.draws++;
    return super.fraction();
  }
}
