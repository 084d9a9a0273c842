import { withColumn, type Cell } from '../../core/csv.ts';
import { readBytes } from '../../core/files.ts';
import { InputError } from '../../core/input-error.ts';
import { given } from '../../core/lists.ts';
import { readNumber } from '../../core/numbers.ts';
import { decode } from '../../core/text-file.ts';
import type { Warn } from '../../core/warnings.ts';
import { counted, quote } from '../../core/wording.ts';
import { POINTS } from '../course/limits.ts';
import { gradeColumnOf } from './grade-column.ts';
import type { Roster } from './gradebook.ts';
import type { Identity, Matches } from './matching.ts';
import { cellAt, isBlank, isWords } from './sheet-layout.ts';
import { findRows, namesOf, readStudentTable, type StudentRow, type StudentTable } from './student-table.ts';
import { folded, wordsOf } from './words.ts';

export interface ReadRoster extends Matches<StudentRow> {
  readonly table: StudentTable;
  readonly roster: Roster;
}

/** Canvas's marks for a student who is excused, or cannot be graded. */
const EXEMPT = /^(ex|excused|n\/a)$/i;

function readMaximum(cell: Cell | undefined): number | undefined {
  if (!cell) return undefined;
  const ungrouped = cell.text.replace(/[.,\s](?=\d{3}[.,]\d)/g, '');
  const maximum = readNumber({ ...cell, text: ungrouped }, 'the maximum grade', POINTS);
  if (maximum === 0) throw new InputError('the maximum grade is 0, so every grade would be', cell.place);
  return maximum;
}

/** That of the sheet's own numbers. With none, semicolons tell of a decimal comma, but Moodle takes a point anywhere. */
function decimalMarkFor({ rows, delimiter, system }: StudentTable, maximum: Cell | undefined): '.' | ',' {
  const cells = [...given(maximum), ...(system ? [] : rows.flatMap((row) => row.cells))];
  const shown = cells.find(({ text }) => /^[\d.,]+[.,]\d+$/.test(text));
  const isComma = shown ? /,\d+$/.test(shown.text) : delimiter === ';' && system !== 'moodle';
  return isComma ? ',' : '.';
}

/** Moodle's numbers hold for one assignment only, so a worksheet of another could fit by chance. */
function isOtherPerson(student: Identity, row: StudentRow): boolean {
  if (student.account?.system !== 'moodle' || row.account?.system !== 'moodle' || !isWords(row.label))
    return false;
  const words = wordsOf(row.names.join(' '));
  return !wordsOf(student.label).some((word) => isWords(word) && words.includes(word));
}

function warnOfUnmatched(
  { table, rowOf, doubts, spare }: ReadRoster,
  students: readonly Identity[],
  warn: Warn,
): void {
  const strangers = students.filter((student) => !rowOf.has(student) && !doubts.has(student));
  if (strangers.length > 0)
    warn(`${table.file} has no row for ${counted(strangers.length, 'submission')}: ${namesOf(strangers)}`);
  const absent = spare.filter(
    ({ label }) => table.system !== 'canvas' || !/^(student test|test student)$/.test(folded(label)),
  );
  if (absent.length > 0)
    warn(`${table.file} has ${counted(absent.length, 'student')} with no submission: ${namesOf(absent)}`);
  for (const [student, row] of rowOf)
    if (isOtherPerson(student, row))
      warn(
        `${quote(student.label)} has the number of ${quote(row.label)} in ${table.file}; are they one person?`,
      );
}

/** Reads the teacher's sheet of students, and finds the cell of each submission. */
export function readRoster(
  path: string,
  wanted: string | undefined,
  students: readonly Identity[],
  warn: Warn,
): ReadRoster {
  const bytes = readBytes(path);
  const table = readStudentTable(decode(path, bytes), given(wanted));
  const { header, rows, delimiter, system } = table;
  if (!rows[0]) throw new InputError('this roster lists no student', { file: path });
  const { column, newHeading, maximumOf } = gradeColumnOf(table, wanted);
  const matches = findRows(table, students, warn);

  const added = new Map(rows.map(({ index }) => [index, '']));
  if (header) added.set(header.index, newHeading ?? '');
  const text =
    newHeading === undefined ? bytes.toString() : withColumn(bytes.toString(), delimiter, column, added);
  const isExempt = (row: StudentRow): boolean => EXEMPT.test(cellAt(row, column).text);
  const roster = {
    text,
    delimiter,
    decimalMark: decimalMarkFor(table, maximumOf(rows[0])),
    column,
    students: [...matches.rowOf].map(([student, row]) => ({
      submission: student.label,
      row: isExempt(row) ? undefined : row.index,
      maximum: readMaximum(maximumOf(row)),
      participant: system === 'moodle' ? { id: row.account!.id, person: row.label } : undefined,
    })),
  };

  const read = { ...matches, table, roster };
  warnOfUnmatched(read, students, warn);
  const matched = [...matches.rowOf.values()];
  const exempt = matched.filter(isExempt);
  const graded = matched.filter((row) => !isExempt(row) && !isBlank(cellAt(row, column)));
  if (newHeading !== undefined && wanted !== undefined)
    warn(`${path} has no column ${quote(wanted)}, so the grades go in a new one`);
  if (exempt.length > 0)
    warn(`${path} has EX or N/A for ${namesOf(exempt)}, which stays in place of a grade`);
  if (graded.length > 0)
    warn(
      `${path} already has a grade for ${counted(graded.length, 'student')} with a submission, which a new grade replaces`,
    );
  return read;
}
