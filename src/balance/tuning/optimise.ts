// Searches for values of some rules that have a low cost. It knows nothing of games but what a `CostFunction` tells it.
import { distinct, sumBy } from '../../core/lists.ts';
import { clamp, dot, tidy, type Vector } from '../../core/numbers.ts';
import { Random } from '../../core/random.ts';
import { listStartValues, type TunedRule } from '../experiment/experiment.ts';
import { evolve } from './evolve.ts';

/** What a search minimises, together with the size of its change. Moving one rule across its whole range costs 1. */
export interface CostFunction {
  /** Plays each setting of the rules, and returns the figures that are random. A rough play has fewer games. */
  play(settings: readonly Vector[], isRough: boolean): Promise<Vector[]>;
  figureCost(figures: Vector): number;
  /** The cost of the exact figures, which are quick to compute. It is infinite if the game refuses the setting. */
  exactCost(values: Vector): number;
  /** Whether a setting meets the goals. Absent if there are no goals. */
  isMet?(values: Vector, figures: Vector): boolean;
  /** How many rough plays the search may spend on the goals, once linear models have failed to meet them. */
  readonly roughBudget: number;
}

/** A setting of the rules, with its random figures and its whole cost. */
export interface Evaluation {
  readonly values: Vector;
  readonly figures: Vector;
  readonly cost: number;
}

/** A cheap stand-in for the full games. Only the differences between its figures need to be right. */
type Surrogate = (settings: readonly Vector[]) => Promise<Vector[]>;

const MOST_STEPS = 6;
/** How many times a step may search its linear model again. */
const CORRECTIONS = 2;
/** The first and the smallest radius of the trust region, as a share of each rule's range. */
const [FIRST_RADIUS, LAST_RADIUS] = [0.4, 0.02];
/** At this radius slopes are measured between the ends of each range, which can lead past a local minimum. */
const END_TO_END = 2;
/** A step that gains less than this part of what the model promised shows that the model is too coarse. */
const GOOD_STEP = 0.5;
/** A gain below this part of the cost is not worth more games. */
const LEAST_GAIN = 0.001;
/** How many settings one search of a linear model tries, for each rule. */
const TRIES_PER_RULE = 150;
const MOST_ROUGH_SEARCHES = 5;
/** The radius of a search on rough plays is `perMiss` times the root of the miss's cost, within these bounds. */
const ROUGH_RADIUS = { perMiss: 0.06, least: 0.04, most: 0.35 };
const RETREAT_PASSES = 2;

/** Roughly how many settings a search plays, with few games and with all, if linear models are enough. */
export const forecastSearch = (rules: readonly TunedRule[]): { rough: number; full: number } => ({
  rough: MOST_STEPS * 2 * rules.length,
  full: 1 + MOST_STEPS * CORRECTIONS,
});

const measureRange = ({ low, high }: TunedRule): number => high - low;

export const snap = (value: number, { low, high, grain }: TunedRule): number =>
  clamp(tidy(Math.round(value / grain) * grain), low, high);

/** The values all the way back to today's, half of the way, a quarter and so on, and one grain to either side. */
function listStepsBack(value: number, rule: TunedRule): number[] {
  const shifts = [-rule.grain, rule.grain];
  for (let shift = rule.today - value; Math.abs(shift) > rule.grain; shift /= 2) shifts.push(shift);
  return distinct(shifts.map((shift) => snap(value + shift, rule))).filter((other) => other !== value);
}

/** The size of a change: the sum of each rule's squared move, as a share of its range. */
const measureMove = (rules: readonly TunedRule[], values: Vector): number =>
  sumBy([...rules.entries()], ([at, rule]) => ((values[at]! - rule.today) / measureRange(rule)) ** 2);

/** Plays a setting with all the games. */
export async function evaluate(
  rules: readonly TunedRule[],
  objective: CostFunction,
  values: Vector,
): Promise<Evaluation> {
  const [figures] = (await objective.play([values], false)) as [Vector];
  const cost = measureMove(rules, values) + objective.figureCost(figures) + objective.exactCost(values);
  return { values, figures, cost };
}

/**
 * A trust-region search. Figures that take many games come from a surrogate: first a linear model, and rough plays if
 * that fails. Exact figures are computed for every setting, since they are step functions that no line fits.
 */
class Search {
  private readonly random = new Random(0);

  constructor(
    private readonly rules: readonly TunedRule[],
    private readonly objective: CostFunction,
  ) {}

  async run(stopsWhenMet: boolean): Promise<Evaluation> {
    const start = await this.play(listStartValues(this.rules));
    let best = start;
    for (let step = 0, radius = FIRST_RADIUS; step < MOST_STEPS && radius >= LAST_RADIUS; step++) {
      if (stopsWhenMet && this.isMet(best)) return best;
      const { found, isAsPromised } = await this.followLines(best, radius);
      best = found;
      if (!isAsPromised) radius /= 2;
      if (this.isMet(best) === false && best.figures.length > 0) break;
    }
    return this.objective.isMet
      ? this.searchRoughly(start, best)
      : (await this.followLines(best, END_TO_END)).found;
  }

  /** Undefined if there are no goals. */
  private isMet({ values, figures }: Evaluation): boolean | undefined {
    return this.objective.isMet?.(values, figures);
  }

  /** Goes on from `best` until the goals are met, with rough plays as the surrogate. */
  private async searchRoughly(start: Evaluation, best: Evaluation): Promise<Evaluation> {
    const { rules, objective } = this;
    const { perMiss, least, most } = ROUGH_RADIUS;
    const playRoughly: Surrogate = (settings) => objective.play(settings, true);
    const budget = objective.roughBudget / MOST_ROUGH_SEARCHES;
    for (let search = 0; search < MOST_ROUGH_SEARCHES && !this.isMet(best); search++) {
      const radius = clamp(perMiss * Math.sqrt(best.cost - measureMove(rules, best.values)), least, most);
      // If nothing near today's values has gained, the cost is flat there, so the whole ranges are searched.
      const proposal = await this.searchModel(playRoughly, best, best === start ? 1 : radius, budget);
      if (proposal === best && radius === most) break;
      const played = await this.play(proposal.values);
      if (played.cost < best.cost) best = played;
    }
    return best;
  }

  /** One step: fits a linear model around `from`, and plays the best settings of that model in full. */
  private async followLines(
    from: Evaluation,
    radius: number,
  ): Promise<{ found: Evaluation; isAsPromised: boolean }> {
    const lines = await this.fitLines(from.values, radius);
    const budget = TRIES_PER_RULE * this.rules.length;
    let [found, promised] = [from, 0];
    // If a proposal is not as the model said, the model is shifted to match it, and searched again close by.
    for (let at = 0, last = from; at <= CORRECTIONS; at++) {
      const proposal = await this.searchModel(lines, last, radius / 3 ** at, budget);
      const gain = found.cost - proposal.cost;
      if (gain <= LEAST_GAIN * found.cost) break;
      promised ||= gain;
      last = await this.play(proposal.values);
      if (last.cost < found.cost) found = last;
    }
    return { found, isAsPromised: from.cost - found.cost > GOOD_STEP * promised };
  }

  private play(values: Vector): Promise<Evaluation> {
    return evaluate(this.rules, this.objective, values);
  }

  /** Fits a linear model. Rates are step functions too, so each slope is measured across the whole region. */
  private async fitLines(centre: Vector, radius: number): Promise<Surrogate> {
    const { rules, objective } = this;
    const ends = rules.flatMap((rule, at) => {
      const span = Math.max((radius * measureRange(rule)) / 2, rule.grain);
      return [-span, span]
        .map((shift) => centre.with(at, snap(centre[at]! + shift, rule)))
        .map((end) => (objective.exactCost(end) < Infinity ? end : centre));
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

  /** Finds the setting within `radius` of the centre that the model rates best. */
  private async searchModel(
    model: Surrogate,
    centre: Evaluation,
    radius: number,
    budget: number,
  ): Promise<Evaluation> {
    const [atCentre] = (await model([centre.values])) as [Vector];
    const offsets = atCentre.map((modelled, figure) => centre.figures[figure]! - modelled || 0);
    const shifted: Surrogate = async (settings) =>
      (await model(settings)).map((figures) => figures.map((value, figure) => value + offsets[figure]!));
    const search = new SurrogateSearch(this.rules, this.objective, shifted, centre);
    await search.explore(radius, budget, this.random);
    await search.retreat();
    return search.best;
  }
}

/** One search of a surrogate, which keeps the best setting that it has rated. */
class SurrogateSearch {
  constructor(
    private readonly rules: readonly TunedRule[],
    private readonly objective: CostFunction,
    private readonly model: Surrogate,
    public best: Evaluation,
  ) {}

  /** Rates up to `budget` settings within `radius` of the best one, as the evolution strategy draws them. */
  async explore(radius: number, budget: number, random: Random): Promise<void> {
    const { rules } = this;
    const centre = this.best.values;
    // The strategy's points measure each rule in units of its range.
    const toPoint = (values: Vector): Vector => values.map((value, at) => value / measureRange(rules[at]!));
    const toSetting = (point: Vector): Vector =>
      rules.map((rule, at) => {
        const span = Math.max(radius * measureRange(rule), rule.grain);
        return snap(clamp(point[at]! * measureRange(rule), centre[at]! - span, centre[at]! + span), rule);
      });
    const lastStepSize = Math.min(...rules.map((rule) => rule.grain / measureRange(rule))) / 4;
    const stepSize = Math.max(radius / 3, 2 * lastStepSize);
    await evolve({ start: toPoint(centre), stepSize, lastStepSize, budget, random }, async (points) => {
      const settings = points.map(toSetting);
      // Points past the bounds all give the same setting, so without a penalty the strategy would drift off there.
      const strayed = settings.map((values, at) =>
        Math.hypot(...toPoint(values).map((part, rule) => part - points[at]![rule]!)),
      );
      return (await this.rate(settings)).map((cost, at) => cost * (1 + strayed[at]! ** 2));
    });
  }

  /** Random draws leave every rule a little off, so each is moved back towards today's value while that gains. */
  async retreat(): Promise<void> {
    for (let pass = 0; pass < RETREAT_PASSES; pass++) {
      for (const [at, rule] of this.rules.entries()) {
        let before: Evaluation;
        do {
          before = this.best;
          const { values, cost } = before;
          const settings = listStepsBack(values[at]!, rule).map((value) => values.with(at, value));
          await this.rate(settings, cost);
        } while (this.best !== before);
      }
    }
  }

  /** Returns each setting's cost. A setting that costs `limit` even without its random figures is not modelled. */
  private async rate(settings: readonly Vector[], limit = Infinity): Promise<number[]> {
    const { rules, objective } = this;
    const costs = settings.map((values) => measureMove(rules, values) + objective.exactCost(values));
    const playable = [...costs.keys()].filter((at) => costs[at]! < limit);
    (await this.model(playable.map((at) => settings[at]!))).forEach((figures, index) => {
      const at = playable[index]!;
      const cost = (costs[at]! += objective.figureCost(figures));
      if (cost < this.best.cost) this.best = { values: settings[at]!, figures, cost };
    });
    return costs;
  }
}

/** Finds the setting with the lowest cost that the search can reach. */
export const optimise = (rules: readonly TunedRule[], objective: CostFunction): Promise<Evaluation> =>
  new Search(rules, objective).run(false);

/** Finds any setting that meets the goals, keeping close to `near` instead of today's values. */
export function satisfy(
  rules: readonly TunedRule[],
  objective: CostFunction,
  near: Vector,
): Promise<Evaluation> {
  const moved = rules.map((rule, at) => ({ ...rule, today: near[at]! }));
  return new Search(moved, objective).run(true);
}
