import type { Draft } from '../../core/drafts.ts';
import type { Game } from '../../core/game.ts';
import { given } from '../../core/lists.ts';
import type { OutFolder } from '../../core/out-folder.ts';
import type { TextFile } from '../../core/text-file.ts';
import { formatCsv } from '../../reports/csv.ts';
import { formatJson } from '../../reports/json.ts';
import { formatRules } from '../../reports/rule-sheet.ts';
import { formatRecord } from '../compare/record.ts';
import { samplersOf, tableOf, type Experiment } from '../experiment/experiment.ts';
import type { Results } from '../results/results.ts';
import type { Estimates } from '../statistics/estimates.ts';
import { exportGames, filesOf, type Export } from './export.ts';
import { FILES, writeFiles } from './folder.ts';
import { legendOf, type Legend } from './legend.ts';
import { formatReportPage } from './page.tsx';
import { figureSheet, outcomeSheet } from './sheets.ts';

/** A finished experiment, and what was written of it. */
export interface Report {
  readonly game: Game;
  readonly results: Results;
  readonly legend: Legend;
  readonly folder: string;
  /** The names of the files in the folder, without those of the exports and those that only `sim` reads. */
  readonly files: readonly string[];
  readonly exports: readonly Export[];
}

/** The names that a report is known to take before its games are played. */
export const namesFor = (experiment: Experiment): string[] => [
  FILES.page,
  FILES.json,
  FILES.csv,
  FILES.record,
  ...(samplersOf(experiment).some(({ exhaustive }) => exhaustive) ? [FILES.outcomes] : []),
  ...(experiment.tuning ? [FILES.tuned] : []),
  ...(experiment.goals.length > 0 ? [FILES.goals] : []),
  ...exportGames(experiment, experiment)
    .flatMap(filesOf)
    .map(({ name }) => name),
];

async function filesOfResults(experiment: Experiment, results: Results, legend: Legend): Promise<TextFile[]> {
  const table = tableOf(experiment, experiment.variants[0]!);
  const exact = results.variants.filter((variant) => variant.exact);
  const tuned = results.variants.find(({ kind }) => kind === 'tuned');
  return [
    { name: FILES.page, text: await formatReportPage(results, legend) },
    { name: FILES.json, text: formatJson(results) },
    { name: FILES.csv, text: formatCsv(figureSheet(results)) },
    ...(exact.length > 0 ? [{ name: FILES.outcomes, text: formatCsv(outcomeSheet(exact)) }] : []),
    ...(tuned ? [{ name: FILES.tuned, text: formatRules(table, tuned.set) }] : []),
    ...(results.goals
      ? [{ name: FILES.goals, text: (await import('./junit.ts')).formatGoals(results) }]
      : []),
  ];
}

export async function writeReport(
  experiment: Experiment,
  results: Results,
  estimates: Estimates,
  out: OutFolder,
  rows?: Draft,
): Promise<Report> {
  const { game } = experiment;
  const exports = exportGames(experiment, results);
  const legend = legendOf(experiment);
  const files = [...(await filesOfResults(experiment, results, legend)), ...given(rows)];
  const record = { name: FILES.record, text: formatRecord(experiment, results, estimates) };
  writeFiles(out, [...files, record, ...exports.flatMap(filesOf)]);
  return { game, results, legend, folder: out.folder, files: files.map(({ name }) => name), exports };
}
