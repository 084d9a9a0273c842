import { join } from 'node:path';
import { makeFolder, refuseToOverwrite, writeText } from '../core/files.ts';
import type { TextFile } from '../core/text-file.ts';
import { gameNamed } from '../games/registry.ts';
import { formatCsv } from '../reports/csv.ts';
import { formatJson } from '../reports/json.ts';
import { formatRules } from '../reports/rule-sheet.ts';
import { exportGames, filesOf, type Export } from './export.ts';
import { findingOf } from './report/finding.ts';
import { figureSheet, outcomeSheet } from './report/sheets.ts';
import type { BalanceResults, Measurements } from './results.ts';
import type { Study } from './study.ts';

export const FILES = {
  page: 'report.html',
  json: 'results.json',
  csv: 'results.csv',
  outcomes: 'games.csv',
  tuned: 'tuned.csv',
} as const;

/** A finished experiment, and what was written of it. */
export interface Report {
  readonly results: BalanceResults;
  readonly folder: string;
  /** The names of the files in the folder, without those of the exports. */
  readonly files: readonly string[];
  readonly exports: readonly Export[];
}

/** Makes the folder, and refuses to have any of these names in it replace an input. */
export function claimFolder(folder: string, names: readonly string[], inputs: readonly string[]): void {
  makeFolder(folder);
  refuseToOverwrite(
    names.map((name) => join(folder, name)),
    inputs,
  );
}

export function conclude(measurements: Measurements): BalanceResults {
  return { finding: findingOf(measurements), ...measurements };
}

async function filesOfResults(results: BalanceResults): Promise<TextFile[]> {
  // The charts' libraries are slow to load, and a shard never needs them.
  const { formatReportPage } = await import('./report/page.tsx');
  const tuned = results.variants.find(({ kind }) => kind === 'tuned');
  return [
    { name: FILES.page, text: formatReportPage(results) },
    { name: FILES.json, text: formatJson(results) },
    { name: FILES.csv, text: formatCsv(figureSheet(results)) },
    ...(results.exact ? [{ name: FILES.outcomes, text: formatCsv(outcomeSheet(results.variants)) }] : []),
    ...(tuned ? [{ name: FILES.tuned, text: formatRules(gameNamed(results.game).rules, tuned.set) }] : []),
  ];
}

/** Every file is made before the first is written, so a run that fails or is stopped leaves earlier results whole. */
export async function writeReport(
  study: Study,
  results: BalanceResults,
  folder: string,
  inputs: readonly string[],
): Promise<Report> {
  const exports = exportGames(study);
  const files = await filesOfResults(results);
  const all = [...files, ...exports.flatMap(filesOf)];
  claimFolder(
    folder,
    all.map(({ name }) => name),
    inputs,
  );
  for (const { name, text } of all) writeText(join(folder, name), text);
  return { results, folder, files: files.map(({ name }) => name), exports };
}
