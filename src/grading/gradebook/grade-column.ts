import type { Cell } from '../../core/csv.ts';
import { InputError } from '../../core/input-error.ts';
import { distinct } from '../../core/lists.ts';
import { listed, quote, unknown } from '../../core/wording.ts';
import { cellAt, columnsHeaded, holdsMoodleTimes, isStudentHeading, textsOf } from './sheet-layout.ts';
import type { StudentRow, StudentTable } from './student-table.ts';
import { folded } from './words.ts';

/** Where a roster takes the grades. */
export interface GradeColumn {
  readonly column: number;
  /** Only for a column that the sheet does not have yet. */
  readonly newHeading?: string;
  /** What a full score is scaled to, if the sheet says. */
  readonly maximumOf: (row: StudentRow) => Cell | undefined;
}

const NUMBER = /^\d+([.,]\d+)*$/;
const GRADE =
  /^(grade|score|mark|points|total|result|nota|punctaj|punkte|bewertung)( (out of |max )?\d+( \d+)?)?$/;
const MAXIMUM = /^(max(imum)? ?(grade|score|mark|points)?|out of|points possible)$/;
const MAXIMUM_IN_HEADING = /(?:\/|\bout of|\bmax\.?)\s*(\d+(?:[.,]\d+)?)\)?$/i;
const REMARK = /\b(comments?|remarks?|notes|feedback)\b/;
/** Canvas ends an assignment's heading with its number. */
const ASSIGNMENT = /^(.*) \((\d+)\)$/s;

/** The one column of these that `--column` names, or else the only one. */
function choose(
  { file, header }: StudentTable,
  columns: readonly number[],
  wanted: string | undefined,
): number {
  const headingAt = (column: number): string => cellAt(header!, column).text;
  const isCalled = (column: number, name: string): boolean =>
    (ASSIGNMENT.exec(headingAt(column)) ?? [headingAt(column)]).some((form) => folded(form) === folded(name));
  const fitting = columns.filter((column) => wanted === undefined || isCalled(column, wanted));
  if (fitting.length === 1) return fitting[0]!;
  if (fitting.length === 0) {
    const hint = 'it must be one that takes grades';
    throw new InputError(unknown('column', wanted!, columns.map(headingAt), hint), { file });
  }
  const choices = listed(fitting.map((column) => quote(headingAt(column))));
  const remedy = distinct(fitting.map(headingAt)).length > 1 ? 'name one with --column' : 'rename one';
  throw new InputError(`the grades could go in ${choices}; ${remedy}`, { file });
}

/** In any language the grade stands before its maximum, which is the same for all and is followed by words and a time. */
function moodleColumn(table: StudentTable, wanted: string | undefined): GradeColumn {
  const { file, header, rows } = table;
  const standsBeforeMaximum = (column: number): boolean => {
    const [maximum = '', ...others] = distinct(textsOf(rows, column + 1));
    return (
      others.length === 0 &&
      NUMBER.test(maximum) &&
      textsOf(rows, column + 2).every((text) => /\p{L}/u.test(text)) &&
      [3, 4].some((offset) => holdsMoodleTimes(rows, column + offset))
    );
  };
  const [grades, [maximum]] = [columnsHeaded(header, 'Grade'), columnsHeaded(header, MAXIMUM)];
  const isEnglish = grades.length > 0 && maximum !== undefined;
  const columns = isEnglish ? grades : [...header!.cells.keys()].filter(standsBeforeMaximum);
  if (columns.length === 0) {
    const reason =
      'this worksheet has no grade with a maximum; download it again, with the grade type set to points';
    throw new InputError(reason, { file });
  }
  const column = choose(table, columns, wanted);
  return { column, maximumOf: (row) => cellAt(row, isEnglish ? maximum : column + 1) };
}

function canvasColumn(table: StudentTable, wanted: string | undefined): GradeColumn {
  const { file, header, maxima } = table;
  const columns = [...header!.cells.keys()].filter(
    (column) =>
      maxima && ASSIGNMENT.test(cellAt(header!, column).text) && NUMBER.test(cellAt(maxima, column).text),
  );
  if (!maxima || columns.length === 0)
    throw new InputError('this export has no assignment with its Points Possible; export it again', { file });
  const column = choose(table, columns, wanted);
  return { column, maximumOf: () => cellAt(maxima, column) };
}

/** The columns that are headed as grades are, and those that wait to be filled. */
function likelyColumns({ header, rows, studentColumns }: StudentTable): number[] {
  const remarks = columnsHeaded(header, REMARK);
  const empty = columnsHeaded(header, /./).filter(
    (column) => ![...studentColumns, ...remarks].includes(column) && textsOf(rows, column).join('') === '',
  );
  return distinct([...columnsHeaded(header, GRADE), ...empty]);
}

function plainColumn(table: StudentTable, wanted: string | undefined): GradeColumn {
  const { file, header, rows, maxima } = table;
  const columns = wanted === undefined ? likelyColumns(table) : columnsHeaded(header, wanted);
  const isNew = columns.length === 0;
  const width = rows.reduce((most, { cells }) => Math.max(most, cells.length), header?.cells.length ?? 0);
  const column = isNew ? width : choose(table, columns, undefined);
  const heading = isNew ? { text: wanted ?? 'grade', place: { file } } : cellAt(header!, column);
  if (!isNew && isStudentHeading(heading.text))
    throw new InputError(
      `${quote(heading.text)} tells who the students are; name another --column`,
      heading.place,
    );
  const inHeading = MAXIMUM_IN_HEADING.exec(heading.text)?.[1];
  const [maximum] = columnsHeaded(header, MAXIMUM);
  const maximumOf = (row: StudentRow): Cell | undefined => {
    if (inHeading !== undefined) return { ...heading, text: inHeading };
    if (maxima && !isNew) return cellAt(maxima, column);
    return maximum === undefined ? undefined : cellAt(row, maximum);
  };
  return { column, maximumOf, ...(isNew && { newHeading: heading.text }) };
}

export const gradeColumnOf = (table: StudentTable, wanted: string | undefined): GradeColumn =>
  ({ moodle: moodleColumn, canvas: canvasColumn, plain: plainColumn })[table.system ?? 'plain'](
    table,
    wanted,
  );
