export type Vector = readonly number[];

export const dot = (a: Vector, b: Vector): number => a.reduce((sum, value, at) => sum + value * b[at]!, 0);

/** A straight-line model of some errors around a point. */
export interface LinearModel {
  readonly point: Vector;
  readonly errors: Vector;
  /** For each coordinate, how the errors change with it. */
  readonly slopes: readonly Vector[];
}

const MOST_SWEEPS = 20_000;
const SETTLED = 1e-9;

/**
 * The point of a box that minimises the model's squared errors plus `pull` times the squared distance from `home`.
 * Coordinate descent solves this bounded ridge regression, which is convex and has only a few unknowns.
 */
export function bestInBox(
  model: LinearModel,
  box: { low: Vector; high: Vector },
  home: Vector,
  pull: number,
): number[] {
  const point = [...model.point];
  let { errors } = model;
  for (let sweep = 0, moved = Infinity; sweep < MOST_SWEEPS && moved > SETTLED; sweep++) {
    moved = 0;
    for (const [at, slope] of model.slopes.entries()) {
      const now = point[at]!;
      const free = now - (dot(slope, errors) + pull * (now - home[at]!)) / (dot(slope, slope) + pull);
      point[at] = Math.min(Math.max(free, box.low[at]!), box.high[at]!);
      const step = point[at] - now;
      errors = errors.map((error, index) => error + slope[index]! * step);
      moved += Math.abs(step);
    }
  }
  return point;
}
