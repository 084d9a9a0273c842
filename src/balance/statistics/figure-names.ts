// The figures that are no cell of a game's own tables, as goals, results.csv and comparisons all name them.
import { RATES, type MeasureName } from '../../core/sampler.ts';

export const rateName = (row: string): MeasureName => ({ table: RATES, row, column: 'rate', unit: 'share' });

export const SPREAD_NAME: MeasureName = { table: 'spread', row: 'rivals', column: 'spread', unit: 'share' };

/** The table in which the strengths are counted. The results hold them apart from the game's own tables. */
export const STRENGTHS = 'strengths';

export const effectName = (row: string): MeasureName => ({
  table: STRENGTHS,
  row,
  column: 'effect',
  unit: 'share',
});

export const pathOf = ({ table, row, column }: MeasureName): string => [table, row, column].join('.');
