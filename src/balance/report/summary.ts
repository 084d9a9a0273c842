import { join } from 'node:path';
import { shellWord } from '../../core/shell-word.ts';
import { counted, listed } from '../../core/wording.ts';
import { printable } from '../../reports/printable.ts';
import { formatTable } from '../../reports/table.ts';
import type { Results } from '../results/results.ts';
import { gameTablesOf } from './game-tables.ts';
import { differenceTable, notesOn, rateTable, sensitivityTable, tuningTable, type Table } from './tables.ts';
import type { Report } from './write.ts';

/** Past these, the terminal leaves the rest to the files. */
const MOST_ROWS = 60;
const MOST_VARIANTS_IN_FULL = 4;
const MOST_EXPORTS = 10;

function tableText({ title, header, rows, footnote }: Table): string {
  const hidden = rows.length - MOST_ROWS;
  const note = hidden > 0 ? `The report has ${counted(hidden, 'more row')}.` : footnote;
  return `${printable(title)}\n${formatTable({ header, rows: rows.slice(0, MOST_ROWS) })}${note ? `${note}\n` : ''}`;
}

function gameTables({ variants }: Results): Table[] {
  const named = variants.filter(({ kind }) => kind === 'baseline' || kind === 'named');
  return (named.length > MOST_VARIANTS_IN_FULL ? named.slice(0, 1) : named).flatMap((variant) =>
    gameTablesOf(variant).map((table) =>
      variants.length > 1 ? { ...table, title: `${table.title} (${variant.name})` } : table,
    ),
  );
}

function filesText({ game, folder, files, exports }: Report): string {
  const pathOf = (name: string): string => shellWord(join(folder, name));
  const replays = exports.slice(0, MOST_EXPORTS).map(({ variant, input, rules }) => {
    const flags = [
      ...(rules ? ['--rules', pathOf(rules.name)] : []),
      ...(game.userCode?.flags.map(shellWord) ?? []),
    ];
    const command = ['sim run', pathOf(input.name), ...flags].join(' ');
    return `Play the exported game${exports.length > 1 ? ` of ${variant}` : ''} with: ${command}\n`;
  });
  const more =
    exports.length > MOST_EXPORTS ? 'The other variants follow, numbered as in the results.\n' : '';
  return printable(`Wrote ${listed(files, 'and')} in ${folder}\n${replays.join('')}${more}`);
}

/** What the terminal shows of a finished experiment. */
export function formatSummary(report: Report): string {
  const { game, results } = report;
  const { finding, tuning, sensitivity } = results;
  const tables = [
    tuning && tuningTable(tuning),
    sensitivity && sensitivityTable(sensitivity),
    rateTable(results),
    differenceTable(results),
    ...gameTables(results),
  ].flatMap((table) => (table?.rows.length ? [tableText(table)] : []));
  return [
    printable(`${[finding, ...notesOn(game, results)].join('\n')}\n`),
    ...tables,
    filesText(report),
  ].join('\n');
}
