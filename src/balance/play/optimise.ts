import { tidy } from '../../core/numbers.ts';
import type { TunedRule } from '../experiment/experiment.ts';
import { bestInBox, dot, type Vector } from './least-squares.ts';

/** How far each rate is from its aim under each setting of the rules; undefined for a setting that the game refuses. */
export type Evaluate = (settings: readonly Vector[]) => Promise<(Vector | undefined)[]>;

interface Candidate {
  readonly values: Vector;
  readonly errors: Vector;
  readonly cost: number;
}

const MOST_STEPS = 10;
/** How far the first step may go, and where the search ends, as parts of each rule's range. */
const FIRST_REACH = 0.4;
const LAST_REACH = 0.02;
/** A step that leaves more than this part of the cost shows that the model is too coarse. */
const GOOD_STEP = 0.7;
/** Errors within this part of the tolerance are mostly the noise of the games, which finer steps would only chase. */
const CLOSE_ENOUGH = 0.25;
const STEP_LENGTHS = [1, 0.5];

/** The most settings that a search evaluates. */
export const searchSize = (rules: readonly TunedRule[]): number =>
  1 + MOST_STEPS * (2 * rules.length + STEP_LENGTHS.length);

const widthOf = ({ low, high }: TunedRule): number => high - low;

function snap(value: number, { low, high, grain }: TunedRule): number {
  return Math.min(Math.max(tidy(Math.round(value / grain) * grain), low), high);
}

/**
 * Gauss-Newton in a trust region. Rates move in stairs, as when more HP outlasts one more hit, so slopes are
 * measured across the whole region, and a probe that beats the model's step is taken instead.
 * Moving a rule across its whole range costs as much as an error of `tolerance`.
 */
export async function optimise(
  rules: readonly TunedRule[],
  tolerance: number,
  evaluate: Evaluate,
): Promise<Vector> {
  const scaled = (values: Vector): Vector => values.map((value, at) => value / widthOf(rules[at]!));
  const home = scaled(rules.map(({ today }) => today));
  const pull = tolerance ** 2;
  const seen = new Map<string, Candidate | undefined>();

  async function attempt(settings: readonly Vector[]): Promise<(Candidate | undefined)[]> {
    const fresh = [...new Map(settings.map((values) => [String(values), values])).values()].filter(
      (values) => !seen.has(String(values)),
    );
    const results = fresh.length > 0 ? await evaluate(fresh) : [];
    fresh.forEach((values, at) => {
      const errors = results[at];
      const change = scaled(values).map((value, rule) => value - home[rule]!);
      seen.set(
        String(values),
        errors && { values, errors, cost: dot(errors, errors) + pull * dot(change, change) },
      );
    });
    return settings.map((values) => seen.get(String(values)));
  }

  async function slopesAround(centre: Candidate, reach: number): Promise<Vector[]> {
    const probes = await attempt(
      rules.flatMap((rule, at) => {
        const span = Math.max((reach * widthOf(rule)) / 2, rule.grain);
        return [-span, span].map((shift) => centre.values.with(at, snap(centre.values[at]! + shift, rule)));
      }),
    );
    return rules.map((rule, at) => {
      const [below = centre, above = centre] = probes.slice(2 * at, 2 * at + 2);
      const run = (above.values[at]! - below.values[at]!) / widthOf(rule);
      return above.errors.map((error, index) => (run === 0 ? 0 : (error - below.errors[index]!) / run));
    });
  }

  async function stepFrom(centre: Candidate, reach: number): Promise<void> {
    const point = scaled(centre.values);
    const model = { point, errors: centre.errors, slopes: await slopesAround(centre, reach) };
    const box = {
      low: rules.map((rule, at) => Math.max(point[at]! - reach, rule.low / widthOf(rule))),
      high: rules.map((rule, at) => Math.min(point[at]! + reach, rule.high / widthOf(rule))),
    };
    const target = bestInBox(model, box, home, pull);
    await attempt(
      STEP_LENGTHS.map((length) =>
        rules.map((rule, at) => {
          const shift = length * (target[at]! - point[at]!) * widthOf(rule);
          return Math.abs(shift) < rule.grain / 2
            ? centre.values[at]!
            : snap(centre.values[at]! + shift, rule);
        }),
      ),
    );
  }

  const [start] = await attempt([rules.map(({ today, low, high }) => Math.min(Math.max(today, low), high))]);
  let best = start!;
  for (let step = 0, reach = FIRST_REACH; step < MOST_STEPS && reach >= LAST_REACH; step++) {
    const { cost } = best;
    await stepFrom(best, reach);
    for (const candidate of seen.values()) if (candidate && candidate.cost < best.cost) best = candidate;
    if (best.cost < GOOD_STEP * cost) continue;
    if (Math.sqrt(dot(best.errors, best.errors)) < CLOSE_ENOUGH * tolerance) break;
    reach /= 2;
  }
  return best.values;
}
