import type { DateTime } from 'luxon';
import type { Cell } from '../../core/csv.ts';
import { readText } from '../../core/files.ts';
import { InputError } from '../../core/input-error.ts';
import type { Written } from '../../core/numbers.ts';
import type { Warn } from '../../core/warnings.ts';
import { listed, quote } from '../../core/wording.ts';
import type { LatePenalty } from '../course/extras.ts';
import { match, type Identity } from './matching.ts';
import { cellAt, columnsHeaded, holdsMoodleTimes, isBlank } from './sheet-layout.ts';
import {
  doubtAbout,
  namesOf,
  readStudentTable,
  type StudentRow,
  type StudentTable,
} from './student-table.ts';
import { extended, EXTENSION_FORM, periodsOf } from './times.ts';

const TIME =
  /^((date|time) )?submi(tted|ssion (date|time))( (at|on))?$|^(submission )?(time(stamp)?|date)$|^last modified submission$/;
const EXTENSION = /^(extension|(new )?deadline|due( date)?|until)$/;

function onlyColumn({ file, header }: StudentTable, heading: RegExp, what: string): number | undefined {
  const columns = columnsHeaded(header, heading);
  if (columns.length < 2) return columns[0];
  const headings = listed(columns.map((column) => quote(cellAt(header!, column).text)));
  throw new InputError(`the ${what} could be in ${headings}; rename all but one`, { file });
}

/** On Moodle's worksheet in any language, the time of the submission comes just before that of the grade. */
export function timeColumnOf(table: StudentTable): number | undefined {
  const { system, header, rows } = table;
  const headed = onlyColumn(table, TIME, 'times');
  if (headed !== undefined || system !== 'moodle') return headed;
  const times = [...header!.cells.keys()].filter((column) => holdsMoodleTimes(rows, column));
  return times.at(-2);
}

interface Entry extends Identity {
  readonly value: Written;
}

/** Reads a sheet of students with one thing to say of each. With no header, it is the last of each row. */
function readEntries(
  file: string,
  columnOf: (table: StudentTable) => number | undefined,
  heading: string,
): Entry[] {
  const table = readStudentTable(readText(file));
  const { header, rows } = table;
  const column = columnOf(table) ?? (header?.cells.length === 2 ? 1 : undefined);
  if (header && column === undefined)
    throw new InputError(`expected a column headed ${quote(heading)}`, header.cells[0]!.place);
  const valueOf = (row: StudentRow): Cell => cellAt(row, column ?? Math.max(1, row.cells.length - 1));
  return rows.map((row) => ({ ...row, value: valueOf(row) })).filter(({ value }) => !isBlank(value));
}

/** An entry that is given to nobody would leave its student with another time, so a doubt is refused. */
function valuesOf(
  entries: readonly Entry[],
  students: readonly Identity[],
  source: string,
  warn: Warn,
): Map<Identity, Written> {
  const { rowOf, doubts, spare } = match(students, entries);
  for (const [student, fitting] of doubts)
    throw new InputError(doubtAbout(student, fitting), fitting[0]!.value.place ?? { file: source });
  if (spare.length > 0) warn(`${source} names ${namesOf(spare)}, whom no submission fits`);
  return new Map([...rowOf].map(([student, { value }]) => [student, value]));
}

export function readTimes(
  { times, zone }: LatePenalty,
  students: readonly Identity[],
  warn: Warn,
): Map<Identity, Written> {
  if (times === undefined) return new Map();
  const entries = readEntries(times, timeColumnOf, 'submitted');
  const wrong = entries.find(({ value }) => periodsOf(value.text, zone).length === 0)?.value;
  if (wrong)
    throw new InputError(
      `${quote(wrong.text)} is no time in ${zone}; write it as 2020-01-05 23:50`,
      wrong.place,
    );
  return valuesOf(entries, students, times, warn);
}

export function readExtensions(
  { extensions = {} }: LatePenalty,
  deadline: DateTime,
  students: readonly Identity[],
  warn: Warn,
): Map<Identity, Written> {
  const isFile = typeof extensions === 'string';
  const entries = isFile
    ? readEntries(extensions, (table) => onlyColumn(table, EXTENSION, 'extensions'), 'extension')
    : Object.entries(extensions).map(([label, text]): Entry => ({
        label,
        names: [label],
        parts: [],
        value: { text },
      }));
  const wrong = entries.find(({ value }) => !extended(deadline, value.text))?.value;
  if (wrong) throw new InputError(`${quote(wrong.text)} is not ${EXTENSION_FORM}`, wrong.place);
  return valuesOf(entries, students, isFile ? extensions : 'late.extensions', warn);
}
