import { stringify } from 'csv-stringify/sync';
import type { Sheet } from './sheet.ts';

export const formatCsv = ({ header, rows }: Sheet): string =>
  stringify([header, ...rows], { escape_formulas: true });

/** Excel reads a CSV file as UTF-8 only after a byte-order mark, which plain ASCII does not need. */
export const forExcel = (csv: string): string => (/^\p{ASCII}*$/u.test(csv) ? csv : `\ufeff${csv}`);
