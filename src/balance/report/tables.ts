// The tables that people read, which are the same on the terminal and in the page.
import { distinct, given } from '../../core/lists.ts';
import type { RuleValues } from '../../core/rule-table.ts';
import type { Ablation, Sampler, Unit } from '../../core/sampler.ts';
import { capitalised, counted, listed } from '../../core/wording.ts';
import { formatTable, type Sheet } from '../../reports/table.ts';
import { buildRuleTable, buildSamplers, type Experiment } from '../experiment/experiment.ts';
import type { GoalResult } from '../results/goals.ts';
import {
  hasTunedChanges,
  listTunedChanges,
  readRate,
  type ComponentStrength,
  type Measurements,
  type Sensitivity,
  type TuningResult,
  type VariantResult,
} from '../results/results.ts';
import {
  describeBounds,
  describeGoalFigure,
  formatChange,
  formatFigure,
  formatGoalFigure,
  formatPercent,
  formatPoints,
  formatVerdict,
  labelRate,
  labelVariant,
  namePoints,
  formatRateMeaning,
} from '../results/wording.ts';

/** What a report needs to know of the game, beside the results. */
export interface Legend extends Required<Pick<Sampler, 'captions' | 'correlations' | 'axes'>> {
  readonly title: string;
  /** The defaults of the baseline's rules. */
  readonly defaults: RuleValues;
  readonly ablation: Pick<Ablation, 'kind' | 'without'> | undefined;
}

export function buildLegend({ game, variants, files }: Experiment): Legend {
  const shown = variants.filter(({ kind }) => kind === 'baseline' || kind === 'named');
  const samplers = buildSamplers({ game, variants: shown, files });
  return {
    title: game.title,
    defaults: buildRuleTable({ game, files }, variants[0]!).defaults,
    captions: Object.fromEntries(samplers.flatMap(({ captions = {} }) => Object.entries(captions))),
    correlations: samplers[0]!.correlations ?? {},
    axes: Object.fromEntries(samplers.flatMap(({ axes = {} }) => Object.entries(axes))),
    ablation: samplers[0]!.ablation,
  };
}

export const explainSpread = (unit: Unit): string =>
  `The spread is the gap between the highest and the lowest of the ${unit === 'share' ? 'rates' : 'means'} that should be equal, in ${namePoints(unit)}.`;

export interface ReportTable extends Sheet {
  readonly title: string;
  readonly footnote?: string | undefined;
}

/** Formats a table for the terminal. `whereElse` begins the sentence that counts the rows past `mostRows`. */
export function formatReportTable(
  { title, header, rows, footnote }: ReportTable,
  mostRows = Infinity,
  whereElse = '',
): string {
  const more =
    rows.length > mostRows ? `${whereElse} ${counted(rows.length - mostRows, 'more row')}.` : undefined;
  return given(title, formatTable({ header, rows: rows.slice(0, mostRows) }).trimEnd(), more, footnote).join(
    '\n',
  );
}

/** Lists the rates to show. A rate that only some variants have, such as `seat3`, comes after its neighbour. */
export function listRateNames(variants: readonly VariantResult[]): string[] {
  const names: string[] = [];
  for (const { rates } of variants) {
    Object.keys(rates).forEach((name, at, own) => {
      if (!names.includes(name)) names.splice(names.indexOf(own[at - 1] ?? '') + 1, 0, name);
    });
  }
  // Many games cannot be drawn at all.
  return names.filter((name) => name !== 'draw' || variants.some(({ drawn }) => drawn > 0));
}

/**
 * Groups the variants by what their rates count. Sensitivity variants are left out, since they have a ranking, and so
 * are tuned variants that change nothing.
 */
export function groupVariants(results: Measurements): VariantResult[][] {
  const isTuned = hasTunedChanges(results);
  const shown = results.variants.filter(
    ({ kind }) => kind !== 'sensitivity' && (kind !== 'tuned' || isTuned),
  );
  return distinct(shown.map(({ rateMeaning }) => rateMeaning)).map((meaning) =>
    shown.filter(({ rateMeaning }) => rateMeaning === meaning),
  );
}

/** `ox v elk 71.2% ±2.6`. */
const formatLopsided = ({ matchups: [pair] = [], rateUnit }: VariantResult): string =>
  pair ? `${pair.rivals.join(' v ')} ${formatFigure(pair.score, rateUnit)}` : '';

export function buildRateTable(results: Measurements, group: readonly VariantResult[]): ReportTable {
  const names = listRateNames(group);
  const { rateUnit } = group[0]!;
  const hasSpread = group.some(({ spread }) => spread);
  // A lone variant has its whole table of matchups below.
  const hasMatchups = group.length > 1 && group.some(({ matchups }) => matchups);
  return {
    title: capitalised(formatRateMeaning(group[0]!)),
    header: [
      'variant',
      ...names.map((name) => labelRate(group, name)),
      ...(hasSpread ? ['spread'] : []),
      ...(hasMatchups ? ['most lopsided'] : []),
    ],
    rows: group.map((variant) => [
      labelVariant(results, variant),
      ...names.map((rate) => formatFigure(readRate(variant.rates, rate), rateUnit)),
      ...(hasSpread ? [formatPoints(variant.spread, rateUnit)] : []),
      ...(hasMatchups ? [formatLopsided(variant)] : []),
    ]),
    footnote: hasSpread ? explainSpread(rateUnit) : undefined,
  };
}

/** Every rate falls as seats are added, which says nothing of balance. Such variants are compared by fair shares. */
export const keepComparable = (group: readonly VariantResult[]): VariantResult[] =>
  group.filter(({ seats }) => seats === group[0]!.seats);

export function buildDifferenceTable(results: Measurements): ReportTable {
  const [group] = groupVariants(results) as [VariantResult[]];
  const [baseline, ...others] = keepComparable(group) as [VariantResult, ...VariantResult[]];
  const names = listRateNames(group).filter((name) => Object.hasOwn(baseline.rates, name));
  return {
    title: `Change from the ${labelVariant(results, baseline)}, in ${namePoints(baseline.rateUnit)}${others.some(({ seed }) => seed !== undefined) ? '' : ', on the same games'}`,
    header: ['variant', ...names.map((name) => labelRate(group, name))],
    rows: others.map(({ name, differences }) => [
      name,
      ...names.map((rate) => formatChange(readRate(differences, rate), baseline.rateUnit)),
    ]),
  };
}

export const buildSensitivityTable = (
  { variants }: Measurements,
  ranking: readonly Sensitivity[],
): ReportTable => ({
  title: 'Rules by the effect of a small change',
  header: ['rule', 'from', 'to', 'moves most', 'by points'],
  rows: ranking.map((one) => [
    one.key,
    one.from,
    one.to,
    one.mean ? labelRate(variants, one.rate!) : '',
    formatChange(one, variants[0]!.rateUnit),
  ]),
});

export const buildTuningTable = (tuning: TuningResult): ReportTable => ({
  title: 'Tuned rules',
  header: ['rule', 'today', 'tuned', 'range'],
  rows: tuning.rules.map(({ key, from, to, low, high }) => [key, from, to, `${low} to ${high}`]),
  footnote:
    listTunedChanges(tuning).length > 0
      ? 'To play by these, give any command the tuned.csv of this folder: --rules tuned.csv'
      : "No change is offered, so tuned.csv holds today's values.",
});

export function buildGoalTable(results: Measurements, goals: readonly GoalResult[]): ReportTable {
  const notes = [
    goals.some(({ figure }) => figure === 'spread') && explainSpread(results.variants[0]!.rateUnit),
    goals.some(({ sure }) => !sure) &&
      'Not sure: the interval reaches past a bound, so more games may say otherwise.',
  ];
  return {
    title: 'Goals',
    header: ['figure', 'should be', ...(results.tuning ? ['today', 'tuned'] : ['is']), 'verdict'],
    rows: goals.map((goal) => [
      describeGoalFigure(results, goal),
      describeBounds(goal),
      ...(goal.before ? [formatGoalFigure(goal, goal.before)] : []),
      formatGoalFigure(goal, goal.estimate),
      formatVerdict(goal),
    ]),
    footnote: notes.filter(Boolean).join(' ') || undefined,
  };
}

export function buildStrengthTable(
  { variants }: Measurements,
  strengths: readonly ComponentStrength[],
  { ablation }: Legend,
): ReportTable {
  const { kind, without } = ablation!;
  const baseline = variants[0]!;
  const { rateUnit } = baseline;
  const games = baseline.seed === undefined ? 'the same games' : 'other games';
  const unused = strengths.filter(({ used }) => used === 0).map(({ name }) => name);
  const notes = [
    `The effect is a side's ${formatRateMeaning(baseline)} minus its ${rateUnit} in ${games} without the ${kind}, in ${namePoints(rateUnit)}.`,
    without,
    unused.length > 0 &&
      `No game used ${counted(unused.length, kind)}, which is no verdict on ${unused.length > 1 ? 'them' : 'it'}: ${listed(unused, 'and')}.`,
  ];
  return {
    title: `What each ${kind} causes`,
    header: [kind, 'effect', 'games in which the side used it'],
    rows: strengths
      .filter(({ used }) => used > 0)
      .map(({ name, effect, used }) => [name, formatChange(effect, rateUnit), formatPercent(used)]),
    footnote: notes.filter(Boolean).join(' '),
  };
}

/** One row for each game of an exact experiment. */
export function buildOutcomeSheet(variants: readonly VariantResult[]): Sheet {
  return {
    header: ['variant', 'game', ...Object.keys(variants[0]?.outcomes?.[0] ?? {})],
    rows: variants.flatMap(({ name, outcomes = [] }) =>
      outcomes.map((outcome, at) => [name, at + 1, ...Object.values(outcome)]),
    ),
  };
}
