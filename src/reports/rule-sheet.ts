import type { RuleTable, RuleValues } from '../core/rule-table.ts';
import { formatCsv } from './csv.ts';

/** Some or all of a table's keys with these values, as the CSV that `--rules` reads. */
export const formatRules = (table: RuleTable, values: RuleValues): string =>
  formatCsv({
    header: ['key', 'value', 'description'],
    rows: Object.entries(values).map(([key, value]) => [key, value, table.rules.get(key)!.description]),
  });
