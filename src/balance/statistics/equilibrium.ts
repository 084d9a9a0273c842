// Which rivals players would pick, if each picks without seeing the other's choice. That is a symmetric zero-sum game,
// whose equilibria are the mixes that no single rival beats.
import { solve, type Constraint, type Solution } from 'yalps';
import type { Unit } from '../../core/sampler.ts';
import type { Estimate } from './intervals.ts';
import { EVEN, reverseScore, type Matchup } from './matchups.ts';

export interface Equilibrium {
  /**
   * How often each rival would be picked. `low` and `high` bound that for every table within the matchups' intervals,
   * and for every equilibrium if there are several.
   */
  readonly mix: Readonly<Record<string, Estimate>>;
  /** The rival that clearly beats every other, if there is one. */
  readonly dominant: string | null;
  /** The rivals that may beat every other, as far as the intervals show. */
  readonly mayDominate: readonly string[];
  /** The rivals that have no part in any equilibrium of any table within the intervals. */
  readonly neverPicked: readonly string[];
}

/** How far the row's rival is ahead of the column's, scaled to lie between -1 and 1. */
type Leads = readonly (readonly number[])[];

/** An exact table often has just one equilibrium, which rounding would lose without this tolerance. */
const TOLERANCE = 1e-8;
/** Shares and leads are rounded to this many decimals, which is well clear of what the tolerance adds to them. */
const DECIMALS = 4;

const toDecimals = (value: number): number => Number(value.toFixed(DECIMALS)) + 0;

/**
 * The mixes of the `pickable` rivals that no rival beats. The shares have only upper limits, so that picking nothing is a
 * valid start: the solver's own search for a start can cycle on a table with ties.
 */
class UnbeatenMixes {
  constructor(
    private readonly leads: Leads,
    private readonly pickable: readonly number[],
  ) {}

  /** The largest weighted sum of shares that any of these mixes has. Each weight is from -1 to 1. */
  maximise(weigh: (rival: number) => number): number {
    // With this added, every weight is positive, so the best shares add up to their limit of 1.
    const offset = 2;
    return (
      this.solve(
        (rival) => weigh(rival) + offset,
        () => 'total',
      ).result - offset
    );
  }

  /** The mix whose largest share is smallest, so that rivals which are exactly even get the same share. */
  findMostEven(): number[] {
    const { result, variables } = this.solve(
      () => 1,
      (rival) => `share of ${rival}`,
    );
    const shares = new Map(variables);
    return this.leads.map((_, rival) => (shares.get(rival) ?? 0) / result);
  }

  /** The shares of the rivals for which `nameLimit` gives the same name add up to at most 1. */
  private solve(weigh: (rival: number) => number, nameLimit: (rival: number) => string): Solution<number> {
    const { leads, pickable } = this;
    const constraints = new Map<string, Constraint>([
      // Each constraint has its own tolerance, since exact ties can also make the solver cycle.
      ...leads.map((_, at) => [`against ${at}`, { min: -TOLERANCE * Math.sqrt(at + 2) }] as const),
      ...pickable.map((rival) => [nameLimit(rival), { max: 1 }] as const),
    ]);
    const variables = pickable.map((rival) => {
      const against = leads[rival]!.map((lead, at) => [`against ${at}`, lead] as const);
      return [rival, new Map([['objective', weigh(rival)], [nameLimit(rival), 1], ...against])] as const;
    });
    const solution = solve(
      { objective: 'objective', constraints, variables },
      { precision: TOLERANCE / 100 },
    );
    if (solution.status === 'optimal') return solution;
    throw new Error(`the linear programme of an equilibrium is ${solution.status}`);
  }
}

/**
 * Leaves out each rival that loses to every unbeaten mix, even by the upper ends of its intervals: a rival that is
 * picked draws with the equilibrium. Fewer rivals leave fewer mixes, so the test is repeated.
 */
function listPickable(highs: Leads, rivals: readonly number[]): readonly number[] {
  const mixes = new UnbeatenMixes(highs, rivals);
  const left = rivals.filter(
    (rival) => toDecimals(mixes.maximise((opponent) => highs[rival]![opponent]!)) >= 0,
  );
  return left.length < rivals.length ? listPickable(highs, left) : rivals;
}

/** Returns undefined if some pair's score, or its interval in a random experiment, is unknown. */
export function findEquilibrium(
  rivals: readonly string[],
  matchups: readonly Matchup[],
  { unit, isExact }: { unit: Unit; isExact: boolean },
): Equilibrium | undefined {
  if (matchups.some(({ score }) => (isExact ? score.mean : score.high) === null)) return undefined;
  const scores = rivals.map(() => new Map<string, Estimate>());
  for (const { rivals: pair, score } of matchups) {
    scores[rivals.indexOf(pair[0])]!.set(pair[1], score);
    scores[rivals.indexOf(pair[1])]!.set(pair[0], reverseScore(score, unit));
  }
  const tabulate = (end: keyof Estimate): Leads => {
    const leads = scores.map((own) =>
      rivals.map((other) => (own.get(other)?.[end] ?? EVEN[unit]) - EVEN[unit]),
    );
    const widest = Math.max(...leads.flat().map(Math.abs)) || 1;
    return leads.map((row) => row.map((lead) => lead / widest));
  };
  const means = tabulate('mean');
  // The true equilibrium is still unbeaten if each of its leads is raised to the upper end of its interval.
  const highs = isExact ? means : tabulate('high');
  const all = [...rivals.keys()];
  const pickable = listPickable(highs, all);
  const possible = new UnbeatenMixes(highs, pickable);
  const mix = new UnbeatenMixes(means, all).findMostEven().map((share, rival): Estimate => {
    const findEnd = (sign: number): number =>
      toDecimals(sign * possible.maximise((one) => (one === rival ? sign : 0)));
    return { mean: toDecimals(share), low: findEnd(-1), high: findEnd(1) };
  });
  const countClearWins = (name: string): number =>
    matchups.filter(({ rivals: [ahead], isClear }) => isClear && ahead === name).length;
  return {
    mix: Object.fromEntries(rivals.map((name, rival) => [name, mix[rival]!])),
    dominant: rivals.find((name) => countClearWins(name) === rivals.length - 1) ?? null,
    mayDominate: rivals.filter((_, rival) =>
      highs[rival]!.every((lead, other) => other === rival || lead > 0),
    ),
    neverPicked: rivals.filter((_, rival) => mix[rival]!.high === 0),
  };
}
