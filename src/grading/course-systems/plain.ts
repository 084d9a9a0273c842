import type { CsvCell } from '../../core/csv.ts';
import { InputError, type Warn } from '../../core/input-error.ts';
import { groupBy } from '../../core/lists.ts';
import { quote } from '../../core/wording.ts';
import type { Item } from '../class/items.ts';
import { ARCHIVE_ENDING, isArchive } from '../class/names.ts';
import type { Identity } from '../gradebook/matching.ts';
import {
  cellAt,
  chooseGradeColumn,
  columnsHeaded,
  findDecimalMark,
  findOnlyColumn,
  identifyRows,
  isStudentHeading,
  readColumn,
  type CsvSheet,
} from '../gradebook/sheet.ts';
import { folded } from '../gradebook/words.ts';
import type { CourseSystem, GradeColumn, Student, StudentRow } from './course-system.ts';

// A class with a folder or an archive for each student, and a sheet that the teacher made.

const GRADE =
  /^(grade|score|mark|points|result|nota|punctaj|punkte|bewertung|ocena|calificacion|voto|cijfer)$/;
const MAXIMUM = /^(max(imum)? ?(grade|score|mark|points)?|out of|points possible)$/;
const MAXIMUM_IN_HEADING = /(?:\/|\bout of|\bmax\.?)\s*(\d+(?:[.,]\d+)?)\)?$/i;
const SUBMITTED = /^((date|time) )?submi(tted|ssion (date|time(stamp)?))( (at|on))?$|^timestamp$/;
const TEAM = /^(group|team)( name)?$/;

export const mayBeStudent = ({ name, isFolder }: Item): boolean =>
  !name.startsWith('.') && (isFolder || isArchive(name));

function readStudent(item: Item): Student {
  const name = item.isFolder ? item.name : item.name.replace(ARCHIVE_ENDING, '');
  const parts = [{ item, place: item.isFolder ? '' : item.name }];
  return { name, id: item.name.slice(name.length + 1), items: [item], parts, notes: [] };
}

/** A sheet with semicolons between its cells has a decimal comma. */
const chooseDecimalMark = ({ body, delimiter }: CsvSheet, heading = ''): '.' | ',' =>
  findDecimalMark([heading, ...body.flatMap(({ cells }) => cells.map(({ text }) => text))]) ??
  (delimiter === ';' ? ',' : '.');

function findGradeColumn(sheet: CsvSheet, wanted: string | undefined, warn: Warn): GradeColumn {
  const { file, header, body, maxima } = sheet;
  // `Grade /10` takes the grades, but `Score 1` may be an earlier assignment's.
  const meansGrade = (column: number): boolean =>
    GRADE.test(folded(cellAt(header!, column).text.replace(MAXIMUM_IN_HEADING, '')));
  const columns =
    wanted === undefined ? columnsHeaded(header, /./).filter(meansGrade) : columnsHeaded(header, wanted);
  const isNew = columns.length === 0;
  const width = body.reduce((most, { cells }) => Math.max(most, cells.length), header?.cells.length ?? 0);
  const column = isNew ? width : chooseGradeColumn(sheet, columns);
  const heading = isNew ? { text: wanted ?? 'grade', place: { file } } : cellAt(header!, column);
  if (!isNew && isStudentHeading(heading.text))
    throw new InputError(
      `${quote(heading.text)} tells who the students are; name another --column`,
      heading.place,
    );
  const hasEmptyColumn = columnsHeaded(header, /./).some((other) => readColumn(body, other).join('') === '');
  if (isNew && (wanted !== undefined || hasEmptyColumn))
    warn(
      `${file} has no column ${quote(heading.text)}, so the grades go in a new one; --column names another`,
    );

  const inHeading = MAXIMUM_IN_HEADING.exec(heading.text)?.[1];
  const [maximum] = columnsHeaded(header, MAXIMUM);
  return {
    column,
    ...(isNew && { newHeading: heading.text }),
    decimalMark: chooseDecimalMark(sheet, inHeading),
    findMaximum(row): CsvCell | undefined {
      if (inHeading !== undefined) return { ...heading, text: inHeading };
      if (maxima && !isNew) return cellAt(maxima, column);
      return maximum === undefined ? undefined : cellAt(row, maximum);
    },
  };
}

/** If most submissions have the exact name of a team in the column of teams, each belongs to that team's members. */
function claimTeamRows(
  { header }: CsvSheet,
  rows: readonly StudentRow[],
  submissions: readonly Identity[],
): Map<Identity, readonly StudentRow[]> {
  const students = new Set(rows.flatMap(({ names, logins }) => [...names, ...logins]));
  for (const column of columnsHeaded(header, TEAM)) {
    const teams = groupBy(rows, (row) => cellAt(row, column).text.normalize());
    const claims = submissions
      .filter(({ label }) => teams.has(label) && !students.has(label))
      .map((team) => [team, teams.get(team.label)!] as const);
    if (claims.length > submissions.length / 2) return new Map(claims);
  }
  return new Map();
}

export const plain = {
  name: 'plain',
  isDownload: () => true,
  findStudents: (items) => items.filter(mayBeStudent).map(readStudent),
  readSheet(sheet) {
    const rows = identifyRows(sheet);
    return {
      ...sheet,
      rows,
      findGradeColumn: (wanted, warn) => findGradeColumn(sheet, wanted, warn),
      findTimeColumn: () => findOnlyColumn(sheet, SUBMITTED, 'times'),
      claimRows: (submissions) => claimTeamRows(sheet, rows, submissions),
    };
  },
} satisfies CourseSystem;
