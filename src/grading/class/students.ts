import { InputError } from '../../core/input-error.ts';
import { given, groupBy } from '../../core/lists.ts';
import type { Warn } from '../../core/warnings.ts';
import { sheetsOf, type Course } from '../course/course.ts';
import { CLASS_FILES, FEEDBACK_FOLDER, JOURNAL_FOLDER } from '../report/layout.ts';
import { uploadsAmong, withoutCanvasSuffixes, type Part, type Upload } from './downloads.ts';
import { ARCHIVE_ENDING, isArchive, isSource } from './file-names.ts';
import { realPathOf } from './paths.ts';
import { classItem, holds, itemsIn, type Item } from './items.ts';
import { someOf, type Named } from './names.ts';
import type { Account } from './submission.ts';

/** One student's, or one group's, share of the class. */
export interface Student extends Named {
  readonly account?: Account | undefined;
  readonly parts: readonly Part[];
  readonly notes: readonly string[];
}

const isHidden = ({ name }: Item): boolean => name.startsWith('.');
const mayBeStudent = (item: Item): boolean => !isHidden(item) && (item.isFolder || isArchive(item.name));

/** Tells what is the teacher's own: all that the course names, and the results of any run. */
function teachersOwn(course: Course): (item: Item) => boolean {
  const { inputs, expected, include } = course;
  const real = (path: Buffer | string): string | undefined => realPathOf(path)?.toString('latin1');
  const named = given(...[inputs, expected, ...include, ...sheetsOf(course)].map(real));
  const out = real(course.out);
  return function isOwn(item): boolean {
    if (
      holds(item, FEEDBACK_FOLDER, JOURNAL_FOLDER) ||
      holds(item, FEEDBACK_FOLDER, ...Object.values(CLASS_FILES))
    )
      return true;
    const path = 'path' in item ? real(item.path) : undefined;
    if (path === undefined) return false;
    if (named.includes(path)) return true;
    // A student's folder that is named as --out stays a submission, and so is refused.
    if (path === out) return itemsIn(item).every(isHidden);
    // Such as `suite`, around `suite/in`. A student whose tests serve as the suite has sources too.
    return (
      given(...named, out).some((own) => own.startsWith(`${path}/`)) &&
      itemsIn(item).every((inner) => isOwn(inner) || !(inner.isFolder || isSource(inner.name)))
    );
  };
}

/** Whether the only folder of a class holds the students, rather than the work of one. */
function wrapsClass(folder: Item): boolean {
  const items = itemsIn(folder);
  if (uploadsAmong(items).length > 0) return true;
  const students = items.filter(mayBeStudent);
  if (students.length > 1 && students.every((item) => !item.isFolder || holds(item, '.git'))) return true;
  if (items.some(({ name }) => name === 'src' || isSource(name))) return false;
  // Zipping a folder wraps it. On disk, a teacher can name the inner folder, so plain folders are too little to go by.
  return students.length === 1 ? wrapsClass(students[0]!) : students.length > 1 && 'entries' in folder;
}

function studentOf(uploads: readonly Upload[]): Student {
  const { account } = uploads.reduce((latest, upload) => (upload.order > latest.order ? upload : latest));
  const files = uploads.filter(({ isText }) => !isText);
  const { parts, notes } =
    account.system === 'canvas' ? withoutCanvasSuffixes(files) : { parts: files, notes: [] };
  if (files.length < uploads.length) notes.push('Text that was typed into the course page is not graded.');
  const { person, id } = account;
  return { name: person, id, account: id === '' ? undefined : account, parts, notes };
}

const studentsOf = (uploads: readonly Upload[]): Student[] =>
  [...groupBy(uploads, ({ account }) => `${account.id} ${account.person}`).values()].map(studentOf);

function studentAt(item: Item): Student {
  const name = item.isFolder ? item.name : item.name.replace(ARCHIVE_ENDING, '');
  const id = item.name.slice(name.length + 1);
  return { name, id, parts: [{ item, place: item.isFolder ? '' : item.name }], notes: [] };
}

export async function findStudents(file: string, course: Course, onWarning?: Warn): Promise<Student[]> {
  if (realPathOf(course.out)?.equals(realPathOf(file) ?? Buffer.of()))
    throw new InputError('the results would be taken for students; name another --out', { file });
  const isOwn = teachersOwn(course);
  const strays: Item[] = [];

  function studentsIn(folder: Item): Student[] {
    const items = itemsIn(folder).filter((item) => !isOwn(item));
    const uploads = uploadsAmong(items);
    const uploaded = new Set(uploads.map(({ item }) => item));
    const others = items.filter((item) => !uploaded.has(item) && !isHidden(item));
    // An archive beside a download's files is most often the download itself.
    const isStudent = (item: Item): boolean => (uploads.length > 0 ? item.isFolder : mayBeStudent(item));
    const [only, second] = others.filter(({ isFolder }) => isFolder);
    const isWrapped =
      uploads.length === 0 &&
      only !== undefined &&
      second === undefined &&
      others.every((item) => !isStudent(item) || studentAt(item).name === only.name) &&
      wrapsClass(only);
    strays.push(...others.filter((item) => (isWrapped ? item !== only : !isStudent(item))));
    return isWrapped
      ? studentsIn(only)
      : [...studentsOf(uploads), ...others.filter(isStudent).map(studentAt)];
  }

  const students = studentsIn(await classItem(file));
  const [first, second] = students;
  if (!first)
    throw new InputError('holds no submissions; expected a folder or an archive for each student', { file });
  if (strays.length > 0)
    onWarning?.(
      `${file}: left out ${someOf(strays.map(({ name }) => name))}; to grade such a file, put it in a folder named for its student`,
    );
  if (!second && !first.account)
    onWarning?.(
      `${file}: its only student is ${someOf([first.name])}; if that is the class, name it instead`,
    );
  return students;
}
