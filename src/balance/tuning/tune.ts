// Runs the search for an experiment's goals and aims, plays the games that it asks for, and checks what it finds.
import { unlessRefused } from '../../core/input-error.ts';
import { distinct, sumBy } from '../../core/lists.ts';
import type { Vector } from '../../core/numbers.ts';
import type { Sampler } from '../../core/sampler.ts';
import {
  buildSampler,
  buildSamplers,
  createStoredHost,
  listStartValues,
  withTuned,
  type Experiment,
  type Tuning,
  type Variant,
} from '../experiment/experiment.ts';
import type { GameRange, KeptDetail } from '../play/play-games.ts';
import type { Scheduler } from '../play/scheduler.ts';
import type { Flip, TuningResult } from '../results/results.ts';
import { Aggregator, measureId } from '../statistics/aggregator.ts';
import { isTallied } from '../statistics/distribution.ts';
import { Estimates, indexFigures, STRENGTHS, type FigureReader } from '../statistics/estimates.ts';
import { findCrossings } from './flip.ts';
import { isClearGain } from './gain.ts';
import {
  evaluate,
  forecastSearch,
  optimise,
  satisfy,
  type Evaluation,
  type CostFunction,
} from './optimise.ts';
import { buildAimTargets, buildGoalTarget, type GoalTarget, type Target } from './targets.ts';

/** A rough play has this share of the games. Slopes are differences on the same games, which few games measure well. */
const ROUGH = { share: 0.025, fewest: 500 };
/** For each rule, how many times an experiment's games may go into rough plays. */
const ROUGH_BUDGET = 6;

export interface Tuned extends Pick<TuningResult, 'conflict' | 'rejected' | 'flip'> {
  readonly values: Vector;
}

const pickValues = (read: FigureReader, { figures }: Target): Vector =>
  figures.map((figure) => read(figure).mean ?? NaN);

const toCacheKey = (variant: string, values: Vector, games: number): string =>
  JSON.stringify([variant, values, games]);

/** All candidates play the same games, from the first on, unless each variant needs a seed of its own. */
class Tuner {
  private readonly roughGames: number;
  private candidates = 0;
  private readonly played = new Map<string, FigureReader>();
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
    const isStrengthNeeded = goals.some(
      ({ figure }) => typeof figure === 'object' && figure.table === STRENGTHS,
    );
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
    const hasAims = goals.length === 0 || tuning.aims.length > 0;
    const judged = distinct([...goals.map(({ variant }) => variant), ...(hasAims ? ['baseline'] : [])]);
    const sampled = judged.filter((name) => !this.isExact(name));
    const toConfirm = (experiment.variants.length + tuning.variants.length) * experiment.games;
    this.scheduler.forecast(
      sampled.length * (rough * this.roughGames + (full + 2) * tuning.games) + toConfirm,
    );

    const starts = new Map<string, Estimates>();
    for (const name of judged)
      starts.set(name, await this.estimate(name, [listStartValues(tuning.rules)], tuning.games));
    const targets = goals.map((goal) =>
      buildGoalTarget(goal, samplers.get(goal.variant)!, starts.get(goal.variant)!),
    );
    const aims = hasAims ? buildAimTargets(tuning, samplers.get('baseline')!, starts.get('baseline')!) : [];
    const objective = this.buildObjective(targets, aims);
    const all = [...targets, ...aims];
    const { best, flip } = await this.tryCrossings(await optimise(tuning.rules, objective), all, objective);
    const { values, conflict } = await this.resolveMisses(best.values, targets);
    // Other values than the best are found only if they meet every goal, and then no flip stands in the way.
    return {
      ...(await this.confirm(values, all)),
      conflict,
      ...(flip && values === best.values && { flip }),
    };
  }

  /** Looks on both sides of where a missed target is crossed, for a better setting or else for a flip. */
  private async tryCrossings(
    best: Evaluation,
    targets: readonly Target[],
    objective: CostFunction,
  ): Promise<{ best: Evaluation; flip?: Flip }> {
    const { rules, games } = this.tuning;
    for (const { goal } of targets) {
      const { variant } = goal;
      const sampler = this.samplers.get(variant)!;
      const { settings, flip } = await findCrossings(
        goal,
        sampler,
        rules,
        best.values,
        async (values, isRough) =>
          objective.exactCost(values) < Infinity
            ? (await this.play(variant, [values], isRough ? this.roughGames : games))[0]
            : undefined,
      );
      for (const values of settings) {
        const other = await evaluate(rules, objective, values);
        if (other.cost < best.cost) best = other;
      }
      if (flip) return { best, flip: { ...flip, variant } };
    }
    return { best };
  }

  /** Goes back to today's values unless the games after the search's own show that the change is a gain. */
  private async confirm(values: Vector, targets: readonly Target[]): Promise<Omit<Tuned, 'conflict'>> {
    const { rules, games } = this.tuning;
    const changes = rules.flatMap(({ key, today }, at) =>
      values[at] === today ? [] : [[key, values[at]!] as const],
    );
    if (changes.length === 0) return { values };
    const names = distinct(targets.map(({ goal }) => goal.variant));
    const variants = names
      .map((name) => this.variants.get(name)!)
      .flatMap((today) => [today, withTuned(today, this.tuning, values)]);
    const estimates = await this.playVariants(
      variants,
      { first: games + 1, last: 2 * games },
      { keepsBlocks: true },
    );
    if (isClearGain(targets, names, estimates)) return { values };
    return { values: rules.map(({ today }) => today), rejected: Object.fromEntries(changes) };
  }

  /**
   * If `best` misses goals, this searches for one of them alone, and then adds each goal that the values found miss. It
   * ends when all goals hold, or when the chosen goals cannot be met together.
   */
  private async resolveMisses(
    best: Vector,
    goals: readonly GoalTarget[],
  ): Promise<Pick<Tuned, 'values' | 'conflict'>> {
    const chosen: GoalTarget[] = [];
    for (let values = best; ;) {
      const missed = await this.listMissedGoals(values, goals);
      if (missed.length === 0) return { values, conflict: [] };
      const hasFailed = missed.some((goal) => chosen.includes(goal));
      // An exact goal is far quicker to search for.
      if (!hasFailed) chosen.push(missed.find(({ goal }) => this.isExact(goal.variant)) ?? missed[0]!);
      if (hasFailed || chosen.length === goals.length)
        return { values: best, conflict: [...goals.keys()].filter((at) => chosen.includes(goals[at]!)) };
      ({ values } = await satisfy(this.tuning.rules, this.buildObjective(chosen), values));
    }
  }

  private async listMissedGoals(values: Vector, goals: readonly GoalTarget[]): Promise<GoalTarget[]> {
    const missed = [];
    for (const target of goals) {
      const [figures] = await this.play(target.goal.variant, [values], this.tuning.games);
      if (target.isMissed(pickValues(figures!, target))) missed.push(target);
    }
    return missed;
  }

  private isExact(variant: string): boolean {
    return this.samplers.get(variant)!.exhaustive !== undefined;
  }

  private buildObjective(goals: readonly GoalTarget[], aims: readonly Target[] = []): CostFunction {
    const { rules, games } = this.tuning;
    const targets = [...goals, ...aims];
    const sampled = targets.filter(({ goal }) => !this.isExact(goal.variant));
    const split = (figures: Vector): Map<Target, Vector> => {
      const rest = [...figures];
      return new Map(sampled.map((target) => [target, rest.splice(0, target.figures.length)]));
    };
    const { usualGames = games } = this.samplers.get(sampled[0]?.goal.variant ?? 'baseline')!;
    // Where nothing is random there are no games to budget by, and the search needs as many tries all the same.
    const roughPlays = games === 0 ? 1 / ROUGH.share : Math.max(games, usualGames) / this.roughGames;
    return {
      play: async (settings, isRough) => {
        const figures = settings.map((): number[] => []);
        for (const target of sampled) {
          const played = await this.play(target.goal.variant, settings, isRough ? this.roughGames : games);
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
  private buildExactCost(targets: readonly Target[]): CostFunction['exactCost'] {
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
    const targets = all.filter(({ goal }) => goal.variant === name && this.isExact(name));
    const { game, files } = this.experiment;
    const sampler = buildSampler(
      game,
      withTuned(this.variants.get(name)!, this.tuning, values),
      createStoredHost(files),
    );
    if (targets.length === 0) return 0;
    const needed = new Set(targets.flatMap(({ figures }) => figures.map(measureId)));
    const measures = sampler.measures.filter(
      (measure) => needed.has(measureId(measure)) || isTallied(measure),
    );
    const aggregator = new Aggregator([{ ...sampler, measures, rivals: [] }]);
    const figures = indexFigures(new Estimates(aggregator, aggregator.emptySums()), 0);
    return sumBy(targets, (target) => target.cost(pickValues(figures, target)));
  }

  /** Returns the figures of each setting, and plays only the settings that have not been played before. */
  private async play(name: string, settings: readonly Vector[], games: number): Promise<FigureReader[]> {
    const byId = new Map(settings.map((values) => [toCacheKey(name, values, games), values]));
    const fresh = [...byId].flatMap(([id, values]) => (this.played.has(id) ? [] : [values]));
    if (fresh.length > 0) await this.estimate(name, fresh, games);
    return settings.map((values) => this.played.get(toCacheKey(name, values, games))!);
  }

  /** Plays a variant for each setting. Only the figures are cached, since a search plays thousands of settings. */
  private async estimate(name: string, settings: readonly Vector[], games: number): Promise<Estimates> {
    const variants = settings.map((values) => ({
      ...withTuned(this.variants.get(name)!, this.tuning, values),
      // A variant's own seed follows from its name.
      name: `candidate ${++this.candidates}`,
    }));
    const estimates = await this.playVariants(variants, { first: 1, last: games });
    settings.forEach((values, at) =>
      this.played.set(toCacheKey(name, values, games), indexFigures(estimates, at)),
    );
    return estimates;
  }

  private async playVariants(
    variants: readonly Variant[],
    range: GameRange,
    detail?: KeptDetail,
  ): Promise<Estimates> {
    const aggregator = new Aggregator(buildSamplers({ ...this.experiment, variants }), detail);
    const sums = aggregator.emptySums();
    if (aggregator.samplers.some(({ exhaustive }) => !exhaustive))
      await this.scheduler.play(variants, range, sums, detail);
    return new Estimates(aggregator, sums);
  }
}

/** Finds the values nearest to today's that meet the goals, or else that best meet the aims. */
export const tune = (experiment: Experiment, tuning: Tuning, scheduler: Scheduler): Promise<Tuned> =>
  new Tuner(experiment, tuning, scheduler).run();
