// What a sentence calls a figure, in place of its `table.row.column`.
import {
  END_REASONS,
  FAIR_SHARE,
  GAME_LENGTH,
  MATCHUPS,
  MEASURES,
  RATES,
  SCORES,
  SHARED_WINS,
  WINS,
  type MeasureName,
  type Sampler,
} from '../../core/sampler.ts';
import { toWords } from '../../core/wording.ts';
import { PERCENTILES } from '../statistics/distribution.ts';
import { STRENGTHS } from '../statistics/estimates.ts';

/** `5th percentile` for `p5`, and otherwise the column's own words. */
export const labelColumn = (table: string, column: string): string =>
  table === GAME_LENGTH && /^p\d/.test(column) ? `${PERCENTILES[column]!}th percentile` : toWords(column);

export function labelFigure({ table, row, column, unit }: MeasureName, { labels, phrases }: Sampler): string {
  const name = labels?.get(row) ?? row;
  if (phrases && Object.hasOwn(phrases, table)) return phrases[table]!(row, column);
  switch (table) {
    case RATES:
    case SCORES:
      return `the ${unit === 'share' ? 'rate' : 'mean score'} of ${name}`;
    case MATCHUPS:
      return `the ${unit === 'share' ? 'score' : 'lead'} of ${row} against ${column}`;
    case FAIR_SHARE:
      return column === 'lead'
        ? `the score of ${name} above the mean`
        : `the wins of ${name} over its fair share`;
    case WINS:
      return `the share of games that ${row === 'draw' ? 'are drawn' : `${name} wins`}`;
    case SHARED_WINS.table:
      return 'the share of games with a shared win';
    case END_REASONS:
      return `the share of games that end by ${toWords(row)}`;
    case GAME_LENGTH:
      return `the ${labelColumn(table, column)} length in ${row}`;
    case MEASURES:
      return `the ${unit === 'share' ? 'share of games with' : 'mean of'} ${toWords(row)}`;
    case STRENGTHS:
      return column === 'effect'
        ? `the effect of ${toWords(row)}`
        : `the share of games that use ${toWords(row)}`;
    default:
      return `the figure for ${toWords(name)} in ${toWords(table)} (${toWords(column)})`;
  }
}
