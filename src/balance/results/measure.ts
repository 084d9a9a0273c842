import { basename } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Options } from '../../core/game-input.ts';
import { sumBy } from '../../core/lists.ts';
import { END_REASONS, findRateUnit, RATES, UNREPRODUCIBLE } from '../../core/sampler.ts';
import {
  buildRuleTable,
  deriveOwnSeed,
  renameFiles,
  type Experiment,
  type Nudge,
  type Variant,
} from '../experiment/experiment.ts';
import { buildHistogram, isTallied } from '../statistics/distribution.ts';
import { findEquilibrium } from '../statistics/equilibrium.ts';
import { STRENGTHS, type Estimates } from '../statistics/estimates.ts';
import { withoutInterval } from '../statistics/intervals.ts';
import { estimateMatchups } from '../statistics/matchups.ts';
import type { WholeSums } from '../statistics/whole-sums.ts';
import { judgeGoals } from './goals.ts';
import {
  findLargestDifference,
  measureChange,
  type ChangedSetting,
  type ComponentStrength,
  type Measurements,
  type Sensitivity,
  type VariantResult,
} from './results.ts';

function listChangedSettings(experiment: Experiment, variant: Variant, options: Options): ChangedSetting[] {
  const { defaults } = buildRuleTable(experiment, variant);
  const usual: Options = experiment.game.experimentOptions.parse({});
  const changes = (values: Options, standard: Options): ChangedSetting[] =>
    Object.entries(values)
      .filter(([key, value]) => !isDeepStrictEqual(value, standard[key]))
      .map(([key, value]) => ({ key, value, default: standard[key] ?? null }));
  return [...changes(options, usual), ...changes(variant.set, defaults)];
}

function buildHistograms(estimates: Estimates, variant: number): VariantResult['lengths'] {
  const { aggregator } = estimates;
  return Object.fromEntries(
    aggregator.samplers[variant]!.measures.flatMap((one, at) =>
      isTallied(one)
        ? [[one.row, buildHistogram(estimates.readTally(aggregator.locateSlot(variant, at)))]]
        : [],
    ),
  );
}

function measureRivalry(
  estimates: Estimates,
  variant: number,
): Pick<VariantResult, 'matchups' | 'equilibrium'> {
  const sampler = estimates.aggregator.samplers[variant]!;
  const matchups = estimateMatchups(estimates, variant);
  if (matchups.length === 0) return {};
  // With a third side at the table, the scores of pairs do not settle what is best to pick.
  if (sampler.seats !== 2) return { matchups };
  const table = { unit: findRateUnit(sampler), isExact: sampler.exhaustive !== undefined };
  const equilibrium = findEquilibrium(sampler.rivals, matchups, table);
  return { matchups, ...(equilibrium && { equilibrium }) };
}

function measureVariant(experiment: Experiment, estimates: Estimates, at: number): VariantResult {
  const variant = experiment.variants[at]!;
  const sampler = estimates.aggregator.samplers[at]!;
  const { description = '', rateMeaning, exhaustive, labels = [], caps = [], capAdvice, bot } = sampler;
  const figures = estimates.listFigures(at);
  const rates = figures.filter(({ table }) => table === RATES);
  const capped = sumBy(figures, ({ table, row, mean }) =>
    table === END_REASONS && caps.includes(row) ? mean! : 0,
  );
  // The results name no path of the machine.
  const options = renameFiles(variant.options, experiment.files, ({ name }) => basename(name));
  return {
    name: variant.name,
    kind: variant.kind,
    set: variant.set,
    options,
    description,
    changes: listChangedSettings(experiment, variant, options),
    games: exhaustive?.games ?? experiment.games,
    ...(sampler.needsOwnSeed && { seed: deriveOwnSeed(experiment.seed, variant) }),
    rateMeaning,
    rateUnit: findRateUnit(sampler),
    ...(bot && { bot }),
    exact: exhaustive !== undefined,
    labels: Object.fromEntries(labels),
    capped,
    ...(capped > 0 && capAdvice !== undefined && { capAdvice }),
    drawn: estimates.estimateDraws(at).mean!,
    rates: Object.fromEntries(rates.map(({ row, mean, low, high }) => [row, { mean, low, high }])),
    differences: Object.fromEntries(
      rates.flatMap(({ row, difference }) => (difference ? [[row, difference]] : [])),
    ),
    spread: estimates.estimateSpread(at),
    ...(sampler.seats !== undefined && { seats: sampler.seats }),
    ...measureRivalry(estimates, at),
    figures: figures.filter(({ table }) => table !== RATES && table !== STRENGTHS),
    lengths: buildHistograms(estimates, at),
    ...(exhaustive && {
      outcomes: Array.from({ length: exhaustive.games }, (_, game) => exhaustive.describeOutcome(game + 1)),
    }),
  };
}

function rankNudges(nudges: readonly Nudge[], variants: readonly VariantResult[]): Sensitivity[] {
  return nudges
    .map((nudge) => {
      const [rate = null, change = withoutInterval(null)] =
        findLargestDifference(variants.find(({ name }) => name === nudge.variant)!) ?? [];
      return { ...nudge, rate, ...change };
    })
    .sort((a, b) => measureChange(b) - measureChange(a));
}

function rankStrengths(estimates: Estimates): ComponentStrength[] {
  const figures = estimates.listFigures(0).filter(({ table }) => table === STRENGTHS);
  const used = new Map(figures.flatMap(({ row, column, mean }) => (column === 'used' ? [[row, mean!]] : [])));
  return figures
    .filter(({ column }) => column === 'effect')
    .map(({ row, mean, low, high }) => ({ name: row, effect: { mean, low, high }, used: used.get(row)! }))
    .sort((a, b) => b.effect.mean! - a.effect.mean! || b.used - a.used);
}

/** Turns an experiment's sums into all of its results but the headline. */
export function measure(experiment: Experiment, estimates: Estimates): Measurements {
  const variants = experiment.variants.map((_, at) => measureVariant(experiment, estimates, at));
  return {
    game: experiment.game.name,
    seed: experiment.seed,
    rateMeaning: variants[0]!.rateMeaning,
    exact: variants.every(({ exact }) => exact),
    variants,
    ...(experiment.goals.length > 0 && { goals: judgeGoals(experiment, estimates) }),
    ...(experiment.sweep.length > 0 && { sweep: experiment.sweep }),
    ...(experiment.nudges.length > 0 && { sensitivity: rankNudges(experiment.nudges, variants) }),
    ...(experiment.variants[0]!.strength && { strengths: rankStrengths(estimates) }),
    ...listUnreproducible(estimates.sums),
  };
}

/** The field `unreproducible` of the results, which is left out if no bot was seen to vary. */
export function listUnreproducible(sums: WholeSums): { unreproducible?: string[] } {
  const causes = [...sums.notes].flatMap(([subject, { text }]) =>
    subject.startsWith(UNREPRODUCIBLE) ? [text] : [],
  );
  return causes.length > 0 ? { unreproducible: causes.sort() } : {};
}
