// What a tournament found.
import type { RuleValues } from '../../core/rule-table.ts';
import type { Unit } from '../../core/sampler.ts';
import type { Estimate } from '../statistics/intervals.ts';

/** How some games went for a bot. */
interface ScoreCard {
  /** The share of the points, where a draw is half a win; or the mean score, in a game that is played for it. */
  readonly score: Estimate;
  readonly wins: number;
  readonly draws: number;
  readonly losses: number;
}

export interface Rating extends ScoreCard {
  readonly bot: string;
  /** The mean of all the bots is 0. It is null in a game that is played for the score. */
  readonly elo: Estimate;
  /** The places that the bot may truly have, from 1. All bots' ranges hold together, with 95% confidence. */
  readonly place: { readonly best: number; readonly worst: number };
  readonly games: number;
  /** The losses that the bot's own fault caused. */
  readonly forfeits: number;
  /** The first of those faults. */
  readonly fault?: string;
}

/** The games of two bots, as they went for the first, which stands higher in the ratings. */
export interface PairResult extends ScoreCard {
  readonly bots: readonly [string, string];
  /** The second bot's score. */
  readonly opponentScore: Estimate;
  /** The bot that clearly outscores the other, if one does. All pairs' verdicts hold together, with 95% confidence. */
  readonly winner: string | null;
  /** The forfeits of each bot. */
  readonly forfeits: readonly [number, number];
}

/** Why a student has no bot that can play. */
export interface Absence {
  /** `build-failed` also stands for a submission that holds no program. `grader-error` is a fault of the machine. */
  readonly verdict: 'build-failed' | 'no-move' | 'grader-error';
  readonly reason: string;
  /** An excerpt of what the compiler or the bot printed. */
  readonly log: string;
}

export interface AbsentBot extends Absence {
  readonly bot: string;
}

export interface Standings {
  readonly game: string;
  readonly seed: number;
  /** How many games each pair played. */
  readonly games: number;
  /** The rules that differ from the game's defaults. */
  readonly set: RuleValues;
  /** The unit of every `score`. */
  readonly unit: Unit;
  /** The games of all pairs that would not end, which count as draws. */
  readonly unfinished: number;
  /** Present if the seed does not reproduce these results. It holds the evidence for each bot at fault. */
  readonly unreproducible?: readonly string[];
  /** The best comes first. */
  readonly ratings: readonly Rating[];
  readonly pairs: readonly PairResult[];
  /** Present in a tournament of a class. */
  readonly absent?: readonly AbsentBot[];
}

/** The content of a tournament's `results.json`. */
export interface TournamentResults extends Standings {
  /** The headline: the answer, in a sentence or two. */
  readonly finding: string;
}

/** The same games, as they went for the second bot. */
export const reversePair = (pair: PairResult): PairResult => ({
  ...pair,
  bots: [pair.bots[1], pair.bots[0]],
  score: pair.opponentScore,
  opponentScore: pair.score,
  wins: pair.losses,
  losses: pair.wins,
  forfeits: [pair.forfeits[1], pair.forfeits[0]],
});
