import { stringify } from 'csv-stringify/sync';
import type { RuleTable, RuleValues } from '../core/rule-table.ts';
import type { Sheet } from './table.ts';

export const formatCsv = ({ header, rows }: Sheet): string =>
  stringify([header, ...rows], { escape_formulas: true });

/** Excel reads a CSV file as UTF-8 only after a byte-order mark, which plain ASCII does not need. */
export const markForExcel = (csv: string): string => (/^\p{ASCII}*$/u.test(csv) ? csv : `\ufeff${csv}`);

/** Some or all of a table's keys with these values, as the CSV that `--rules` reads. */
export const formatRules = (table: RuleTable, values: RuleValues): string =>
  formatCsv({
    header: ['key', 'value', 'description'],
    rows: Object.entries(values).map(([key, value]) => [key, value, table.rules.get(key)!.description]),
  });
