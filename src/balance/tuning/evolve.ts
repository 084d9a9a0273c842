import { probit } from 'simple-statistics';
import { sumBy } from '../../core/lists.ts';
import { dot, type Vector } from '../../core/numbers.ts';
import type { Random } from '../../core/random.ts';

export interface Evolution {
  readonly start: Vector;
  /** How far the first points lie from the start. */
  readonly stepSize: number;
  /** The strategy ends when its points lie closer together than this, or after `budget` points. */
  readonly lastStepSize: number;
  readonly budget: number;
  readonly random: Random;
}

const drawNormal = (random: Random): number => probit(random.fraction() + 2 ** -33);

/** The strategy's constants for points with `size` coordinates. */
interface StrategyParameters {
  /** How many points a generation has. */
  readonly children: number;
  /** The weights of the better half of a generation, best first. They add up to 1. */
  readonly weights: Vector;
  /** The effective number of points in that weighted half. */
  readonly parents: number;
  /** The learning rates: of the path, and of the matrix from the path and from the better half. */
  readonly pathRate: number;
  readonly rankOneRate: number;
  readonly rankManyRate: number;
}

function chooseParameters(size: number): StrategyParameters {
  // Twice the usual number, which helps past the local minima of a rugged cost.
  const children = 2 * (4 + Math.floor(3 * Math.log(size)));
  const ranks = Array.from({ length: children / 2 }, (_, at) => Math.log((children + 1) / 2 / (at + 1)));
  const weights = ranks.map((rank) => rank / sumBy(ranks, Number));
  const parents = 1 / dot(weights, weights);
  const pathRate = (parents + 2) / (parents + size + 5);
  const rankOneRate = 2 / ((size + 1.3) ** 2 + parents);
  const rankManyRate = Math.min(
    1 - rankOneRate,
    (2 * (parents + 1 / parents - 2)) / ((size + 2) ** 2 + parents),
  );
  return { children, weights, parents, pathRate, rankOneRate, rankManyRate };
}

/**
 * Draws points ever nearer to a minimum of the costs that `rate` returns. The caller keeps the best point. This is
 * Beyer and Sendhoff's matrix adaptation evolution strategy, a shorter form of CMA-ES. It only ranks the points, so it
 * also works on step functions.
 */
export async function evolve(
  { start, stepSize, lastStepSize, budget, random }: Evolution,
  rate: (points: readonly Vector[]) => Promise<number[]>,
): Promise<void> {
  const size = start.length;
  const { children, weights, parents, pathRate, rankOneRate, rankManyRate } = chooseParameters(size);
  let centre = start;
  // A fading sum of the centre's moves. It grows while they keep one direction, and the step size grows with it.
  let path = start.map(() => 0);
  let matrix = start.map((_, row) => start.map((__, col) => Number(row === col)));
  const transform = (draw: Vector): Vector => matrix.map((row) => dot(row, draw));
  const isWide = (): boolean => matrix.some((row) => stepSize * Math.hypot(...row) >= lastStepSize);
  for (let spent = 0; spent < budget && isWide(); spent += children) {
    const draws = Array.from({ length: children }, () => start.map(() => drawNormal(random)));
    const steps = draws.map(transform);
    const costs = await rate(steps.map((step) => centre.map((value, at) => value + stepSize * step[at]!)));
    const best = costs
      .map((cost, at) => ({ cost, draw: draws[at]!, step: steps[at]! }))
      .sort((a, b) => a.cost - b.cost || 0);
    const averageBest = (pick: (child: (typeof best)[number]) => number): number =>
      weights.reduce((sum, weight, at) => sum + weight * pick(best[at]!), 0);

    centre = centre.map((value, at) => value + stepSize * averageBest(({ step }) => step[at]!));
    const gain = Math.sqrt(parents * pathRate * (2 - pathRate));
    path = path.map((value, at) => (1 - pathRate) * value + gain * averageBest(({ draw }) => draw[at]!));
    // The matrix learns to draw along the directions that gained, such as two rules that must change together.
    const along = transform(path);
    matrix = matrix.map((cells, row) =>
      cells.map(
        (cell, col) =>
          cell +
          (rankOneRate / 2) * (along[row]! * path[col]! - cell) +
          (rankManyRate / 2) * (averageBest(({ step, draw }) => step[row]! * draw[col]!) - cell),
      ),
    );
    stepSize *= Math.exp((pathRate / 2) * (dot(path, path) / size - 1));
  }
}
