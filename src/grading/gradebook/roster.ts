import { withColumn, type CsvCell } from '../../core/csv.ts';
import { readBytes } from '../../core/files.ts';
import { InputError, located, type Warn } from '../../core/input-error.ts';
import { given, groupBy } from '../../core/lists.ts';
import { readNumber } from '../../core/numbers.ts';
import { decode } from '../../core/text-file.ts';
import { counted } from '../../core/wording.ts';
import type { GradeColumn, StudentRow, StudentSheet } from '../course-systems/course-system.ts';
import { readStudentSheet } from '../course-systems/registry.ts';
import { POINTS } from '../course/limits.ts';
import type { Roster } from './gradebook.ts';
import { describeDoubt, listLabels, match, warnOfLoose, type Identity } from './matching.ts';
import { cellAt, isBlank } from './sheet.ts';

export interface ReadRoster {
  readonly sheet: StudentSheet;
  /** One row for a student's submission, and one for each member for a team's. */
  readonly rows: ReadonlyMap<Identity, readonly StudentRow[]>;
  readonly roster: Roster;
}

/** What stands in place of a grade for a student who is excused, or cannot be graded. */
const EXEMPT = /^(ex|excused|n\/a)$/i;

function readMaximum(cell: CsvCell | undefined): number | undefined {
  if (!cell) return undefined;
  const ungrouped = cell.text.replace(/[.,\s](?=\d{3}[.,]\d)/g, '');
  const maximum = readNumber({ ...cell, text: ungrouped }, 'the maximum grade', POINTS);
  if (maximum === 0) throw new InputError('the maximum grade is 0, so every grade would be', cell.place);
  return maximum;
}

/** Finds the rows of each submission, by the sheet's own numbers and teams or else by name, and warns of the rest. */
function findRows(
  sheet: StudentSheet,
  submissions: readonly Identity[],
  warn: Warn,
): { rows: ReadRoster['rows']; absent: string[] } {
  const claims = sheet.claimRows(submissions, warn);
  const claimed = groupBy([...claims.values()].flat(), (row) => row);
  const matches = match(
    submissions.filter((submission) => !claims.has(submission)),
    sheet.rows.filter((row) => !claimed.has(row)),
  );
  const found = new Map<Identity, readonly StudentRow[]>();
  const strangers: Identity[] = [];
  for (const submission of submissions) {
    const rows = claims.get(submission) ?? given(matches.rows.get(submission));
    const shared = rows.filter((row) => (claimed.get(row)?.length ?? 0) > 1).slice(0, 1);
    const doubted = matches.doubts.get(submission) ?? shared;
    if (doubted[0]) warn(located(describeDoubt(submission, doubted), doubted[0].cells[0]!.place));
    else if (rows.length > 0) found.set(submission, rows);
    else strangers.push(submission);
  }

  warnOfLoose(sheet.file, matches, warn);
  if (strangers.length > 0)
    warn(`${sheet.file} has no row for ${counted(strangers.length, 'submission')}: ${listLabels(strangers)}`);
  const absent = matches.spare.filter(({ isTestStudent }) => !isTestStudent);
  if (absent.length > 0)
    warn(`${sheet.file} has ${counted(absent.length, 'student')} with no submission: ${listLabels(absent)}`);
  return { rows: found, absent: absent.map(({ label }) => label) };
}

function addColumn(
  text: string,
  { header, rows, delimiter }: StudentSheet,
  { column, newHeading }: GradeColumn,
): string {
  if (newHeading === undefined) return text;
  const cells = new Map(rows.map(({ index }) => [index, '']));
  if (header) cells.set(header.index, newHeading);
  return withColumn(text, delimiter, column, cells);
}

/** Reads the teacher's sheet of students, and finds the cells of each submission. */
export function readRoster(
  path: string,
  wanted: string | undefined,
  submissions: readonly Identity[],
  warn: Warn,
): ReadRoster {
  const bytes = readBytes(path);
  const file = decode(path, bytes);
  const sheet = readStudentSheet(file, { headings: given(wanted) });
  if (sheet.rows.length === 0)
    throw new InputError(
      'this roster lists no student; expected a column of whole names, logins or addresses',
      { file: path },
    );
  const grades = sheet.findGradeColumn(wanted, warn);
  const { column, decimalMark } = grades;
  const { rows, absent } = findRows(sheet, submissions, warn);

  const isExempt = (row: StudentRow): boolean => EXEMPT.test(cellAt(row, column).text);
  const students = [...rows].flatMap(([{ label }, theirs]) =>
    theirs.map((row) => ({
      submission: label,
      row: isExempt(row) ? undefined : row.index,
      maximum: readMaximum(grades.findMaximum(row)),
      feedbackFolder: row.feedbackFolder,
    })),
  );
  const matched = [...rows.values()].flat();
  const exempt = matched.filter(isExempt);
  const graded = matched.filter((row) => !isExempt(row) && !isBlank(cellAt(row, column)));
  if (exempt.length > 0)
    warn(`${path} has EX or N/A for ${listLabels(exempt)}, which stays in place of a grade`);
  if (graded.length > 0)
    warn(
      `${path} already has a grade for ${counted(graded.length, 'student')} with a submission, which a new grade replaces`,
    );

  // The copy is UTF-8. It keeps a byte-order mark, without which Excel garbles accents.
  const byteOrderMark = bytes.equals(Buffer.from(file.text)) ? '' : '\ufeff';
  const text = addColumn(byteOrderMark + file.text, sheet, grades);
  return { sheet, rows, roster: { text, delimiter: sheet.delimiter, decimalMark, column, students, absent } };
}
