import { sumBy } from '../../core/lists.ts';
import { dot, type Vector } from '../../core/numbers.ts';
import { studentInterval, type Estimate } from '../statistics/intervals.ts';

type Matrix = readonly Vector[];

/** What every bot scored against all the others, whom it met equally often. */
export interface Scores {
  /** Each bot's share of the points. */
  readonly shares: Vector;
  /** The covariances of the bots' shares, with each deal as one observation. */
  readonly covariances: Matrix;
  readonly deals: number;
  /** How many games each bot played. */
  readonly games: number;
}

const ELO_A_LOGIT = 400 / Math.LN10;
/** The prior: each bot has drawn this many more games, spread over its opponents. */
const PRIOR_GAMES = 1;
/** If a tournament is expected to have this many lost deals, it has none once in forty times: e^-3.7 is 2.5%. */
const UNSEEN_DEALS = 3.7;
const MOST_STEPS = 200;
const LONGEST_STEP = 1;
const SETTLED = 1e-10;

const predictScore = (lead: number): number => 1 / (1 + Math.exp(-lead));

/** By Gauss-Jordan elimination, which needs no pivots for a positive definite matrix. */
function invert(matrix: Matrix): Matrix {
  const rows = matrix.map((row, at) => [...row, ...row.map((_, column) => Number(column === at))]);
  for (const at of rows.keys()) {
    const unit = rows[at]!.map((value, _, row) => value / row[at]!);
    for (const [other, row] of rows.entries())
      rows[other] = other === at ? unit : row.map((value, column) => value - row[at]! * unit[column]!);
  }
  return rows.map((row) => row.slice(rows.length));
}

/** The covariances of the bots' mean results, where each pair's result has the variance that its chance gives. */
function sumPairCovariances(logits: Vector, varianceAt: (chance: number) => number): Matrix {
  return logits.map((own, bot) => {
    const row = logits.map((other, at) =>
      at === bot ? 0 : -varianceAt(predictScore(own - other)) / (logits.length - 1),
    );
    return row.with(bot, -sumBy(row, Number));
  });
}

/** The derivatives of the logits by the shares. Shares fix only differences, so a constant pins the mean logit. */
const computeSlopes = (logits: Vector): Matrix =>
  invert(
    sumPairCovariances(logits, (chance) => chance * (1 - chance)).map((row) =>
      row.map((value) => value + 1 / logits.length),
    ),
  );

/**
 * Fits the Bradley-Terry ratings, in logits around 0, under which each bot expects its share. It uses Newton's method.
 */
export function fitLogits(shares: Vector): Vector {
  let logits = shares.map(() => 0);
  for (let step = 0, longest = Infinity; step < MOST_STEPS && longest > SETTLED; step++) {
    const misses = logits.map((own, bot) => {
      const expected = sumBy(logits.toSpliced(bot, 1), (other) => predictScore(own - other));
      return shares[bot]! - expected / (shares.length - 1);
    });
    const moves = computeSlopes(logits).map((row) => dot(row, misses));
    longest = Math.max(...moves.map(Math.abs));
    const part = Math.min(LONGEST_STEP / longest, 1);
    logits = logits.map((logit, bot) => logit + part * moves[bot]!);
  }
  return logits;
}

/** The shares after more drawn games. `part` is their number as a share of the games that were played. */
const addDraws = (shares: Vector, part: number): Vector => shares.map((one) => (one + part / 2) / (1 + part));

const toElo = (logit: number | null): number | null =>
  logit === null ? null : Number((ELO_A_LOGIT * logit).toFixed(2)) + 0;

/**
 * Each bot's rating, around a mean of 0. The intervals come from the shares' covariances by the delta method. So they
 * hold even though games share their deals, and even if a bot beats one that is rated above it.
 */
export function estimateElo({ shares, covariances, deals, games }: Scores): Estimate[] {
  const logits = fitLogits(addDraws(shares, PRIOR_GAMES / games));
  // The prior's half a loss is as uncertain as any rare count, so an interval has a width even if all deals went alike.
  const priorErrors = sumPairCovariances(logits, () => PRIOR_GAMES / 2 / games ** 2);
  const errors = covariances.map((row, bot) => row.map((value, at) => value + priorErrors[bot]![at]!));
  const cautious = fitLogits(addDraws(shares, (2 * UNSEEN_DEALS) / deals));

  return computeSlopes(logits).map((slopes, bot) => {
    const variance = dot(
      slopes,
      errors.map((row) => dot(row, slopes)),
    );
    const { mean, low, high } = studentInterval(logits[bot]!, variance, deals);
    // A perfect score hides how closely a bot's games of one deal are correlated, so they are counted as one game.
    return {
      mean: toElo(mean),
      low: toElo(low !== null && shares[bot] === 1 ? Math.min(low, cautious[bot]!) : low),
      high: toElo(high !== null && shares[bot] === 0 ? Math.max(high, cautious[bot]!) : high),
    };
  });
}
