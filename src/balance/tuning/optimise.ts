import { sumOf } from '../../core/lists.ts';
import { tidy } from '../../core/numbers.ts';
import { Random } from '../../core/random.ts';
import type { TunedRule } from '../experiment/experiment.ts';
import type { Vector } from '../statistics/vector.ts';
import { evolve } from './evolve.ts';

/** What a search minimises, beside the size of its change. Moving one rule across its whole range costs 1. */
export interface Objective {
  /** The figures that chance has a part in, under each setting of the rules. A rough play has fewer games. */
  play(settings: readonly Vector[], isRough: boolean): Promise<Vector[]>;
  costOf(figures: Vector): number;
  /** The cost of the figures that are exact, and quick to get. Infinite for a setting that the game refuses. */
  exactCostOf(values: Vector): number;
  /** Whether to stop here, though a smaller change may do as well. */
  suffices?(values: Vector, figures: Vector): boolean;
}

export interface Candidate {
  readonly values: Vector;
  readonly figures: Vector;
  readonly cost: number;
}

const MOST_STEPS = 6;
const CORRECTIONS = 3;
/** How far the first step may go, and where the search ends, as parts of each rule's range. */
const [FIRST_REACH, LAST_REACH] = [0.4, 0.02];
/** A step that gains less than this part of what the model promised shows that the model is too coarse. */
const GOOD_STEP = 0.5;
/** A gain below this part of the cost is not worth more games. */
const LEAST_GAIN = 0.001;
/** The settings that one search of the model tries, for each rule. */
const TRIES_PER_RULE = 150;

/** The most settings that a search plays, roughly and in full. */
export const searchSize = (rules: readonly TunedRule[]): { rough: number; full: number } => ({
  rough: MOST_STEPS * 2 * rules.length,
  full: 1 + MOST_STEPS * CORRECTIONS,
});

const widthOf = ({ low, high }: TunedRule): number => high - low;
const clamp = (value: number, low: number, high: number): number => Math.min(Math.max(value, low), high);
const snap = (value: number, { low, high, grain }: TunedRule): number =>
  clamp(tidy(Math.round(value / grain) * grain), low, high);

/** Today's values, or the nearest that the ranges allow. */
export const startOf = (rules: readonly TunedRule[]): Vector =>
  rules.map(({ today, low, high }) => clamp(today, low, high));

/**
 * A search in a trust region. Figures that take many games are stood in for by a straight-line model, and exact ones
 * are worked out for every setting that is tried, since they move in stairs that no line would follow.
 */
class Search {
  private readonly random = new Random();

  constructor(
    private readonly rules: readonly TunedRule[],
    private readonly objective: Objective,
  ) {}

  async run(): Promise<Candidate> {
    let best = await this.play(startOf(this.rules));
    const isDone = (): boolean => this.objective.suffices?.(best.values, best.figures) ?? false;
    for (let step = 0, reach = FIRST_REACH; step < MOST_STEPS && reach >= LAST_REACH && !isDone(); step++) {
      const before = best;
      const slopes = await this.slopesAround(before.values, reach);
      let promised = 0;
      // Where the model was wrong, it is laid through what was measured, and searched again close by.
      for (let at = 0, last = before; at < CORRECTIONS && !isDone(); at++) {
        const proposal = this.searchModel(last, slopes, reach / 3 ** at);
        const gain = best.cost - proposal.cost;
        if (gain <= LEAST_GAIN * best.cost) break;
        promised ||= gain;
        last = await this.play(proposal.values);
        if (last.cost < best.cost) best = last;
      }
      if (before.cost - best.cost <= GOOD_STEP * promised) reach /= 2;
    }
    return best;
  }

  private candidate(values: Vector, figures: Vector): Candidate {
    const { rules, objective } = this;
    const change = sumOf(
      [...rules.entries()],
      ([at, rule]) => ((values[at]! - rule.today) / widthOf(rule)) ** 2,
    );
    return { values, figures, cost: change + objective.costOf(figures) + objective.exactCostOf(values) };
  }

  private async play(values: Vector): Promise<Candidate> {
    const [figures] = await this.objective.play([values], false);
    return this.candidate(values, figures!);
  }

  /** By rule, how each figure changes with it. Rates move in stairs too, so this is measured across the region. */
  private async slopesAround(values: Vector, reach: number): Promise<Vector[]> {
    const { rules, objective } = this;
    const ends = rules.flatMap((rule, at) => {
      const span = Math.max((reach * widthOf(rule)) / 2, rule.grain);
      return [-span, span]
        .map((shift) => values.with(at, snap(values[at]! + shift, rule)))
        .map((end) => (objective.exactCostOf(end) < Infinity ? end : values));
    });
    const figures = await objective.play(ends, true);
    return rules.map((_, at) => {
      const run = ends[2 * at + 1]![at]! - ends[2 * at]![at]!;
      return figures[2 * at + 1]!.map((above, index) =>
        run === 0 ? 0 : (above - figures[2 * at]![index]!) / run,
      );
    });
  }

  /** The best setting near a centre, if its figures go on along these slopes. */
  private searchModel(centre: Candidate, slopes: readonly Vector[], reach: number): Candidate {
    const { rules, random } = this;
    let best = centre;
    const attempt = (values: Vector): number => {
      const figures = centre.figures.map((figure, index) =>
        slopes.reduce((sum, slope, at) => sum + slope[index]! * (values[at]! - centre.values[at]!), figure),
      );
      const candidate = this.candidate(values, figures);
      if (candidate.cost < best.cost) best = candidate;
      return candidate.cost;
    };
    const allowed = (value: number, at: number): number => {
      const [rule, from] = [rules[at]!, centre.values[at]!];
      const span = Math.max(reach * widthOf(rule), rule.grain);
      return snap(clamp(value, from - span, from + span), rule);
    };

    const evolution = {
      start: rules.map((rule, at) => centre.values[at]! / widthOf(rule)),
      stride: reach / 3,
      lastStride: Math.min(...rules.map((rule) => rule.grain / widthOf(rule))) / 4,
      budget: TRIES_PER_RULE * rules.length,
      random,
    };
    evolve(evolution, (point) => {
      const values = point.map((scaled, at) => allowed(scaled * widthOf(rules[at]!), at));
      // Without a cost for straying past the bounds, the points would drift off where all are alike.
      const strayed = Math.hypot(...point.map((scaled, at) => scaled - values[at]! / widthOf(rules[at]!)));
      return attempt(values) * (1 + strayed ** 2);
    });

    // Chance leaves every rule a little off, so each is put back, or moved by a grain, while that gains.
    const start = startOf(rules);
    for (let before; before !== best;) {
      before = best;
      rules.forEach(({ grain }, at) => {
        const now = best.values[at]!;
        const near = [(now + start[at]!) / 2, now - grain, now + grain].map((value) => allowed(value, at));
        for (const value of new Set([start[at]!, ...near]))
          if (value !== now) attempt(best.values.with(at, value));
      });
    }
    return best;
  }
}

export const optimise = (rules: readonly TunedRule[], objective: Objective): Promise<Candidate> =>
  new Search(rules, objective).run();
