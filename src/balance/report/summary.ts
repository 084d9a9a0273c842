import { join } from 'node:path';
import { shellWord } from '../../core/shell-word.ts';
import { listed } from '../../core/wording.ts';
import { printable } from '../../reports/printable.ts';
import type { Results, VariantResult } from '../results/results.ts';
import { describePlayed, listCaveats } from '../results/wording.ts';
import { buildBriefTables } from './game-tables.ts';
import { MOST_COLUMNS, toTerminalTable } from './matchup-table.tsx';
import {
  buildEquilibriumTable,
  buildFairShareTable,
  buildMatchupGrid,
  listMainVariants,
  titleFor,
} from './rival-tables.ts';
import {
  buildDifferenceTable,
  buildGoalTable,
  buildRateTable,
  buildSensitivityTable,
  buildStrengthTable,
  buildTuningTable,
  formatReportTable,
  groupVariants,
  type Legend,
  type ReportTable,
} from './tables.ts';
import type { Report } from './write.ts';

/** The terminal shows no more than these. The files have the rest. */
const MOST_ROWS = 60;
const MOST_VARIANTS_IN_FULL = 4;
const MOST_EXPORTS = 10;

const dropRepeatedFootnote = (table: ReportTable, at: number, all: readonly ReportTable[]): ReportTable =>
  all.slice(0, at).some(({ footnote }) => footnote?.includes(table.footnote ?? ''))
    ? { ...table, footnote: undefined }
    : table;

function listOwnTables(
  results: Results,
  variant: VariantResult,
  legend: Legend,
): (ReportTable | undefined)[] {
  const grid = buildMatchupGrid(results, variant);
  return [
    grid && grid.rivals.length <= MOST_COLUMNS ? toTerminalTable(grid) : undefined,
    buildEquilibriumTable(results, variant),
    ...buildBriefTables(variant, legend).map((table) => ({
      ...table,
      title: titleFor(results, variant, table.title),
    })),
  ];
}

function describeFiles({ game, folder, files, exports }: Report): string {
  const quotePath = (name: string): string => shellWord(join(folder, name));
  const replays = exports.slice(0, MOST_EXPORTS).map(({ variant, input, rules }) => {
    const flags = [
      ...(rules ? ['--rules', quotePath(rules.name)] : []),
      ...(game.userCode?.flags.map(shellWord) ?? []),
    ];
    const command = ['sim run', quotePath(input.name), ...flags].join(' ');
    return `Play the exported game${exports.length > 1 ? ` of ${variant}` : ''} with: ${command}\n`;
  });
  const more =
    exports.length > MOST_EXPORTS ? 'The other variants follow, numbered as in the results.\n' : '';
  return `Wrote ${listed(files, 'and')} in ${folder}\n${replays.join('')}${more}`;
}

/** What the terminal shows of a finished experiment. */
export function formatSummary(report: Report): string {
  const { results, legend } = report;
  const { finding: headline, goals, tuning, strengths, sensitivity } = results;
  const main = listMainVariants(results);
  const tables = [
    goals && buildGoalTable(results, goals),
    tuning && buildTuningTable(tuning),
    strengths && buildStrengthTable(results, strengths, legend),
    sensitivity && buildSensitivityTable(results, sensitivity),
    ...groupVariants(results).flatMap((group) => [
      buildRateTable(results, group),
      buildFairShareTable(results, group),
    ]),
    buildDifferenceTable(results),
    ...main
      .slice(0, main.length > MOST_VARIANTS_IN_FULL ? 1 : undefined)
      .flatMap((variant) => listOwnTables(results, variant, legend)),
  ].flatMap((table) => (table?.rows.length ? [table] : []));
  const paragraphs = [
    describePlayed(legend.title, results).join('\n'),
    [headline, ...listCaveats(results)].join('\n'),
    ...tables.map(dropRepeatedFootnote).map((table) => formatReportTable(table, MOST_ROWS, 'The report has')),
    describeFiles(report),
  ];
  return printable(paragraphs.join('\n\n'));
}
