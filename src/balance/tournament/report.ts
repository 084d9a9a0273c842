import type { Game } from '../../core/game.ts';
import type { OutFolder } from '../../core/out-folder.ts';
import { listed } from '../../core/wording.ts';
import { formatCsv, markForExcel } from '../../reports/csv.ts';
import { formatJson } from '../../reports/json.ts';
import { printable } from '../../reports/printable.ts';
import { formatTable, type Sheet } from '../../reports/table.ts';
import { FILES, writeFiles } from '../report/folder.ts';
import { MOST_COLUMNS, toTerminalTable } from '../report/matchup-table.tsx';
import { formatReportTable } from '../report/tables.ts';
import type { TournamentResults } from './standings.ts';
import {
  buildMatchupGrid,
  buildRatingTable,
  describeAbsence,
  describeForfeits,
  listNotes,
  withoutLeadIn,
} from './tables.ts';

export const REPORT_NAMES = [FILES.page, FILES.json, FILES.csv];

const COUNTS = ['games', 'wins', 'draws', 'losses', 'forfeits'] as const;

/** In a class, every student has a row, and a last column tells why one has no figures. */
function buildRatingSheet({ ratings, absent }: TournamentResults): Sheet {
  const figures = ['elo', 'elo_low', 'elo_high', 'best_place', 'worst_place', 'score', ...COUNTS];
  const rows = ratings.map(({ bot, elo, place, score, ...counts }) => [
    bot,
    ...[elo.mean, elo.low, elo.high, place.best, place.worst, score.mean],
    ...COUNTS.map((count) => counts[count]),
  ]);
  if (!absent) return { header: ['bot', ...figures], rows };
  return {
    header: ['bot', ...figures, 'absent'],
    rows: [
      ...rows.map((row) => [...row, null]),
      ...absent.map(({ bot, reason }) => [bot, ...figures.map(() => null), reason]),
    ],
  };
}

export async function writeTournament(game: Game, results: TournamentResults, out: OutFolder): Promise<void> {
  // The charts' libraries are slow to load.
  const { formatTournamentPage } = await import('./page.tsx');
  writeFiles(out, [
    { name: FILES.page, text: formatTournamentPage(game, results) },
    { name: FILES.json, text: formatJson(results) },
    { name: FILES.csv, text: markForExcel(formatCsv(buildRatingSheet(results))) },
  ]);
}

/** A fault's second line has its cause. A last sentence that only introduces the next lines is dropped. */
const extractCause = (fault: string): string => withoutLeadIn(fault.split('\n')[1]!);

/** With two bots the ratings say it all. */
function formatMatchups(results: TournamentResults): string[] {
  const bots = results.ratings.length;
  return bots > 2 && bots <= MOST_COLUMNS
    ? [`${formatReportTable(toTerminalTable(buildMatchupGrid(results)))}\n`]
    : [];
}

/** What the terminal shows of a finished tournament. */
export function formatSummary(game: Game, results: TournamentResults, folder: string): string {
  const { ratings, absent = [] } = results;
  const faults = [
    ...ratings.flatMap((rating) =>
      rating.fault === undefined
        ? []
        : [`${describeForfeits(rating)}. The first: ${extractCause(rating.fault)}\n`],
    ),
    ...absent.map((one) => `${describeAbsence(one)}\n`),
  ];
  const parts = [
    `${[results.finding, ...listNotes(game, results)].join('\n')}\n`,
    formatTable(buildRatingTable(results)),
    ...formatMatchups(results),
    ...(faults.length > 0 ? [`${faults.join('')}The report has each of these faults in full.\n`] : []),
    `Wrote ${listed(REPORT_NAMES, 'and')} in ${folder}\n`,
  ];
  return printable(parts.join('\n'));
}
