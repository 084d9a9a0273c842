// The tables that set an experiment's rivals against each other: matchups, the equilibrium mix and fair shares.
import { distinct } from '../../core/lists.ts';
import { FAIR_SHARE, MATCHUPS } from '../../core/sampler.ts';
import { hasTunedChanges, type Measurements, type VariantResult } from '../results/results.ts';
import { formatFigure, formatMargin, formatPercent, labelRate, labelVariant } from '../results/wording.ts';
import { withoutInterval, type Estimate } from '../statistics/intervals.ts';
import { EVEN } from '../statistics/matchups.ts';
import type { MatchupCell, MatchupGrid } from './matchup-table.tsx';
import type { ReportTable } from './tables.ts';

/** The variants whose own tables answer what was asked. After tuning, today's tables would bury the answer. */
export const listMainVariants = (results: Measurements): VariantResult[] =>
  results.variants.filter(({ kind }) =>
    hasTunedChanges(results) ? kind === 'tuned' : kind === 'baseline' || kind === 'named',
  );

/** Adds the variant's name to a title, if there are several. */
export const titleFor = (results: Measurements, variant: VariantResult, title: string): string =>
  results.variants.length > 1 ? `${title}: ${labelVariant(results, variant)}` : title;

function explainMatchups({ rateUnit, seats = 2, exact, matchups = [] }: VariantResult): string {
  const third = seats > 2 ? ', and so does a game that both lose or both win' : '';
  const meaning =
    rateUnit === 'mean'
      ? "A cell is how far the row's score is above the column's, in their games together."
      : `A cell is the row's score against the column. A win counts 100%, a draw counts 50%${third}.`;
  return exact || matchups.length < 2
    ? meaning
    : `${meaning} The most lopsided pair is picked from ${matchups.length}, so elsewhere it has a wider ±.`;
}

export function buildMatchupGrid(results: Measurements, variant: VariantResult): MatchupGrid | undefined {
  const { matchups, rateUnit: unit } = variant;
  if (!matchups) return undefined;
  const figures = variant.figures.filter(({ table }) => table === MATCHUPS);
  const rivals = distinct(figures.map(({ row }) => row));
  const cells = rivals.map(() => rivals.map((): MatchupCell | undefined => undefined));
  const clear = new Set(
    matchups.flatMap(({ rivals: pair, isClear }) => (isClear ? String(pair.toSorted()) : [])),
  );
  const widest = unit === 'share' ? EVEN.share : (matchups[0]!.score.mean ?? 0) || 1;
  for (const figure of figures) {
    const { row, column, mean } = figure;
    cells[rivals.indexOf(row)]![rivals.indexOf(column)] = {
      score: formatFigure(withoutInterval(mean), unit),
      margin: formatMargin(figure, unit),
      lead: mean === null ? 0 : (mean - EVEN[unit]) / widest,
      isClear: clear.has(String([row, column].sort())),
    };
  }
  return { title: titleFor(results, variant, 'Matchups'), meaning: explainMatchups(variant), rivals, cells };
}

/** Rounded outwards, so that the range shown holds the true one. */
const formatRange = ({ low, high }: Estimate): string =>
  high === 0 ? 'never' : `${Math.floor(100 * low!)}% to ${Math.ceil(100 * high!)}%`;

export function buildEquilibriumTable(
  results: Measurements,
  variant: VariantResult,
): ReportTable | undefined {
  const mix = Object.entries(variant.equilibrium?.mix ?? {});
  // While every pair may be even, any mix may be the equilibrium.
  if (mix.every(([, { low, high }]) => low === 0 && high === 1 && !variant.exact)) return undefined;
  const hasRanges = mix.some(([, { low, high }]) => high! - low! > 0.001);
  const ranges = variant.exact
    ? ' Several mixes do that, and the range spans them.'
    : ' The range covers all scores that these games leave possible.';
  return {
    title: titleFor(results, variant, 'Equilibrium mix'),
    header: ['', 'picked', ...(hasRanges ? ['range'] : [])],
    rows: mix.map(([name, share]) => [
      name,
      formatPercent(share.mean!),
      ...(hasRanges ? [formatRange(share)] : []),
    ]),
    footnote: `How often players who choose well would pick each side, if neither sees the other's pick. By the scores measured, no side beats this mix.${hasRanges ? ranges : ''}`,
  };
}

export const labelFairShares = ({ rateUnit }: VariantResult): string =>
  rateUnit === 'mean' ? 'Score above the mean of all seats' : 'Wins as a multiple of a fair share';

export function buildFairShareTable(results: Measurements, group: readonly VariantResult[]): ReportTable {
  const listShares = ({ figures }: VariantResult): VariantResult['figures'] =>
    figures.filter(({ table }) => table === FAIR_SHARE);
  const shown = group.filter((variant) => listShares(variant).length > 0);
  const widest = shown.toSorted((a, b) => b.seats! - a.seats!);
  const names = distinct(widest.flatMap((variant) => listShares(variant).map(({ row }) => row)));
  const isForScore = group[0]!.rateUnit === 'mean';
  return {
    title: labelFairShares(group[0]!),
    header: ['variant', ...names.map((name) => labelRate(shown, name))],
    rows: shown.map((variant) => [
      labelVariant(results, variant),
      ...names.map((name) =>
        formatFigure(
          listShares(variant).find(({ row }) => row === name),
          'mean',
        ),
      ),
    ]),
    footnote: isForScore
      ? undefined
      : 'A fair share is an equal part of the wins, so 1 is fair with any number of seats.',
  };
}
