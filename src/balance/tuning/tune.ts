// Turns an experiment's goals and aims into an objective, and plays the games that the search asks for.
import { mean } from 'simple-statistics';
import { unlessRefused } from '../../core/input-error.ts';
import { distinct, sumBy } from '../../core/lists.ts';
import type { Vector } from '../../core/numbers.ts';
import type { MeasureName, Sampler } from '../../core/sampler.ts';
import {
  buildSampler,
  buildSamplers,
  createStoredHost,
  listStartValues,
  withTuned,
  type Experiment,
  type Goal,
  type Tuning,
  type Variant,
} from '../experiment/experiment.ts';
import type { Scheduler } from '../play/scheduler.ts';
import { findGoalEstimate, SLACK } from '../results/goals.ts';
import { Aggregator, measureId } from '../statistics/aggregator.ts';
import { Estimates, nameRate, STRENGTHS } from '../statistics/estimates.ts';
import { measureMargin } from '../statistics/intervals.ts';
import { forecastSearch, optimise, satisfy, type Objective } from './optimise.ts';

/** What tuning wants of some figures of one variant. A figure that no game counted is NaN. */
interface Target {
  readonly variant: string;
  readonly figures: readonly MeasureName[];
  /** The cost is 0 if the figures are as wanted. */
  cost(values: Vector): number;
}

interface GoalTarget extends Target {
  /** Whether these values lie far enough inside the bounds. */
  isSafe(values: Vector): boolean;
  /** Whether these values lie outside the bounds. */
  isMissed(values: Vector): boolean;
}

/** No gain smaller than this, or than the noise of the games, is worth moving a rule across its whole range. */
const LEAST_TOLERANCE = 0.01;
/** Missing a goal by one point costs as much as moving a rule across its whole range. */
const COST_OF_MISS = 100;
/** How far inside its bounds a goal is aimed at, and how far is enough, in margins of its interval. */
const INSET = { aimed: 2, enough: 1.2 };

const dropUnknown = (values: Vector): number[] => values.filter((value) => !Number.isNaN(value));

/** Wants the baseline's rates near their aims or, without aims, near each other. */
function buildAimTarget({ aims, games }: Tuning, { rivals, exhaustive }: Sampler): Target {
  const tolerance = Math.max(LEAST_TOLERANCE, exhaustive ? 0 : 1 / Math.sqrt(games));
  const listErrors = (values: Vector): Vector =>
    aims.length > 0
      ? aims.map(([, aim], at) => (values[at]! || 0) - aim)
      : dropUnknown(values).map((value, _, all) => value - mean(all));
  return {
    variant: 'baseline',
    figures: (aims.length > 0 ? aims.map(([name]) => name) : rivals).map(nameRate),
    cost: (values) => sumBy(listErrors(values), (error) => (error / tolerance) ** 2),
  };
}

/** How far the values miss a goal whose bounds are each moved inwards by `inset`, but never past each other. */
function measureMiss({ figure, min, max }: Goal, values: Vector, inset: number): number {
  const least = min ?? (figure ? -Infinity : 0);
  const drawn = Math.min(inset, ((max ?? Infinity) - least) / 2);
  const [low, high] = [(min ?? -Infinity) + drawn - SLACK, (max ?? Infinity) - drawn + SLACK];
  if (figure) {
    const [value] = values as [number];
    const scale = figure.unit === 'share' ? 1 : Math.max(Math.abs(min ?? 0), Math.abs(max ?? 0)) || 1;
    return Number.isNaN(value) ? 1 : Math.max(0, low - value, value - high) / scale;
  }
  // Every gap counts, and not only the widest, so that closing any of them shows as a gain.
  const gaps = dropUnknown(values).flatMap((one, _, all) => all.map((other) => one - other));
  return sumBy(gaps, (gap) => Math.max(0, gap - high)) + Math.max(0, low - Math.max(0, ...gaps));
}

/** `margin` is that of the goal's interval. Keeping clear of the bounds lets the goal hold in fresh games too. */
const buildGoalTarget = (goal: Goal, { rivals }: Sampler, margin: number): GoalTarget => ({
  variant: goal.variant,
  figures: goal.figure ? [goal.figure] : rivals.map(nameRate),
  cost: (values) => COST_OF_MISS * measureMiss(goal, values, INSET.aimed * margin),
  isSafe: (values) => measureMiss(goal, values, INSET.enough * margin) === 0,
  isMissed: (values) => measureMiss(goal, values, 0) > 0,
});

/** A rough play has this share of the games. Slopes are differences on the same games, which few games measure well. */
const ROUGH = { share: 0.025, fewest: 500 };
/** For each rule, how many times an experiment's games may go into rough plays. */
const ROUGH_BUDGET = 6;

export interface Tuned {
  readonly values: Vector;
  /** The indexes of some goals that the search found no values to meet together. */
  readonly conflict: readonly number[];
}

/** Each figure's mean, by its `measureId`. */
type Means = ReadonlyMap<string, number | null>;

const indexMeans = (estimates: Estimates, variant: number): Means =>
  new Map(estimates.listFigures(variant).map((figure) => [measureId(figure), figure.mean]));

const pickValues = (means: Means, { figures }: Target): Vector =>
  figures.map((figure) => means.get(measureId(figure)) ?? NaN);

const toCacheKey = (variant: string, values: Vector, games: number): string =>
  JSON.stringify([variant, values, games]);

/** All candidates play the same games, from the first on, unless each variant needs a seed of its own. */
class Tuner {
  private readonly roughGames: number;
  private candidates = 0;
  private readonly played = new Map<string, Means>();
  private readonly variants: ReadonlyMap<string, Variant>;
  private readonly samplers: ReadonlyMap<string, Sampler>;

  constructor(
    private readonly experiment: Experiment,
    private readonly tuning: Tuning,
    private readonly scheduler: Scheduler,
  ) {
    const { games } = tuning;
    const { goals } = experiment;
    // Strengths cost many times the games, so they are left out unless a goal needs them.
    const isStrengthNeeded = goals.some(({ figure }) => figure?.table === STRENGTHS);
    const variants = experiment.variants
      .slice(0, tuning.variants.length)
      .map((variant) => (isStrengthNeeded ? variant : { ...variant, strength: undefined }));
    const samplers = buildSamplers({ ...experiment, variants });
    this.roughGames = samplers.some(({ needsOwnSeed }) => needsOwnSeed)
      ? games
      : Math.min(games, Math.max(ROUGH.fewest, Math.ceil(ROUGH.share * games)));
    this.variants = new Map(variants.map((variant) => [variant.name, variant]));
    this.samplers = new Map(variants.map(({ name }, at) => [name, samplers[at]!]));
  }

  async run(): Promise<Tuned> {
    const { experiment, tuning, samplers } = this;
    const { goals } = experiment;
    const { rough, full } = forecastSearch(tuning.rules);
    const judged = distinct(goals.map(({ variant }) => variant));
    const sampled = judged.filter((name) => !this.isExact(name));
    const toConfirm = (experiment.variants.length + tuning.variants.length) * experiment.games;
    this.scheduler.forecast(
      (sampled.length || 1) * (rough * this.roughGames + full * tuning.games) + toConfirm,
    );

    const starts = new Map<string, Estimates>();
    for (const name of judged)
      starts.set(name, await this.estimate(name, [listStartValues(tuning.rules)], tuning.games));
    const targets = goals.map((goal) => {
      const margin = measureMargin(findGoalEstimate(goal, starts.get(goal.variant)!, 0)) ?? 0;
      return buildGoalTarget(goal, samplers.get(goal.variant)!, margin);
    });
    const aims =
      goals.length === 0 || tuning.aims.length > 0 ? [buildAimTarget(tuning, samplers.get('baseline')!)] : [];
    const { values } = await optimise(tuning.rules, this.buildObjective(targets, aims));
    return this.resolveMisses(values, targets);
  }

  /**
   * If `best` misses goals, this searches for one of them alone, and then adds each goal that the values found miss. It
   * ends when all goals hold, or when the chosen goals cannot be met together.
   */
  private async resolveMisses(best: Vector, goals: readonly GoalTarget[]): Promise<Tuned> {
    const chosen: GoalTarget[] = [];
    for (let values = best; ;) {
      const missed = await this.listMissedGoals(values, goals);
      if (missed.length === 0) return { values, conflict: [] };
      const hasFailed = missed.some((goal) => chosen.includes(goal));
      // An exact goal is far quicker to search for.
      if (!hasFailed) chosen.push(missed.find(({ variant }) => this.isExact(variant)) ?? missed[0]!);
      if (hasFailed || chosen.length === goals.length)
        return { values: best, conflict: [...goals.keys()].filter((at) => chosen.includes(goals[at]!)) };
      ({ values } = await satisfy(this.tuning.rules, this.buildObjective(chosen), values));
    }
  }

  private async listMissedGoals(values: Vector, goals: readonly GoalTarget[]): Promise<GoalTarget[]> {
    const missed = [];
    for (const goal of goals) {
      const [means] = await this.play(goal.variant, [values], this.tuning.games);
      if (goal.isMissed(pickValues(means!, goal))) missed.push(goal);
    }
    return missed;
  }

  private isExact(variant: string): boolean {
    return this.samplers.get(variant)!.exhaustive !== undefined;
  }

  private buildObjective(goals: readonly GoalTarget[], aims: readonly Target[] = []): Objective {
    const { rules, games } = this.tuning;
    const targets = [...goals, ...aims];
    const sampled = targets.filter(({ variant }) => !this.isExact(variant));
    const split = (figures: Vector): Map<Target, Vector> => {
      const rest = [...figures];
      return new Map(sampled.map((target) => [target, rest.splice(0, target.figures.length)]));
    };
    const { usualGames = games } = this.samplers.get(sampled[0]?.variant ?? 'baseline')!;
    // Where nothing is random there are no games to budget by, and the search needs as many tries all the same.
    const roughPlays = games === 0 ? 1 / ROUGH.share : Math.max(games, usualGames) / this.roughGames;
    return {
      play: async (settings, isRough) => {
        const figures = settings.map((): number[] => []);
        for (const target of sampled) {
          const played = await this.play(target.variant, settings, isRough ? this.roughGames : games);
          played.forEach((one, at) => figures[at]!.push(...pickValues(one, target)));
        }
        return figures;
      },
      figureCost: (figures) => sumBy([...split(figures)], ([target, own]) => target.cost(own)),
      exactCost: this.buildExactCost(targets),
      ...(goals.length > 0 && {
        isMet: (values, figures) => {
          const own = split(figures);
          const isSafe = goals.every((goal) => !own.has(goal) || goal.isSafe(own.get(goal)!));
          return isSafe && this.buildExactCost(goals)(values) === 0;
        },
      }),
      roughBudget: ROUGH_BUDGET * rules.length * roughPlays,
    };
  }

  /** The search rounds its points to each rule's grain, so it asks for the same setting often, and costs are cached. */
  private buildExactCost(targets: readonly Target[]): Objective['exactCost'] {
    const costs = new Map<string, number>();
    const computeCost = (values: Vector): number =>
      unlessRefused(() =>
        sumBy([...this.variants.keys()], (name) => this.computeExactCost(name, values, targets)),
      ) ?? Infinity;
    return (values) => {
      const id = values.join();
      if (!costs.has(id)) costs.set(id, computeCost(values));
      return costs.get(id)!;
    };
  }

  /** Throws if the variant cannot be played with these values, whether or not it has exact targets. */
  private computeExactCost(name: string, values: Vector, all: readonly Target[]): number {
    const targets = all.filter(({ variant }) => variant === name && this.isExact(name));
    const { game, files } = this.experiment;
    const sampler = buildSampler(
      game,
      withTuned(this.variants.get(name)!, this.tuning, values),
      createStoredHost(files),
    );
    if (targets.length === 0) return 0;
    const needed = new Set(targets.flatMap(({ figures }) => figures.map(measureId)));
    const measures = sampler.measures.filter((measure) => needed.has(measureId(measure)));
    const aggregator = new Aggregator([{ ...sampler, measures, rivals: [] }]);
    const means = indexMeans(new Estimates(aggregator, aggregator.emptySums()), 0);
    return sumBy(targets, (target) => target.cost(pickValues(means, target)));
  }

  /** Returns the means of each setting, and plays only the settings that have not been played before. */
  private async play(name: string, settings: readonly Vector[], games: number): Promise<Means[]> {
    const byId = new Map(settings.map((values) => [toCacheKey(name, values, games), values]));
    const fresh = [...byId].flatMap(([id, values]) => (this.played.has(id) ? [] : [values]));
    if (fresh.length > 0) await this.estimate(name, fresh, games);
    return settings.map((values) => this.played.get(toCacheKey(name, values, games))!);
  }

  /** Plays a variant for each setting. Only the means are cached, since a search plays thousands of settings. */
  private async estimate(name: string, settings: readonly Vector[], games: number): Promise<Estimates> {
    const variants = settings.map((values) => ({
      ...withTuned(this.variants.get(name)!, this.tuning, values),
      // A variant's own seed follows from its name.
      name: `candidate ${++this.candidates}`,
    }));
    const aggregator = new Aggregator(buildSamplers({ ...this.experiment, variants }));
    const sums = aggregator.emptySums();
    if (!this.isExact(name)) await this.scheduler.play(variants, { first: 1, last: games }, sums);
    const estimates = new Estimates(aggregator, sums);
    settings.forEach((values, at) =>
      this.played.set(toCacheKey(name, values, games), indexMeans(estimates, at)),
    );
    return estimates;
  }
}

/** Finds the values nearest to today's that meet the goals, or else that best meet the aims. */
export const tune = (experiment: Experiment, tuning: Tuning, scheduler: Scheduler): Promise<Tuned> =>
  new Tuner(experiment, tuning, scheduler).run();
