import type { Cell, CsvRow } from '../../core/csv.ts';
import { distinct } from '../../core/lists.ts';
import type { Written } from '../../core/numbers.ts';
import type { Account } from '../class/submission.ts';
import { folded } from './words.ts';

/** Where a sheet of students has its header and its names. */
export interface SheetLayout {
  readonly system: Account['system'] | undefined;
  readonly header: CsvRow | undefined;
  /** Canvas's row of the assignments' points. */
  readonly maxima: CsvRow | undefined;
  /** Those that tell who a student is. */
  readonly studentColumns: readonly number[];
  /** Those of them that may hold only half a name. */
  readonly partColumns: readonly number[];
}

const NAME_PART =
  /^((first|last|given|family|middle|sur|fore) ?names?|first|last|(pre)?nume|(pre)?nom|nom de famille|(vor|nach)name|nombre|apellidos?|(cog|sobre)?nome)$/;
const NAME = /\b(names?|fullname|nume|nom|nombre|nome)\b|^(students?|submission|folder)$/;
const LOGIN =
  /\b(login|user(name|id)|github|e?mail|(net)?id|identifier|account)\b|^(user|participant|student (number|no))$|^matri[ck]/;
const SOMEONE_ELSE = /\b(group|team|partner|tutor|marker|grader|teacher|section|course|assignment|file)\b/;
/** Moodle's `Participant 4711`, in any language. */
export const PARTICIPANT = /^(\p{L}[^\d@]*)(\d+)$/u;
const MARK = /^-?\d{0,3}([.,]\d+)?$/;
/** How far a header is looked for, and names under no known heading. */
const [TOP_ROWS, LEFT_COLUMNS] = [10, 6];

/** An empty cell where the row is too short. */
export const cellAt = ({ cells }: CsvRow, column: number): Cell =>
  cells[column] ?? { text: '', place: cells.at(-1)!.place };

export const isBlank = ({ text }: Written): boolean => text === '' || text === '-';

export const textsOf = (rows: readonly CsvRow[], column: number): string[] =>
  rows.map((row) => cellAt(row, column).text);

/** Headings are compared without capitals, accents and punctuation. */
export function columnsHeaded(header: CsvRow | undefined, heading: string | RegExp): number[] {
  const fits = (text: string): boolean =>
    typeof heading === 'string' ? text === folded(heading) : heading.test(text);
  return (header?.cells ?? []).flatMap(({ text }, column) => (fits(folded(text)) ? [column] : []));
}

/** Moodle's columns of times hold a dash where there is none. */
export const holdsMoodleTimes = (rows: readonly CsvRow[], column: number): boolean =>
  textsOf(rows, column).every((text) => text === '-' || (/\d{4}/.test(text) && /\d[:.h]\d\d/.test(text)));

/** Neither a number nor an address. */
export const isWords = (text: string): boolean => !/[\d@]/.test(text);

export const isStudentHeading = (text: string): boolean =>
  isWords(text) &&
  [NAME_PART, NAME, LOGIN].some((form) => form.test(folded(text))) &&
  !SOMEONE_ELSE.test(folded(text));

/** A header is wider than any title above it. It has a known heading, or words above numbers or addresses. */
function headerOf(rows: readonly CsvRow[], wanted: readonly string[]): CsvRow | undefined {
  const top = rows.slice(0, TOP_ROWS);
  const candidates = top.filter(({ cells }, at) =>
    top.slice(0, at).every((above) => above.cells.length < cells.length),
  );
  const isKnown = ({ cells }: CsvRow): boolean =>
    cells.some(({ text }) => wanted.includes(folded(text))) ||
    (cells.some(({ text }) => isStudentHeading(text)) &&
      !cells.some(({ text }) => /@|^\d+[.,]?\d{0,2}$/.test(text)));
  const standsAboveData = ({ cells, index }: CsvRow): boolean =>
    index + 1 < rows.length &&
    cells.every(({ text }) => isWords(text)) &&
    cells.some((_, column) => !textsOf(rows.slice(index + 1), column).some(isWords));
  return candidates.findLast(isKnown) ?? candidates.findLast(standsAboveData);
}

function isMoodle(header: CsvRow, body: readonly CsvRow[]): boolean {
  const [word, ...others] = distinct(textsOf(body, 0).map((text) => PARTICIPANT.exec(text)?.[1]));
  if (word === undefined || others.length > 0) return false;
  // In another language no word is certain, but there are two columns of times after those of the grade.
  const times = header.cells.filter((_, column) => column > 3 && holdsMoodleTimes(body, column));
  return word.trim() === 'Participant' || times.length > 1;
}

/** `headings` are those that the caller will look for, by which a header in any language is known. */
export function layoutOf(rows: readonly CsvRow[], headings: readonly string[]): SheetLayout {
  const header = headerOf(rows, headings.map(folded));
  const body = rows.slice((header?.index ?? -1) + 1);
  const maxima = body.find(({ cells }) => folded(cells[0]!.text) === 'points possible');
  const taken = [...headings, SOMEONE_ELSE].flatMap((heading) => columnsHeaded(header, heading));
  const headed = columnsHeaded(header, /./).filter(
    (column) => isStudentHeading(cellAt(header!, column).text) && !taken.includes(column),
  );
  const halves = columnsHeaded(header, NAME_PART);
  const partColumns = halves.length === 1 ? [...halves, ...columnsHeaded(header, 'Name')] : halves;
  const layout = { system: undefined, header, maxima, studentColumns: headed, partColumns };

  const has = (heading: string | RegExp): boolean => columnsHeaded(header, heading).length > 0;
  if (has('ID') && has('Section') && (maxima || has('SIS Login ID'))) return { ...layout, system: 'canvas' };
  if (header && isMoodle(header, body)) {
    // Names follow the identifier, but under blind marking a status does, and there are few of those.
    const hasNames = distinct(textsOf(body, 1).filter(isWords)).length > Math.max(3, body.length / 2);
    const studentColumns = distinct([0, ...(hasNames && !taken.includes(1) ? [1] : []), ...headed]);
    return { ...layout, system: 'moodle', studentColumns };
  }
  if (halves.length > 0 || columnsHeaded(header, NAME).some((column) => headed.includes(column)))
    return layout;
  const unknown = [...Array(LEFT_COLUMNS).keys()].filter(
    (column) =>
      ![...taken, ...headed].includes(column) &&
      ((column === 0 && headed.length === 0) || !textsOf(body, column).every((text) => MARK.test(text))),
  );
  return { ...layout, studentColumns: [...headed, ...unknown], partColumns: unknown };
}
