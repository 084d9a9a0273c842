// The same figures as data, for spreadsheets.
import { RATES } from '../../core/sampler.ts';
import type { Sheet, SheetCell } from '../../reports/sheet.ts';
import { STRENGTHS } from '../experiment/strength.ts';
import { sweptValue, type Measurements, type VariantResult } from '../results/results.ts';
import type { Estimate } from '../statistics/intervals.ts';

const cellsOf = (estimate?: Estimate): SheetCell[] =>
  estimate ? [estimate.mean, estimate.low, estimate.high] : [null, null, null];

/** One row for each figure of each variant, with a column for each swept key: the shape that a pivot table takes. */
export function figureSheet({ variants, sweep = [], strengths = [] }: Measurements): Sheet {
  const keys = sweep.map(({ key }) => key);
  const rows = variants.flatMap((variant) => {
    const { name, kind, games, rates, differences, spread, figures } = variant;
    const changes = new Map(Object.entries(differences));
    return [
      ...Object.entries(rates).map(([row, rate]) => [
        RATES,
        row,
        'rate',
        ...cellsOf(rate),
        ...cellsOf(changes.get(row)),
      ]),
      ...(spread ? [['spread', 'rivals', 'spread', ...cellsOf(spread), ...cellsOf()]] : []),
      ...figures.map((one) => [one.table, one.row, one.column, ...cellsOf(one), ...cellsOf(one.difference)]),
      ...(kind === 'baseline' ? strengths : []).flatMap(({ name: row, effect, used }) => [
        [STRENGTHS, row, 'effect', ...cellsOf(effect), ...cellsOf()],
        [STRENGTHS, row, 'used', used, null, null, ...cellsOf()],
      ]),
    ].map((cells) => [
      name,
      games,
      ...cells,
      ...keys.map((key) => (kind === 'sweep' ? sweptValue(variant, key) : null)),
    ]);
  });
  const figure = [
    'table',
    'row',
    'column',
    'mean',
    'low',
    'high',
    'difference',
    'difference_low',
    'difference_high',
  ];
  return { header: ['variant', 'games', ...figure, ...keys], rows };
}

/** One row for each game of an exact experiment. */
export function outcomeSheet(variants: readonly VariantResult[]): Sheet {
  return {
    header: ['variant', 'game', ...Object.keys(variants[0]?.outcomes?.[0] ?? {})],
    rows: variants.flatMap(({ name, outcomes = [] }) =>
      outcomes.map((outcome, at) => [name, at + 1, ...Object.values(outcome)]),
    ),
  };
}
