import { stringify } from 'csv-stringify/sync';
import type { Sheet } from './sheet.ts';

export const formatCsv = ({ header, rows }: Sheet): string =>
  stringify([header, ...rows], { escape_formulas: true });
