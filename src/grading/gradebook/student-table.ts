import { readCsv, type CsvRow } from '../../core/csv.ts';
import { InputError, located } from '../../core/input-error.ts';
import { distinct } from '../../core/lists.ts';
import type { TextFile } from '../../core/text-file.ts';
import type { Warn } from '../../core/warnings.ts';
import { counted, listed, quote } from '../../core/wording.ts';
import { match, type Identity, type Matches } from './matching.ts';
import { cellAt, columnsHeaded, isWords, layoutOf, PARTICIPANT, type SheetLayout } from './sheet-layout.ts';

export interface StudentRow extends CsvRow, Identity {}

/** A sheet with a row for each student: a roster, or a teacher's marks, times or extensions. */
export interface StudentTable extends SheetLayout {
  readonly file: string;
  readonly delimiter: string;
  readonly rows: readonly StudentRow[];
}

function accountOf(row: CsvRow, { system, header }: SheetLayout): Identity['account'] {
  if (system === 'moodle') return { system, id: PARTICIPANT.exec(row.cells[0]!.text)![2]! };
  return system && { system, id: cellAt(row, columnsHeaded(header, 'ID')[0]!).text };
}

function identityOf(row: CsvRow, layout: SheetLayout): Identity {
  const textsIn = (columns: readonly number[]): string[] =>
    columns.map((column) => cellAt(row, column).text).filter((text) => text !== '');
  const halves = textsIn(layout.partColumns).filter(isWords);
  const parts = halves.length > 1 ? halves : [];
  const pairs = parts.flatMap((one, at) => parts.slice(at + 1).map((other) => `${one} ${other}`));
  // With no header, a cell of several words may as well be a whole name.
  const whole = textsIn(layout.studentColumns).filter(
    (text) => !parts.includes(text) || (!layout.header && text.includes(' ')),
  );
  const logins = whole.filter((text) => text.includes('@')).map((address) => address.split('@')[0]!);
  const names = distinct([...whole, ...pairs, parts.join(' '), ...logins]).filter((name) => name !== '');
  const worded = names.filter(isWords);
  const label = worded.find((name) => name.includes(' ')) ?? worded[0] ?? names[0] ?? '';
  return { label, account: accountOf(row, layout), names, parts };
}

/** Where a cell with a comma lacks its quotes, all cells after it stand in the wrong column. */
function refuseOverrun(header: CsvRow, body: readonly CsvRow[]): void {
  const stray = body.find(({ cells }) => cells.length > header.width)?.cells[header.width];
  if (!stray) return;
  const reason = `${quote(stray.text)} stands beyond the ${counted(header.width, 'column')} of the table`;
  throw new InputError(
    `${reason}; put a cell that holds a comma in quotes, and name every column`,
    stray.place,
  );
}

/** `headings` are those that the caller will look for. */
export function readStudentTable(file: TextFile, headings: readonly string[] = []): StudentTable {
  const { delimiter, rows: all } = readCsv(file);
  const layout = layoutOf(all, headings);
  const { header, maxima } = layout;
  const body = all.slice((header?.index ?? -1) + 1).filter((row) => row !== maxima);
  if (header && delimiter === ',') refuseOverrun(header, body);
  const rows = body
    .map((row) => ({ ...row, ...identityOf(row, layout) }))
    .filter(({ label }) => label !== '');
  return { file: file.name, delimiter, ...layout, rows };
}

export function namesOf(students: readonly Identity[]): string {
  const names = students.map(({ label }) => quote(label));
  return listed(names, 'and');
}

/** Why a student is given none of these rows. */
export function doubtAbout(student: Identity, rows: readonly Identity[]): string {
  const fit =
    rows.length > 1 ? `fits ${rows.length} entries` : `fits ${namesOf(rows)}, but so does another student`;
  return `${quote(student.label)} ${fit}; tell them apart by a login, an address or the submission's name`;
}

/** Finds each student's row, and warns of those that are in doubt. */
export function findRows(
  table: StudentTable,
  students: readonly Identity[],
  warn: Warn,
): Matches<StudentRow> {
  const matches = match(students, table.rows);
  for (const [student, rows] of matches.doubts)
    warn(located(doubtAbout(student, rows), rows[0]!.cells[0]!.place));
  return matches;
}
