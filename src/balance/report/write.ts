import { join } from 'node:path';
import { makeFolder, refuseToOverwrite, writeText } from '../../core/files.ts';
import type { Game } from '../../core/game.ts';
import type { TextFile } from '../../core/text-file.ts';
import { formatCsv } from '../../reports/csv.ts';
import { formatJson } from '../../reports/json.ts';
import { formatRules } from '../../reports/rule-sheet.ts';
import { storedHost, tableOf, type Experiment } from '../experiment/experiment.ts';
import type { Results } from '../results/results.ts';
import { exportGames, filesOf, type Export } from './export.ts';
import { legendOf, type Legend } from './legend.ts';
import { figureSheet, outcomeSheet } from './sheets.ts';

export const FILES = {
  page: 'report.html',
  json: 'results.json',
  csv: 'results.csv',
  outcomes: 'games.csv',
  tuned: 'tuned.csv',
  goals: 'junit.xml',
} as const;

/** A finished experiment, and what was written of it. */
export interface Report {
  readonly game: Game;
  readonly results: Results;
  readonly legend: Legend;
  readonly folder: string;
  /** The names of the files in the folder, without those of the exports. */
  readonly files: readonly string[];
  readonly exports: readonly Export[];
}

/** Where a report goes, and the files that were read for it, which it may not replace. */
export interface Destination {
  readonly folder: string;
  readonly inputs: readonly string[];
}

/** Makes the folder, and refuses to have any of these names in it replace an input. */
export function claim({ folder, inputs }: Destination, names: readonly string[]): void {
  makeFolder(folder);
  refuseToOverwrite(
    names.map((name) => join(folder, name)),
    inputs,
  );
}

export function writeFiles(to: Destination, files: readonly TextFile[]): void {
  const names = files.map(({ name }) => name);
  claim(to, names);
  for (const { name, text } of files) writeText(join(to.folder, name), text);
}

/** The names that a report is known to take before its games are played. */
export const namesFor = ({ tuning, goals }: Experiment): string[] => [
  FILES.page,
  FILES.json,
  FILES.csv,
  ...(tuning ? [FILES.tuned] : []),
  ...(goals.length > 0 ? [FILES.goals] : []),
];

async function filesOfResults(
  { game, variants, files }: Experiment,
  results: Results,
  legend: Legend,
): Promise<TextFile[]> {
  // The charts' libraries are slow to load, and a shard never needs them.
  const { formatReportPage } = await import('./page.tsx');
  const table = tableOf(game, variants[0]!, storedHost(files));
  const exact = results.variants.filter((variant) => variant.exact);
  const tuned = results.variants.find(({ kind }) => kind === 'tuned');
  return [
    { name: FILES.page, text: formatReportPage(results, legend) },
    { name: FILES.json, text: formatJson(results) },
    { name: FILES.csv, text: formatCsv(figureSheet(results)) },
    ...(exact.length > 0 ? [{ name: FILES.outcomes, text: formatCsv(outcomeSheet(exact)) }] : []),
    ...(tuned ? [{ name: FILES.tuned, text: formatRules(table, tuned.set) }] : []),
    ...(results.goals
      ? [{ name: FILES.goals, text: (await import('./junit.ts')).formatGoals(results) }]
      : []),
  ];
}

/** Every file is made before the first is written, so a run that fails or is stopped leaves earlier results whole. */
export async function writeReport(
  experiment: Experiment,
  results: Results,
  to: Destination,
): Promise<Report> {
  const { game } = experiment;
  const exports = exportGames(experiment, results);
  const legend = legendOf(experiment);
  const files = await filesOfResults(experiment, results, legend);
  writeFiles(to, [...files, ...exports.flatMap(filesOf)]);
  return { game, results, legend, folder: to.folder, files: files.map(({ name }) => name), exports };
}
