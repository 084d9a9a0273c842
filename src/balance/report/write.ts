import { extname } from 'node:path';
import type { Draft } from '../../core/drafts.ts';
import type { Game } from '../../core/game.ts';
import { given } from '../../core/lists.ts';
import type { OutFolder } from '../../core/out-folder.ts';
import { listChanges } from '../../core/rule-table.ts';
import type { MeasureName } from '../../core/sampler.ts';
import type { TextFile } from '../../core/text-file.ts';
import { capitalised } from '../../core/wording.ts';
import { formatCsv, formatRules } from '../../reports/csv.ts';
import { formatJson } from '../../reports/json.ts';
import type { Sheet, SheetCell } from '../../reports/table.ts';
import { formatRecord } from '../compare/saved-run.ts';
import {
  buildRuleTable,
  buildSampler,
  buildSamplers,
  createStoredHost,
  findOriginal,
  renameFiles,
  type Experiment,
} from '../experiment/experiment.ts';
import { readSweptValue, type Measurements, type Results } from '../results/results.ts';
import { describeBounds, describeGoalFigure, describeMiss } from '../results/wording.ts';
import { nameEffect, nameRate, SPREAD_NAME, type Estimates } from '../statistics/estimates.ts';
import { withoutInterval, type Estimate } from '../statistics/intervals.ts';
import { FILES, writeFiles } from './folder.ts';
import { formatReportPage } from './page.tsx';
import { buildLegend, buildOutcomeSheet, type Legend } from './tables.ts';

/** A finished experiment, and what was written of it. */
export interface Report {
  readonly game: Game;
  readonly results: Results;
  readonly legend: Legend;
  readonly folder: string;
  /** The files to tell the user of. Exported games and `compare.json` are left out. */
  readonly files: readonly string[];
  readonly exports: readonly ExportedFiles[];
}

/** The files that the report will write, as far as they are known before any game is played. */
export const listReportNames = (experiment: Experiment): string[] => [
  FILES.page,
  FILES.json,
  FILES.csv,
  FILES.record,
  ...(buildSamplers(experiment).some(({ exhaustive }) => exhaustive) ? [FILES.outcomes] : []),
  ...(experiment.tuning ? [FILES.tuned] : []),
  ...(experiment.goals.length > 0 ? [FILES.goals] : []),
  ...exportGames(experiment, experiment)
    .flatMap(listExportFiles)
    .map(({ name }) => name),
];

async function formatResultFiles(
  experiment: Experiment,
  results: Results,
  legend: Legend,
): Promise<TextFile[]> {
  const table = buildRuleTable(experiment, experiment.variants[0]!);
  const exact = results.variants.filter((variant) => variant.exact);
  const tuned = results.variants.find(({ kind }) => kind === 'tuned');
  return [
    { name: FILES.page, text: await formatReportPage(results, legend) },
    { name: FILES.json, text: formatJson(results) },
    { name: FILES.csv, text: formatCsv(buildFigureSheet(results)) },
    ...(exact.length > 0 ? [{ name: FILES.outcomes, text: formatCsv(buildOutcomeSheet(exact)) }] : []),
    ...(tuned ? [{ name: FILES.tuned, text: formatRules(table, tuned.set) }] : []),
    ...(results.goals ? [{ name: FILES.goals, text: await formatGoalTests(results) }] : []),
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
  const legend = buildLegend(experiment);
  const files = [...(await formatResultFiles(experiment, results, legend)), ...given(rows)];
  const record = { name: FILES.record, text: formatRecord(experiment, results, estimates) };
  writeFiles(out, [...files, record, ...exports.flatMap(listExportFiles)]);
  return { game, results, legend, folder: out.folder, files: files.map(({ name }) => name), exports };
}

const ESTIMATE = ['mean', 'low', 'high'] as const;
const DIFFERENCE = ['difference', 'difference_low', 'difference_high'];

const toCells = ({ table, row, column }: MeasureName, own: Estimate, difference?: Estimate): SheetCell[] => [
  ...[table, row, column],
  ...[own, difference].flatMap((estimate) => ESTIMATE.map((part) => estimate?.[part] ?? null)),
];

/** One row for each figure of each variant, with a column for each swept key: the shape that a pivot table takes. */
function buildFigureSheet({ variants, sweep = [], strengths = [] }: Measurements): Sheet {
  const keys = sweep.map(({ key }) => key);
  const rows = variants.flatMap((variant) => {
    const { name, kind, games, rates, differences, spread, figures } = variant;
    const changes = new Map(Object.entries(differences));
    return [
      ...Object.entries(rates).map(([row, rate]) => toCells(nameRate(row), rate, changes.get(row))),
      ...(spread ? [toCells(SPREAD_NAME, spread)] : []),
      ...figures.map((one) => toCells(one, one, one.difference)),
      ...(kind === 'baseline' ? strengths : []).flatMap(({ name: row, effect, used }) => [
        toCells(nameEffect(row), effect),
        toCells({ ...nameEffect(row), column: 'used' }, withoutInterval(used)),
      ]),
    ].map((cells) => [
      name,
      games,
      ...cells,
      ...keys.map((key) => (kind === 'sweep' ? readSweptValue(variant, key) : null)),
    ]);
  });
  return {
    header: ['variant', 'games', 'table', 'row', 'column', ...ESTIMATE, ...DIFFERENCE, ...keys],
    rows,
  };
}

/** The content of `junit.xml`, with one test for each goal. */
async function formatGoalTests(results: Results): Promise<string> {
  // Only a run with goals needs the XML library.
  const { formatJUnit } = await import('../../reports/junit.ts');
  const tests = results.goals!.map((goal) => ({
    name: `${describeGoalFigure(results, goal)} is ${describeBounds(goal)}`,
    fault: goal.met
      ? undefined
      : ({
          kind: 'failure',
          message: capitalised(describeMiss(results, goal)),
          detail: goal.sure ? 'Chance does not explain it.' : 'The interval is too wide to be sure.',
        } as const),
  }));
  return formatJUnit('sim balance', tests);
}

/** One variant's exported game, as files for one folder. */
export interface ExportedFiles {
  readonly variant: string;
  readonly input: TextFile;
  /** For `--rules`, where the input cannot carry its changed rules. */
  readonly rules: TextFile | undefined;
  readonly sideFiles: readonly TextFile[];
}

const listExportFiles = ({ input, rules, sideFiles }: ExportedFiles): TextFile[] =>
  given(input, rules, ...sideFiles);

/** Exports the game that `--export` names, under each variant of the results. */
function exportGames(experiment: Experiment, results: Pick<Experiment, 'variants'>): ExportedFiles[] {
  const { game, seed, files, export: number } = experiment;
  if (number === undefined) return [];
  return results.variants.map((variant, at) => {
    const own = findOriginal(experiment, variant).options;
    // A variant's name may hold any character, so the files are named by its index in the results.
    const stem = at === 0 ? `game-${number}` : `game-${number}-variant-${at}`;
    const copies: TextFile[] = [];
    const options = renameFiles(own, files, (file, option, entry) => {
      const kind = game.sideFiles.find(
        (side) => side.option === option || side.otherOptions?.includes(option),
      );
      if (!kind) return undefined;
      const parts = given<string | number>(
        stem,
        option,
        entry === undefined ? entry : entry + 1,
        kind.meaningOfName?.(file),
      );
      copies.push({ name: `_${parts.join('-')}${extname(file.name)}`, text: file.text });
      return copies.at(-1)!.name;
    });
    const withCopies = [...files, ...copies.map((copy) => [copy.name, copy] as const)];
    const exported = { ...variant, options };
    const { extension, text, rules } = buildSampler(game, exported, createStoredHost(withCopies)).export(
      seed,
      number,
    );
    const table = buildRuleTable({ game, files: withCopies }, exported);
    const changes = listChanges(table, rules ?? {});
    return {
      variant: variant.name,
      input: { name: `${stem}.${extension}`, text },
      rules:
        Object.keys(changes).length > 0
          ? { name: `${stem}-rules.csv`, text: formatRules(table, changes) }
          : undefined,
      sideFiles: copies,
    };
  });
}
