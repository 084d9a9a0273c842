import { readText } from '../../core/files.ts';
import { InputError, located, type Warn } from '../../core/input-error.ts';
import { given } from '../../core/lists.ts';
import { readNumber } from '../../core/numbers.ts';
import { quote, unknown } from '../../core/wording.ts';
import type { StudentRow } from '../course-systems/course-system.ts';
import { readStudentSheet } from '../course-systems/registry.ts';
import type { ManualMark, ManualMarks } from '../course/extras.ts';
import { assignEntries, type ClassList } from './class-list.ts';
import type { SubmissionRecord } from './gradebook.ts';
import { describeDoubt, listLabels } from './matching.ts';
import { cellAt, columnsHeaded, isBlank, type CsvSheet } from './sheet.ts';

type Given = NonNullable<SubmissionRecord['manual']>;

interface Columns {
  readonly mark: ManualMark;
  readonly points: number;
  readonly comment: number | undefined;
}

const ANY_MARK = /^(mark|points|score|grade)$/;
const ANY_COMMENT = ['comment', 'comments', 'feedback'];

/** The column under the first of these headings that the sheet has. */
function find({ header }: CsvSheet, ...headings: (string | RegExp)[]): number | undefined {
  const [column, repeat] =
    headings.map((one) => columnsHeaded(header, one)).find(({ length }) => length > 0) ?? [];
  if (repeat === undefined) return column;
  const [one, other] = [cellAt(header!, column!), cellAt(header!, repeat)];
  throw new InputError(
    `${quote(one.text)} and ${quote(other.text)} could be the same column; rename one`,
    other.place,
  );
}

/** With no header, the marks follow the student in their order. A comment that names no mark goes with the last. */
function findMarkColumns(sheet: CsvSheet, marks: readonly ManualMark[]): Columns[] {
  const { header } = sheet;
  const refuse = (heading: string): never => {
    const headings = header!.cells.map(({ text }) => text);
    throw new InputError(unknown('column', heading, headings, 'add it to this row'), header!.cells[0]!.place);
  };
  return marks.map((mark, at) => {
    const { name, column = name, comments } = mark;
    const isLast = at === marks.length - 1;
    if (!header) return { mark, points: at + 1, comment: isLast ? at + 2 : undefined };
    const isOnly = marks.length === 1 && mark.column === undefined;
    const points = find(sheet, column, ...(isOnly ? [ANY_MARK] : [])) ?? refuse(column);
    const comment =
      comments === undefined
        ? find(sheet, `${column} comment`, `${column} comments`, ...(isLast ? ANY_COMMENT : []))
        : (find(sheet, comments) ?? refuse(comments));
    return { mark, points, comment };
  });
}

function readMarks(row: StudentRow, columns: readonly Columns[], delimiter: string): Given {
  return columns.map(({ mark: { name, min = 0, points: max }, points, comment }) => {
    const cell = cellAt(row, points);
    const text = comment === undefined ? '' : cellAt(row, comment).text;
    if (delimiter === ',' && /^\d+$/.test(text) && /^-?\d+$/.test(cellAt(row, comment! - 1).text)) {
      const reason = `the comment ${quote(text)} may be the end of a number; write a decimal number with a point`;
      throw new InputError(reason, cellAt(row, comment!).place);
    }
    const what = `the mark ${quote(name)} of ${quote(row.label)}`;

    return {
      points: isBlank(cell) ? null : readNumber(cell, what, { kind: 'fraction', min, max }),
      comment: text,
    };
  });
}

/** Gives each student of the list their marks. */
export function readManualMarks({ file, marks }: ManualMarks, list: ClassList, warn: Warn): Given[] {
  const { students } = list;
  const headings = marks.flatMap(({ name, column = name, comments }) => given(column, comments));
  const sheet = readStudentSheet(readText(file), { headings, isNameFirst: true });
  const columns = findMarkColumns(sheet, marks);
  const describe = (row: StudentRow): string => JSON.stringify(readMarks(row, columns, sheet.delimiter));
  const { entries, doubts, spare } = assignEntries(list, file, sheet.rows, describe, warn);
  const none = marks.map(() => ({ points: null, comment: '' }));
  const all = students.map((student) => {
    const row = entries.get(student);
    return row ? readMarks(row, columns, sheet.delimiter) : none;
  });

  for (const [student, rows] of doubts) warn(located(describeDoubt(student, rows), rows[0]!.cells[0]!.place));
  if (spare.length > 0) warn(`${file} has marks for ${listLabels(spare)}, whom no submission fits`);
  for (const [at, { name }] of marks.entries()) {
    const unmarked = students.filter((_, student) => all[student]![at]!.points === null);
    if (unmarked.length > 0)
      warn(`${file} has no mark ${quote(name)} for ${listLabels(unmarked)}; a score is not final without it`);
  }
  return all;
}
