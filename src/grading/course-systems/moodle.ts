import type { CsvCell, CsvRow } from '../../core/csv.ts';
import { InputError, located, type Warn } from '../../core/input-error.ts';
import { distinct, groupBy } from '../../core/lists.ts';
import { quote } from '../../core/wording.ts';
import type { Item } from '../class/items.ts';
import type { Identity } from '../gradebook/matching.ts';
import {
  cellAt,
  chooseGradeColumn,
  columnsHeaded,
  findDecimalMark,
  identifyRows,
  isNumber,
  isStudentHeading,
  readColumn,
  type CsvSheet,
} from '../gradebook/sheet.ts';
import { isOneWithinOther } from '../gradebook/words.ts';
import {
  TYPED_TEXT_NOTE,
  type CourseSystem,
  type GradeColumn,
  type Student,
  type StudentRow,
  type StudentSheet,
} from './course-system.ts';

// Moodle's "Download all submissions", and its offline grading worksheet, whose headings are in the site's language.

/** `Ana Pop_4711_assignsubmission_file`, then perhaps `_` and a file's name. The default group has no number. */
const UPLOAD = /^(.*?)(?:_(\d+))?_+assignsubmission_([a-z\d]+)(?:_(.*))?$/s;
/** The first cell of a worksheet's row: `Participant 4711`, in any language. */
const PARTICIPANT = /^(\p{L}[^\d@]*)(\d+)$/u;
/** The full name follows the identifier. Under blind marking, the status does. */
const NAME_COLUMN = 1;
const STATUS = /^(stat(us|ut|o)|estado|estat)$/;

function findStudents(items: readonly Item[]): Student[] {
  const uploads = items.flatMap((item) => {
    const [, person, id = '', plugin, place = ''] = UPLOAD.exec(item.name) ?? [];
    if (person === undefined) return [];
    return { item, place, id, person: person.normalize(), isText: plugin === 'onlinetext' };
  });
  return [...groupBy(uploads, ({ id, person }) => `${id} ${person}`).values()].map((theirs) => {
    const [{ id, person }] = theirs;
    const parts = theirs.filter(({ isText }) => !isText);
    return {
      name: person,
      id,
      account: { system: 'moodle', id, person },
      items: theirs.map(({ item }) => item),
      parts,
      notes: parts.length < theirs.length ? [TYPED_TEXT_NOTE] : [],
    };
  });
}

const holdsTime = (text: string): boolean => /\d{4}/.test(text) && /\d[:.h]\d\d/.test(text);

/** A column of times holds a dash where there is none. */
const findTimeColumns = ({ header, body }: CsvSheet): number[] =>
  [...header!.cells.keys()].filter((column) =>
    readColumn(body, column).every((text) => text === '-' || holdsTime(text)),
  );

/** The sheet with only its participants' rows, if it is a worksheet. A teacher may have added others, such as a mean. */
function findWorksheet(sheet: CsvSheet): CsvSheet | undefined {
  const byWord = groupBy(sheet.body, ({ cells }) => PARTICIPANT.exec(cells[0]!.text)?.[1]);
  const [word, body] = [...byWord].find(([, rows]) => rows.length > sheet.body.length / 2) ?? [];
  if (!sheet.header || word === undefined || !body) return undefined;
  const worksheet = { ...sheet, body };
  // In another language no word is certain, but two columns of times follow those of the grade.
  const hasTimes = findTimeColumns(worksheet).filter((column) => column > 3).length > 1;
  return word.trim() === 'Participant' || hasTimes ? worksheet : undefined;
}

/** In any language the grade stands before its maximum, which is the same for all and is followed by words and a time. */
function findGradeColumn(sheet: CsvSheet, wanted: string | undefined): GradeColumn {
  const { file, header, body } = sheet;
  const times = findTimeColumns(sheet);
  const standsBeforeMaximum = (column: number): boolean => {
    const [maximum = '', ...others] = distinct(readColumn(body, column + 1));
    return (
      others.length === 0 &&
      isNumber(maximum) &&
      readColumn(body, column + 2).every((text) => /\p{L}/u.test(text)) &&
      [3, 4].some((offset) => times.includes(column + offset))
    );
  };
  const [grades, [headed]] = [columnsHeaded(header, 'Grade'), columnsHeaded(header, 'Maximum Grade')];
  const isEnglish = grades.length > 0 && headed !== undefined;
  const columns = isEnglish ? grades : [...header!.cells.keys()].filter(standsBeforeMaximum);
  if (columns.length === 0)
    throw new InputError(
      'this worksheet has no grade with a maximum; download it again, with the grade type set to points',
      { file },
    );
  const column = chooseGradeColumn(sheet, columns, wanted);
  const maximum = isEnglish ? headed : column + 1;
  return {
    column,
    // Moodle takes a point in every language.
    decimalMark: findDecimalMark(readColumn(body, maximum)) ?? '.',
    findMaximum: (row) => cellAt(row, maximum),
  };
}

/** The time of the submission is the last but one, before that of the grade. */
const findTimeColumn = (sheet: CsvSheet): number | undefined =>
  columnsHeaded(sheet.header, 'Last modified (submission)')[0] ?? findTimeColumns(sheet).at(-2);

/** An extension is a time within the status. An override is a date that few share. Both stand before the maximum grade. */
function makeDeadlineFinder(sheet: CsvSheet): (row: CsvRow) => CsvCell | undefined {
  const times = findTimeColumns(sheet);
  const beforeTime = sheet.body[0]!.cells.slice(0, findTimeColumn(sheet) ?? 0);
  const maximum = beforeTime.findLastIndex(({ text }) => isNumber(text));
  const isRare = (text: string, column: number): boolean =>
    readColumn(sheet.body, column).filter((other) => other === text).length <= sheet.body.length / 2;
  const isOwn = ({ text }: CsvCell, column: number): boolean =>
    holdsTime(text) && (/ - |\n/.test(text) || (times.includes(column) && isRare(text, column)));
  return ({ cells }) => cells.slice(0, Math.max(0, maximum)).find(isOwn);
}

/** Without the characters that Moodle drops or replaces in a folder's name. It writes `&` there as `amp;`. */
const reduceName = (name: string): string => name.normalize().replace(/amp;|[\s_&<>"`|':\\/*?]/g, '');

/**
 * Only the worksheet of an assignment for teams has a column of groups. In another language, it is the column after
 * the names in which most of the download's names stand.
 */
function findTeamColumn({ header, body }: CsvSheet, persons: readonly string[]): number | undefined {
  const names = readColumn(body, NAME_COLUMN).join();
  const holdsMostPersons = (column: number): boolean => {
    const texts = readColumn(body, column);
    const teams = new Set(texts.map(reduceName));
    const found = persons.filter((person) => teams.has(reduceName(person)));
    return column > NAME_COLUMN && texts.join() !== names && found.length > persons.length / 2;
  };
  return columnsHeaded(header, 'Group')[0] ?? [...header!.cells.keys()].find(holdsMostPersons);
}

/** A site may add to a name in one place, such as a middle name. Before 4.1, a member's folder is `Team Red-Ana Pop`. */
const isSameName = (one: string, other: string): boolean =>
  reduceName(one) === reduceName(other) || isOneWithinOther(one, other);

/**
 * A folder's number is a team's or a participant's, and a participant's holds for one assignment only. So a number
 * alone proves nothing: a team is found by its name, and a participant by both number and name.
 */
function claimRows(
  sheet: CsvSheet,
  rows: readonly StudentRow[],
  submissions: readonly Identity[],
  warn: Warn,
): Map<Identity, readonly StudentRow[]> {
  const downloaded = submissions.filter(({ account }) => account?.system === 'moodle');
  const persons = downloaded.map(({ account }) => account!.person);
  const isBlind = persons.length > 1 && distinct(persons).length === 1;
  const teamColumn = findTeamColumn(sheet, persons);
  const teams = groupBy(teamColumn === undefined ? [] : rows, (row) =>
    reduceName(cellAt(row, teamColumn!).text),
  );
  const byNumber = groupBy(rows, (row) => PARTICIPANT.exec(row.cells[0]!.text)![2]!);

  function findRows({ label, account }: Identity): readonly StudentRow[] {
    const { id, person } = account!;
    const members = teams.get(reduceName(person));
    // `A/B` and `AB` are two teams whose folders have one name.
    if (members) return distinct(readColumn(members, teamColumn!)).length === 1 ? members : [];
    const [row, ...repeats] = byNumber.get(id) ?? [];
    if (!row) return [];
    const names = [...row.names, row.cells[0]!.text.slice(0, -id.length)];
    const hasNoNames = row.names.length === 0 && teamColumn === undefined;
    if (isBlind || hasNoNames || names.some((name) => isSameName(name, person))) return [row, ...repeats];
    const clash = `${quote(label)} has the number of ${quote(row.label)}, and so gets no grade`;
    const remedy = 'give as --roster the worksheet of the same assignment, with all its columns';
    warn(located(`${clash}; ${remedy}`, row.cells[0]!.place));
    return [];
  }
  return new Map(downloaded.map((submission) => [submission, findRows(submission)]));
}

/** Moodle splits the folder's name at its underscores, and before 4.1 it needs the last of them. */
function nameFeedbackFolder({ label, cells }: StudentRow): string {
  const id = PARTICIPANT.exec(cells[0]!.text)![2]!;
  return `${label.replace(/[_/\\\p{C}]/gu, ' ')}_${id}_assignsubmission_file_`;
}

function readSheet(whole: CsvSheet): StudentSheet | undefined {
  const sheet = findWorksheet(whole);
  if (!sheet) return undefined;
  const { header, body, otherColumns } = sheet;
  // Under a heading that is not known, the names are told from the status by being many.
  const hasNames =
    isStudentHeading(cellAt(header!, NAME_COLUMN).text) ||
    (![...otherColumns, ...columnsHeaded(header, STATUS)].includes(NAME_COLUMN) &&
      distinct(readColumn(body, NAME_COLUMN)).length > body.length / 2);
  const findOwnDeadline = makeDeadlineFinder(sheet);
  const rows = identifyRows(sheet, { logins: [0], names: hasNames ? [NAME_COLUMN] : [] }).map((row) => ({
    ...row,
    feedbackFolder: nameFeedbackFolder(row),
    ownDeadline: findOwnDeadline(row),
  }));
  return {
    ...sheet,
    rows,
    findGradeColumn: (wanted) => findGradeColumn(sheet, wanted),
    findTimeColumn: () => findTimeColumn(sheet),
    claimRows: (submissions, warn) => claimRows(sheet, rows, submissions, warn),
  };
}

export const moodle: CourseSystem = {
  name: 'moodle',
  isDownload: (items) => items.some(({ name }) => UPLOAD.test(name)),
  findStudents,
  readSheet,
  withoutSheet: "feedback.zip needs Moodle's grading worksheet as --roster, and is not written without it",
};
