import { InputError } from '../../core/input-error.ts';
import { distinct, groupBy } from '../../core/lists.ts';
import { listFiles, readItem, readSmallText, type Item } from '../class/items.ts';
import { isArchive, isSource, listSome } from '../class/names.ts';
import type { PartialCourse } from '../course/course.ts';
import {
  cellAt,
  chooseGradeColumn,
  columnsHeaded,
  findDecimalMark,
  isNumber,
  type CsvSheet,
} from '../gradebook/sheet.ts';
import {
  TYPED_TEXT_NOTE,
  type CourseSystem,
  type GradeColumn,
  type Part,
  type Student,
  type StudentSheet,
  type Work,
} from './course-system.ts';
import { mayBeStudent, plain } from './plain.ts';

// Canvas's submissions.zip, and its gradebook export.

/** `popana_LATE_1234_98765_game.zip`. Anonymous grading puts `anon_` and a code for both the name and the id. */
const UPLOAD =
  /^(?:(?<person>\P{Lu}*?)_)??(?<late>LATE_|late_)?(?<id>anon_[a-zA-Z\d]+|(?<=_)[1-9]\d*)_(?:(?<attachment>[1-9]\d*)_(?<file>.+)|(?:text|link)\.html)$/su;
/** Canvas adds `-1` to `-7`, and from then on a UUID, before the extension of a name that was uploaded before. */
const UUID_SUFFIX = /(?<=.)-[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}(?=(\.[a-zA-Z\d]+)*$)/;
const NUMBER_SUFFIX = /(?<=.)-[1-9]\d?(?=(\.[a-zA-Z][a-zA-Z\d]*)*$)/;
/** A file that is plainly a part of a program, and is not named after its author. */
const PROGRAM_PART = /^(main|makefile)\b|\.h(pp)?$/i;
/** The head of a function's definition in C or C++, with its name. */
const C_FUNCTION = /^\w[^;(\n]*?([\w:~]+)\s*\([^;{]*\{/gm;

interface Upload extends Part {
  readonly person: string;
  readonly id: string;
  readonly isLate: boolean;
  /** Higher for a later upload, and 0 for text or a link that was typed into the page. */
  readonly attachment: number;
}

function readUpload(item: Item): Upload[] {
  const groups = UPLOAD.exec(item.name)?.groups as Partial<Record<string, string>> | undefined;
  if (!groups) return [];
  const { person = 'anonymous', late, id = '', attachment = 0, file: place = '' } = groups;
  const isLate = late !== undefined;
  return [{ item, place, person: person.normalize(), id, isLate, attachment: Number(attachment) }];
}

/** True if a name has a sign of Canvas beyond two numbers, which `hw_2_2026_ana.zip` has by chance. */
const hasCanvasMark = ({ item, id, attachment, place }: Upload): boolean =>
  item.name.includes(`LATE_${id}_`) || attachment === 0 || id.startsWith('anon_') || UUID_SUFFIX.test(place);

/** In Canvas's download, no two files share an attachment's number, and a user has one name, run together. */
function isDownload(items: readonly Item[]): boolean {
  const uploads = items.flatMap(readUpload);
  const others = items.filter(
    (item) => (mayBeStudent(item) || isSource(item.name)) && !UPLOAD.test(item.name),
  );
  const isMarked = uploads.some(hasCanvasMark);
  if (!isMarked && uploads.length <= others.length) return false;

  const users = [...groupBy(uploads, ({ id }) => id).values()];
  const attachments = uploads.map(({ attachment }) => attachment).filter((attachment) => attachment > 0);
  const isPossible =
    distinct(attachments).length === attachments.length &&
    uploads.every(({ person }) => !/[\s.-]/.test(person)) &&
    users.every((theirs) => theirs.every(({ person }) => person === theirs[0].person));
  if (isPossible && isMarked) return true;
  if (!isPossible && !isMarked) return false;

  // `hw_2_101_ana.zip` and `hw_2_102_bo.zip` break no rule of Canvas's, but would make two students one.
  const hasOneName = uploads.length > 1 && distinct(uploads.map(({ person }) => person)).length === 1;
  const files = uploads.map(({ place }) => place);
  const isOneProgram =
    users.length === 1 &&
    distinct(files).length === files.length &&
    files.some((file) => PROGRAM_PART.test(file));
  const hasSeveralWorks = users.some((theirs) => {
    const works = theirs.filter(({ item }) => mayBeStudent(item));
    return distinct(works.map(({ place }) => cutSuffix(place))).length > 1;
  });
  if (isPossible && (!hasOneName || isOneProgram) && !hasSeveralWorks) return true;
  const examples = listSome(uploads.slice(0, 2).map(({ item }) => item.name));
  throw new InputError(
    `names such as ${examples} may be Canvas's or one student's each; say which with --course-system canvas or plain`,
  );
}

function cutSuffix(name: string): string {
  return name.replace(UUID_SUFFIX.test(name) ? UUID_SUFFIX : NUMBER_SUFFIX, '');
}

/** Whether a text names a file, as `lab-3.h`, `lab-3.o` and `'./lab-3'` all name `lab-3.c`. */
function mentions(text: string, file: string): boolean {
  const stem = file.replace(/(?<=.)\..*/s, '').replace(/[\\^$.*+?()[\]{}|]/g, '\\$&');
  const end = file.includes('.') ? String.raw`\.[a-zA-Z]|['"]` : String.raw`[^\w-]|$`;
  return new RegExp(String.raw`(?<![\w-])${stem}(${end})`).test(text);
}

/** The name that an upload had before Canvas. `texts` are all that may refer to it, and `names` are its siblings'. */
function findOriginalName(name: string, texts: readonly string[], names: readonly string[]): string {
  const forms = [name];
  while (cutSuffix(forms.at(-1)!) !== forms.at(-1)) forms.push(cutSuffix(forms.at(-1)!));
  const [, cut = name] = forms;
  // A Java file is named after its class, which has no dash.
  if (cut === name || name.endsWith('.java')) return forms.at(-1)!;
  const hasUuid = UUID_SUFFIX.test(name);
  const mentioned = forms.slice(hasUuid ? 1 : 0).find((form) => texts.some((text) => mentions(text, form)));
  if (mentioned !== undefined || hasUuid) return mentioned ?? cut;
  // `lab-3.c` is the student's name if `lab-3-1.c` lies beside it. So are `part-1.c` and `part-2.c` with no `part.c`.
  const others = names.filter((other) => other !== name).map(cutSuffix);
  return others.includes(name) || (others.includes(cut) && !names.includes(cut)) ? name : cut;
}

/** Two uploads of one C file define the same functions. `list.c` and `list-2.c` of one program cannot. */
function areTwoFiles(name: string, one: string, other: string): boolean {
  const [some, others] = [one, other].map((text) => [...text.matchAll(C_FUNCTION)].map(([, head]) => head));
  const bothDefine = /\.(c|cc|cpp|cxx)$/i.test(name) && some!.length > 0 && others!.length > 0;
  return bothDefine && !some!.some((head) => others!.includes(head));
}

/** Gives a student's files, which come latest first, their names from before Canvas, and keeps the latest of each. */
async function restoreNames(uploads: readonly Upload[], course: PartialCourse): Promise<Work> {
  const names = uploads.map(({ place }) => place);
  if (distinct(names).length === names.length && names.every((name) => cutSuffix(name) === name))
    return { parts: uploads, notes: [] };
  const contents = new Map<Upload, string>();
  for (const upload of uploads) contents.set(upload, await readSmallText(upload.item));
  const { main = '', args = '', build = '', run = '', checks, include } = course;
  const texts = [...contents.values(), main, args, build, run, ...checks.map(({ command }) => command)];
  for (const item of include.map((path) => readItem(Buffer.from(path))))
    for (const file of [item, ...listFiles(item)]) texts.push(await readSmallText(file));

  const parts: Part[] = [];
  const notes: string[] = [];
  for (const [name, versions] of groupBy(uploads, ({ place }) => findOriginalName(place, texts, names))) {
    const [latest, ...earlier] = versions;
    const isOwnFile = (upload: Upload): boolean =>
      upload.place !== latest.place && areTwoFiles(name, contents.get(upload)!, contents.get(latest)!);
    if (earlier.length > 0 && earlier.every(isOwnFile)) {
      parts.push(...versions);
      continue;
    }
    // An archive's name does not matter, and its author knows it by this one.
    const place = isArchive(latest.place) ? latest.place : name;
    parts.push({ item: latest.item, place });
    if (earlier.length > 0)
      notes.push(`Took ${latest.place}, the latest of ${versions.length} uploads of ${name}.`);
    else if (place !== latest.place) notes.push(`Took ${latest.place} as ${name}.`);
  }
  return { parts, notes };
}

function findStudents(items: readonly Item[]): Student[] {
  const uploads = items.flatMap(readUpload).sort((a, b) => b.attachment - a.attachment);
  return [...groupBy(uploads, ({ id, person }) => `${id} ${person}`).values()].map((theirs) => {
    const [{ id, person, isLate }] = theirs;
    const parts = theirs.filter(({ attachment }) => attachment > 0);
    return {
      name: person,
      id,
      account: { system: 'canvas', id, person, isLate },
      items: theirs.map(({ item }) => item),
      parts,
      notes: parts.length < theirs.length ? [TYPED_TEXT_NOTE] : [],
      restoreNames: (course) => restoreNames(parts, course),
    };
  });
}

/** An assignment's heading is its name and its number, as in `Game (555)`. `--column` may give either. */
const ASSIGNMENT = /^(.*) \((\d+)\)$/s;

function findGradeColumn(sheet: CsvSheet, wanted: string | undefined): GradeColumn {
  const { file, header, maxima, delimiter } = sheet;
  const columns = [...header!.cells.keys()].filter(
    (column) =>
      maxima && ASSIGNMENT.test(cellAt(header!, column).text) && isNumber(cellAt(maxima, column).text),
  );
  if (!maxima || columns.length === 0)
    throw new InputError('this export has no assignment with its Points Possible; export it again', { file });
  const column = chooseGradeColumn(sheet, columns, wanted, (heading) => ASSIGNMENT.exec(heading)!);
  const maximum = cellAt(maxima, column);
  const decimalMark = findDecimalMark([maximum.text]) ?? (delimiter === ';' ? ',' : '.');
  return { column, decimalMark, findMaximum: () => maximum };
}

function readSheet(sheet: CsvSheet): StudentSheet | undefined {
  const has = (heading: string): boolean => columnsHeaded(sheet.header, heading).length > 0;
  if (!has('ID') || !has('Section') || !(sheet.maxima ?? has('SIS Login ID'))) return undefined;
  const asPlain = plain.readSheet(sheet);
  const rows = asPlain.rows.map((row) => ({
    ...row,
    isTestStudent: /^(Student, Test|Test Student)$/.test(row.label),
  }));
  const [idColumn] = columnsHeaded(sheet.header, 'ID');
  const byId = groupBy(rows, (row) => cellAt(row, idColumn!).text);
  return {
    ...asPlain,
    rows,
    findGradeColumn: (wanted) => findGradeColumn(sheet, wanted),
    claimRows: (submissions) =>
      new Map(
        submissions
          .filter(({ account }) => account?.system === 'canvas')
          .map((submission) => [submission, byId.get(submission.account!.id) ?? []]),
      ),
  };
}

export const canvas: CourseSystem = { name: 'canvas', isDownload, findStudents, readSheet };
