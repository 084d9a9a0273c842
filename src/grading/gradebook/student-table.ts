import { readCsv, type Cell, type CsvRow } from '../../core/csv.ts';
import { InputError, located } from '../../core/input-error.ts';
import { distinct } from '../../core/lists.ts';
import type { TextFile } from '../../core/text-file.ts';
import { counted, listed, quote } from '../../core/wording.ts';
import type { Account } from '../class/submission.ts';
import { match, type Identity, type Matches } from './matching.ts';
import { folded } from './words.ts';

export type Warn = (message: string) => void;

export interface StudentRow extends CsvRow, Identity {}

interface Layout {
  readonly system: Account['system'] | undefined;
  readonly header: CsvRow | undefined;
  /** Canvas's row of the assignments' points. */
  readonly maxima: CsvRow | undefined;
  /** Those that tell who a student is. */
  readonly studentColumns: readonly number[];
}

/** A sheet with a row for each student: a roster, or a teacher's marks, times or extensions. */
export interface StudentTable extends Layout {
  readonly file: string;
  readonly delimiter: string;
  readonly rows: readonly StudentRow[];
}

const NAME_PART =
  /^((first|last|given|family|middle|sur|fore) ?names?|first|last|(pre)?nume|(pre)?nom|nom de famille|(vor|nach)name|nombre|apellidos?|(cog|sobre)?nome)$/;
const STUDENT =
  /\b(names?|fullname|students?|login|user(name|id)?|github|e?mail|(net)?id|identifier|account|folder|nume|nom|nombre|nome)\b|^(submission|participant)$|^matri[ck]/;
const SOMEONE_ELSE = /\b(group|team|partner|tutor|marker|grader|teacher|section|course|assignment|file)\b/;
/** Moodle's `Participant 4711`, in any language. */
const PARTICIPANT = /^(\p{L}[^\d@]*)(\d+)$/u;
/** How far into a sheet a header, and names under no known heading, are looked for. */
const [TOP_ROWS, LEFT_COLUMNS] = [6, 6];

/** An empty cell where the row is too short. */
export const cellAt = ({ cells }: CsvRow, column: number): Cell =>
  cells[column] ?? { text: '', place: cells.at(-1)!.place };

export const textsOf = (rows: readonly CsvRow[], column: number): string[] =>
  rows.map((row) => cellAt(row, column).text);

/** Headings are compared without capitals, accents and punctuation. */
export const columnsHeaded = (header: CsvRow | undefined, heading: string | RegExp): number[] =>
  (header?.cells ?? []).flatMap(({ text }, column) =>
    (typeof heading === 'string' ? folded(text) === folded(heading) : heading.test(folded(text)))
      ? [column]
      : [],
  );

/** Moodle's columns of times hold a dash where there is none. */
export const holdsMoodleTimes = (rows: readonly CsvRow[], column: number): boolean =>
  textsOf(rows, column).every((text) => text === '-' || (/\d{4}/.test(text) && /\d[:.h]\d\d/.test(text)));

const isWords = (text: string): boolean => !/[\d@]/.test(text);

export const isStudentHeading = (text: string): boolean =>
  isWords(text) &&
  [NAME_PART, STUDENT].some((form) => form.test(folded(text))) &&
  !SOMEONE_ELSE.test(folded(text));

/** The first row with a heading that is known, or else one of words above a column of numbers or addresses. */
function headerOf(rows: readonly CsvRow[], wanted: readonly string[]): CsvRow | undefined {
  const top = rows.slice(0, TOP_ROWS);
  const isTitle = ({ cells }: CsvRow, at: number): boolean =>
    cells.length === 1 && top.slice(at + 1).some((row) => row.cells.length > 1 && isHeader(row));
  const isHeader = ({ cells }: CsvRow): boolean =>
    cells.every(
      ({ text }) => (!text.includes('@') && !/^[\d.,]+$/.test(text)) || wanted.includes(folded(text)),
    ) && cells.some(({ text }) => wanted.includes(folded(text)) || isStudentHeading(text));
  const [first, ...rest] = rows;
  const standsAboveData = (_: Cell, column: number): boolean =>
    rest.length > 0 && !textsOf(rest, column).some(isWords);
  const isForeign = first?.cells.every(({ text }) => isWords(text)) && first.cells.some(standsAboveData);
  return top.find((row, at) => isHeader(row) && !isTitle(row, at)) ?? (isForeign ? first : undefined);
}

function isMoodle(header: CsvRow, body: readonly CsvRow[]): boolean {
  const [word, ...others] = distinct(textsOf(body, 0).map((text) => PARTICIPANT.exec(text)?.[1]));
  if (word === undefined || others.length > 0) return false;
  // In another language no word is certain, but there are two columns of times after those of the grade.
  const times = header.cells.filter((_, column) => column > 3 && holdsMoodleTimes(body, column));
  return word.trim() === 'Participant' || times.length > 1;
}

function layoutOf(header: CsvRow | undefined, below: readonly CsvRow[], wanted: readonly string[]): Layout {
  const isFree = (column: number): boolean =>
    !header || !wanted.includes(folded(cellAt(header, column).text));
  const headed = (header?.cells ?? []).flatMap(({ text }, at) =>
    isStudentHeading(text) && isFree(at) ? [at] : [],
  );
  const maxima = below.find(({ cells }) => folded(cells[0]!.text) === 'points possible');
  if (columnsHeaded(header, 'ID').length > 0 && (maxima ?? columnsHeaded(header, 'SIS Login ID').length > 0))
    return { system: 'canvas', header, maxima, studentColumns: headed };
  if (header && isMoodle(header, below)) {
    // Under blind marking the status follows the identifier, and it repeats as names do not.
    const hasNames =
      distinct(textsOf(below, 1)).length > below.length / 2 && columnsHeaded(header, 'Status')[0] !== 1;
    return {
      system: 'moodle',
      header,
      maxima,
      studentColumns: distinct([0, ...(hasNames ? [1] : []), ...headed]),
    };
  }
  const holdsMarks = (column: number): boolean =>
    textsOf(below, column).every((text) => /^-?\d{0,3}([.,]\d+)?$/.test(text));
  const left = [...Array(LEFT_COLUMNS).keys()].filter(
    (column) => isFree(column) && (column === 0 || !holdsMarks(column)),
  );
  return { system: undefined, header, maxima, studentColumns: headed.length > 0 ? headed : left };
}

/** The columns that may hold half a name: any, if no heading says what they hold. */
function partColumnsOf({ system, header, studentColumns }: Layout): readonly number[] {
  if (system === 'moodle') return [];
  if (!header?.cells.some(({ text }) => isStudentHeading(text))) return studentColumns;
  const parts = columnsHeaded(header, NAME_PART);
  return parts.length === 1 ? [...parts, ...columnsHeaded(header, 'Name')] : parts;
}

function identityOf(row: CsvRow, layout: Layout, partColumns: readonly number[]): Identity {
  const textsIn = (columns: readonly number[]): string[] =>
    columns.map((column) => cellAt(row, column).text).filter((text) => text !== '');
  const pieces = textsIn(partColumns).filter(isWords);
  const parts = pieces.length > 1 ? pieces : [];
  const pairs = parts.flatMap((one, at) => parts.slice(at + 1).map((other) => `${one} ${other}`));
  const whole = textsIn(layout.studentColumns).filter(
    (text) => !parts.includes(text) || (!layout.header && text.includes(' ')),
  );
  const logins = whole.filter((text) => text.includes('@')).map((address) => address.split('@')[0]!);
  const names = distinct([...pairs, parts.join(' '), ...whole, ...logins]).filter((name) => name !== '');
  const { system, header } = layout;
  const id =
    system === 'moodle'
      ? PARTICIPANT.exec(row.cells[0]!.text)![2]!
      : cellAt(row, columnsHeaded(system && header, 'ID')[0] ?? 0).text;
  return { label: names.find(isWords) ?? names[0] ?? '', account: system && { system, id }, names, parts };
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

/** `headings` are those that the caller will look for, by which a header in any language is known. */
export function readStudentTable(file: TextFile, headings: readonly string[] = []): StudentTable {
  const { delimiter, rows: all } = readCsv(file);
  const wanted = headings.map(folded);
  const header = headerOf(all, wanted);
  const below = all.slice((header?.index ?? -1) + 1);
  if (header && delimiter === ',') refuseOverrun(header, below);
  const layout = layoutOf(header, below, wanted);
  const partColumns = partColumnsOf(layout);
  const rows = below
    .filter((row) => row !== layout.maxima)
    .map((row) => ({ ...row, ...identityOf(row, layout, partColumns) }))
    .filter(({ names }) => names.length > 0);
  return { file: file.name, delimiter, ...layout, rows };
}

export const namesOf = (students: readonly Identity[]): string =>
  listed(
    students.map(({ label }) => quote(label)),
    'and',
  );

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
