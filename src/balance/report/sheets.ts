// The same figures as data, for spreadsheets.
import type { MeasureName } from '../../core/sampler.ts';
import type { Sheet, SheetCell } from '../../reports/sheet.ts';
import { sweptValue, type Measurements, type VariantResult } from '../results/results.ts';
import { effectName, rateName, SPREAD_NAME } from '../statistics/figure-names.ts';
import { withoutInterval, type Estimate } from '../statistics/intervals.ts';

const ESTIMATE = ['mean', 'low', 'high'] as const;
const DIFFERENCE = ['difference', 'difference_low', 'difference_high'];

const cellsOf = ({ table, row, column }: MeasureName, own: Estimate, difference?: Estimate): SheetCell[] => [
  ...[table, row, column],
  ...[own, difference].flatMap((estimate) => ESTIMATE.map((part) => estimate?.[part] ?? null)),
];

/** One row for each figure of each variant, with a column for each swept key: the shape that a pivot table takes. */
export function figureSheet({ variants, sweep = [], strengths = [] }: Measurements): Sheet {
  const keys = sweep.map(({ key }) => key);
  const rows = variants.flatMap((variant) => {
    const { name, kind, games, rates, differences, spread, figures } = variant;
    const changes = new Map(Object.entries(differences));
    return [
      ...Object.entries(rates).map(([row, rate]) => cellsOf(rateName(row), rate, changes.get(row))),
      ...(spread ? [cellsOf(SPREAD_NAME, spread)] : []),
      ...figures.map((one) => cellsOf(one, one, one.difference)),
      ...(kind === 'baseline' ? strengths : []).flatMap(({ name: row, effect, used }) => [
        cellsOf(effectName(row), effect),
        cellsOf({ ...effectName(row), column: 'used' }, withoutInterval(used)),
      ]),
    ].map((cells) => [
      name,
      games,
      ...cells,
      ...keys.map((key) => (kind === 'sweep' ? sweptValue(variant, key) : null)),
    ]);
  });
  return {
    header: ['variant', 'games', 'table', 'row', 'column', ...ESTIMATE, ...DIFFERENCE, ...keys],
    rows,
  };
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
