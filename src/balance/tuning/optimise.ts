import { distinct, sumBy } from '../../core/lists.ts';
import { tidy } from '../../core/numbers.ts';
import { Random } from '../../core/random.ts';
import type { TunedRule } from '../experiment/experiment.ts';
import { dot, type Vector } from '../statistics/vector.ts';
import { evolve } from './evolve.ts';

/** What a search minimises, beside the size of its change. Moving one rule across its whole range costs 1. */
export interface Objective {
  /** The figures that chance has a part in, under each setting of the rules. A rough play has fewer games. */
  play(settings: readonly Vector[], isRough: boolean): Promise<Vector[]>;
  costOf(figures: Vector): number;
  /** The cost of the figures that are exact, and quick to get. Infinite for a setting that the game refuses. */
  exactCostOf(values: Vector): number;
  /** Where there are goals: whether a setting meets them. */
  isMet?(values: Vector, figures: Vector): boolean;
  /** How many rough plays may go into meeting the goals, once straight lines have failed to. */
  readonly roughBudget: number;
}

export interface Trial {
  readonly values: Vector;
  readonly figures: Vector;
  readonly cost: number;
}

/** Stands in for the full games: the figures of some settings, of which only the differences need be right. */
type Surrogate = (settings: readonly Vector[]) => Promise<Vector[]>;

const MOST_STEPS = 6;
const CORRECTIONS = 2;
/** How far the first step may go, and where the search ends, as parts of each rule's range. */
const [FIRST_REACH, LAST_REACH] = [0.4, 0.02];
/** A reach at which slopes are measured between the ends of each range, which leads past a local minimum. */
const END_TO_END = 2;
/** A step that gains less than this part of what the model promised shows that the model is too coarse. */
const GOOD_STEP = 0.5;
/** A gain below this part of the cost is not worth more games. */
const LEAST_GAIN = 0.001;
/** The settings that one search of a straight-line model tries, for each rule. */
const TRIES_PER_RULE = 150;
const MOST_ROUGH_SEARCHES = 5;
/** How far a search on rough plays goes: so much for each root of the cost of the miss, within bounds. */
const ROUGH_REACH = { perMiss: 0.06, least: 0.04, most: 0.35 };
const TIDYINGS = 2;

/** About as many settings as a search plays, roughly and in full, if straight lines serve. */
export const forecastSearch = (rules: readonly TunedRule[]): { rough: number; full: number } => ({
  rough: MOST_STEPS * 2 * rules.length,
  full: 1 + MOST_STEPS * CORRECTIONS,
});

/**
 * A search in a trust region. Figures that take many games are stood in for by a model: straight lines, or failing
 * those, a few games. Exact ones are worked out for every setting, since they move in stairs that no line would follow.
 */
class Search {
  private readonly random = new Random(0);

  constructor(
    private readonly rules: readonly TunedRule[],
    private readonly objective: Objective,
  ) {}

  async run(isAnyEnough: boolean): Promise<Trial> {
    const { rules, objective } = this;
    const start = await this.play(listStartValues(rules));
    let best = start;
    const isMet = (): boolean | undefined => objective.isMet?.(best.values, best.figures);
    for (let step = 0, reach = FIRST_REACH; step < MOST_STEPS && reach >= LAST_REACH; step++) {
      if (isAnyEnough && isMet()) return best;
      const { found, isAsPromised } = await this.followLines(best, reach);
      best = found;
      if (!isAsPromised) reach /= 2;
      if (isMet() === false && best.figures.length > 0) break;
    }
    if (!objective.isMet) return (await this.followLines(best, END_TO_END)).found;

    const fewGames: Surrogate = (settings) => objective.play(settings, true);
    const budget = objective.roughBudget / MOST_ROUGH_SEARCHES;
    for (let search = 0; search < MOST_ROUGH_SEARCHES && !isMet(); search++) {
      const { perMiss, least, most } = ROUGH_REACH;
      const reach = clamp(perMiss * Math.sqrt(best.cost - measureMove(rules, best.values)), least, most);
      // Where nothing near today's values has gained, they lie on a plateau.
      const proposal = await this.searchModel(fewGames, best, best === start ? 1 : reach, budget);
      if (proposal === best && reach === most) break;
      const played = await this.play(proposal.values);
      if (played.cost < best.cost) best = played;
    }
    return best;
  }

  private async followLines(from: Trial, reach: number): Promise<{ found: Trial; isAsPromised: boolean }> {
    const lines = await this.fitLines(from.values, reach);
    const budget = TRIES_PER_RULE * this.rules.length;
    let [found, promised] = [from, 0];
    // Where the model was wrong, it is laid through what was measured, and searched again close by.
    for (let at = 0, last = from; at <= CORRECTIONS; at++) {
      const proposal = await this.searchModel(lines, last, reach / 3 ** at, budget);
      const gain = found.cost - proposal.cost;
      if (gain <= LEAST_GAIN * found.cost) break;
      promised ||= gain;
      last = await this.play(proposal.values);
      if (last.cost < found.cost) found = last;
    }
    return { found, isAsPromised: from.cost - found.cost > GOOD_STEP * promised };
  }

  private async play(values: Vector): Promise<Trial> {
    const { objective } = this;
    const [figures] = (await objective.play([values], false)) as [Vector];
    return {
      values,
      figures,
      cost: measureMove(this.rules, values) + objective.costOf(figures) + objective.exactCostOf(values),
    };
  }

  /** Rates move in stairs too, so each slope is measured across the region. */
  private async fitLines(centre: Vector, reach: number): Promise<Surrogate> {
    const { rules, objective } = this;
    const ends = rules.flatMap((rule, at) => {
      const span = Math.max((reach * measureRange(rule)) / 2, rule.grain);
      return [-span, span]
        .map((shift) => centre.with(at, snap(centre[at]! + shift, rule)))
        .map((end) => (objective.exactCostOf(end) < Infinity ? end : centre));
    });
    const figures = await objective.play(ends, true);
    const slopes = figures[0]!.map((_, figure) =>
      rules.map((__, at) => {
        const [below, above] = [2 * at, 2 * at + 1];
        return (
          (figures[above]![figure]! - figures[below]![figure]!) / (ends[above]![at]! - ends[below]![at]!) || 0
        );
      }),
    );
    return (settings) => Promise.resolve(settings.map((values) => slopes.map((slope) => dot(slope, values))));
  }

  /** The best setting near a centre, if its figures change as the model's do. */
  private async searchModel(model: Surrogate, centre: Trial, reach: number, budget: number): Promise<Trial> {
    const { rules, objective, random } = this;
    const [modelled] = (await model([centre.values])) as [Vector];
    let best = centre;
    /** A setting that costs `limit` without its games is not played. */
    const attempt = async (settings: readonly Vector[], limit = Infinity): Promise<number[]> => {
      const costs = settings.map((values) => measureMove(rules, values) + objective.exactCostOf(values));
      const playable = [...costs.keys()].filter((at) => costs[at]! < limit);
      (await model(playable.map((at) => settings[at]!))).forEach((own, index) => {
        const at = playable[index]!;
        const figures = own.map(
          (value, figure) => value + (centre.figures[figure]! - modelled[figure]! || 0),
        );
        const cost = (costs[at]! += objective.costOf(figures));
        if (cost < best.cost) best = { values: settings[at]!, figures, cost };
      });
      return costs;
    };
    const allowed = (value: number, at: number): number => {
      const [rule, from] = [rules[at]!, centre.values[at]!];
      const span = Math.max(reach * measureRange(rule), rule.grain);
      return snap(clamp(value, from - span, from + span), rule);
    };

    const scaled = (values: Vector): Vector => values.map((value, at) => value / measureRange(rules[at]!));
    const lastStride = Math.min(...rules.map((rule) => rule.grain / measureRange(rule))) / 4;
    const start = scaled(centre.values);
    await evolve(
      { start, stride: Math.max(reach / 3, 2 * lastStride), lastStride, budget, random },
      async (points) => {
        const settings = points.map((point) =>
          point.map((part, at) => allowed(part * measureRange(rules[at]!), at)),
        );
        // Without a cost for straying past the bounds, the points would drift off where all are alike.
        const strayed = settings.map((values, at) =>
          Math.hypot(...scaled(values).map((part, rule) => part - points[at]![rule]!)),
        );
        return (await attempt(settings)).map((cost, at) => cost * (1 + strayed[at]! ** 2));
      },
    );

    // Chance leaves every rule a little off, so each is moved back for as long as that gains.
    for (let pass = 0; pass < TIDYINGS; pass++) {
      for (const [at, rule] of rules.entries()) {
        for (let before; before !== best;) {
          const { values } = (before = best);
          await attempt(
            listStepsBack(values[at]!, rule).map((value) => values.with(at, value)),
            best.cost,
          );
        }
      }
    }
    return best;
  }
}

export const optimise = (rules: readonly TunedRule[], objective: Objective): Promise<Trial> =>
  new Search(rules, objective).run(false);

/** The first setting found that meets the goals, keeping near to these values in place of today's. */
export function satisfy(rules: readonly TunedRule[], objective: Objective, near: Vector): Promise<Trial> {
  const moved = rules.map((rule, at) => ({ ...rule, today: near[at]! }));
  return new Search(moved, objective).run(true);
}

// The values that tuned rules may take.

export const clamp = (value: number, low: number, high: number): number =>
  Math.min(Math.max(value, low), high);

export const measureRange = ({ low, high }: TunedRule): number => high - low;

export const snap = (value: number, { low, high, grain }: TunedRule): number =>
  clamp(tidy(Math.round(value / grain) * grain), low, high);

/** Today's values, or the nearest that the ranges allow. */
export const listStartValues = (rules: readonly TunedRule[]): Vector =>
  rules.map(({ today, low, high }) => clamp(today, low, high));

/** All the way back to today's value, half of it, a quarter and so on; and a grain to either side. */
export function listStepsBack(value: number, rule: TunedRule): number[] {
  const shifts = [-rule.grain, rule.grain];
  for (let shift = rule.today - value; Math.abs(shift) > rule.grain; shift /= 2) shifts.push(shift);
  return distinct(shifts.map((shift) => snap(value + shift, rule))).filter((other) => other !== value);
}

/** Moving one rule across its whole range makes 1. */
export const measureMove = (rules: readonly TunedRule[], values: Vector): number =>
  sumBy([...rules.entries()], ([at, rule]) => ((values[at]! - rule.today) / measureRange(rule)) ** 2);
