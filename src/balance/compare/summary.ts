// What the terminal shows of a comparison.
import { distinct, given } from '../../core/lists.ts';
import { RATES } from '../../core/sampler.ts';
import { counted, grouped } from '../../core/wording.ts';
import { printable } from '../../reports/printable.ts';
import { SPREAD, tableText, type Table } from '../report/tables.ts';
import { changeText, figureText, pointsText } from '../results/figures.ts';
import { SPREAD_NAME, STRENGTHS } from '../statistics/figure-names.ts';
import { excludesZero } from '../statistics/intervals.ts';
import {
  groupOf,
  variantNamed,
  type Comparison,
  type FigureChange,
  type Group,
  type VariantComparison,
} from './compare.ts';
import { labelOf, nameOf, playedText, settingTable, SIDES, type Runs } from './played.ts';
import type { SavedVariant } from './saved-run.ts';

const MOST_ROWS = 40;

/** A figure, with the variants that it belongs to. */
interface Row extends FigureChange {
  readonly variant: VariantComparison;
  readonly label: string;
  readonly sides: readonly SavedVariant[];
}

function rowsOf({ variants }: Comparison, runs: Runs): Row[] {
  return variants.flatMap((variant) => {
    const sides = SIDES.map((side) => variantNamed(runs[side], variant[side].name));
    return variant.figures.map((figure) => ({ ...figure, variant, sides, label: labelOf(figure, sides) }));
  });
}

function findingOf(rows: readonly Row[], isSingle: boolean): string {
  const changed = rows.filter((row) => row.changed);
  if (changed.length === 0) {
    const isSame = rows.every(({ before, after }) => before.mean === after.mean);
    return isSame
      ? 'Every figure is the same.'
      : 'No figure has clearly changed. More games may show a smaller change.';
  }
  const size = ({ difference }: Row): number => Math.abs(difference.mean!);
  const largest = (table: string, subject: (label: string) => string): string | undefined => {
    const [row] = changed.filter((one) => one.table === table).sort((a, b) => size(b) - size(a));
    if (!row) return undefined;
    const where = isSingle ? '' : ` in ${nameOf(row.variant)}`;
    return `${subject(row.label)}${where} ${row.difference.mean! > 0 ? 'rose' : 'fell'} by ${pointsText(row.difference)} points.`;
  };
  return given(
    `${grouped(changed.length)} of ${counted(rows.length, 'figure')} clearly changed.`,
    largest(SPREAD_NAME.table, () => 'The spread'),
    largest(RATES, (label) => `The rate of ${label}`) ?? 'No rate clearly did.',
    largest(STRENGTHS, (label) => `The effect of ${label}`),
  ).join(' ');
}

const isUnsure = ({ changed, difference }: Row): boolean => !changed && excludesZero(difference);

function cellsOf(row: Row): string[] {
  const { table, unit, difference, changed } = row;
  const values = SIDES.map((side, at) => {
    if (groupOf(row) !== 'strengths')
      return table === SPREAD_NAME.table ? pointsText(row[side]) : figureText(row[side], unit);
    return row.sides[at]!.strengths.find(({ name }) => name === row.row)!.used > 0
      ? changeText(row[side])
      : 'unused';
  });
  const verdict = changed ? (difference.mean! > 0 ? 'up' : 'down') : isUnsure(row) ? 'not sure' : '';
  return [row.label, ...values, changeText(difference, unit), verdict];
}

function figureTables(rows: readonly Row[], isSingle: boolean, showsAll: boolean): Table[] {
  const tableOf = (title: string, group: Group, meaning: string | undefined, footnote?: string): Table => {
    const own = rows.filter(
      (row) => groupOf(row) === group && row.variant.rateMeaning === (meaning ?? row.variant.rateMeaning),
    );
    const isWhole = showsAll || (group !== 'tables' && own.length <= MOST_ROWS);
    const first = group === 'rates' ? own[0]?.variant : undefined;
    const scope = `${first ? `in ${nameOf(first)}, and ` : ''}where clearly changed`;
    return {
      title: isWhole ? title : `${title}, ${scope}`,
      header: [...(isSingle ? [] : ['variant']), '', ...SIDES, 'change', ''],
      rows: own
        .filter(({ changed, variant }) => isWhole || changed || variant === first)
        .map((row) => [...(isSingle ? [] : [nameOf(row.variant)]), ...cellsOf(row)]),
      footnote,
    };
  };
  const spread = rows.some(({ table }) => table === SPREAD_NAME.table) ? SPREAD : undefined;
  return [
    ...distinct(rows.map(({ variant }) => variant.rateMeaning)).map((meaning) =>
      tableOf(`Share of ${meaning}`, 'rates', meaning, spread),
    ),
    tableOf(
      'Strengths',
      'strengths',
      undefined,
      "Each is a side's rate minus its rate without the thing, in percentage points.",
    ),
    tableOf('Other figures', 'tables', undefined),
  ];
}

function legendOf({ variants }: Comparison, rows: readonly Row[]): string {
  const chance = variants.every(({ exact }) => exact)
    ? []
    : [
        `A change is clear (up or down) when it is more than chance would give any of these ${grouped(rows.length)} figures.`,
      ];
  const unsure = rows.some(isUnsure)
    ? ['Not sure: its own interval leaves out 0, as one in twenty does by chance.']
    : [];
  return ['A share changes by percentage points.', ...chance, ...unsure].join(' ');
}

export function formatComparison(comparison: Comparison, runs: Runs, { all = false } = {}): string {
  const rows = rowsOf(comparison, runs);
  const isSingle = comparison.variants.length === 1;
  const linesOf = (table: Table): string[] =>
    table.rows.length > 0 ? [tableText(table, all ? Infinity : MOST_ROWS, '--all shows')] : [];
  const settings = linesOf(settingTable(comparison));
  const isKnown = runs.before.record && runs.after.record;
  const paragraphs = [
    playedText(comparison, runs),
    settings.length > 0 ? settings : [`No rule or option ${isKnown ? 'differs' : 'was set differently'}.`],
    [findingOf(rows, isSingle)],
    ...figureTables(rows, isSingle, all).map(linesOf),
    [legendOf(comparison, rows)],
  ];
  return printable(
    paragraphs.flatMap((lines) => (lines.length > 0 ? [`${lines.join('\n')}\n`] : [])).join('\n'),
  );
}
