import { isUtf8 } from 'node:buffer';
import { statSync } from 'node:fs';
import { basename, join, resolve } from 'node:path';
import { onPath } from '../../core/files.ts';
import { inFile, InputError, unlessRefused, type Warn } from '../../core/input-error.ts';
import { distinct, given } from '../../core/lists.ts';
import { RESULTS_MANIFEST } from '../../core/out-folder.ts';
import type { Shard } from '../../core/shards.ts';
import type { Student } from '../course-systems/course-system.ts';
import { mayBeStudent, plain } from '../course-systems/plain.ts';
import { detectCourseSystem, getCourseSystem } from '../course-systems/registry.ts';
import { listSheets, type PartialCourse } from '../course/course.ts';
import { byName } from '../gradebook/gradebook.ts';
import { JOURNAL_FOLDER } from '../report/layout.ts';
import {
  findRealPath,
  holds,
  isLink,
  listFiles,
  listItems,
  openClass,
  openZip,
  readItem,
  resolveArgument,
  type Item,
} from './items.ts';
import { freeName, isLitter, isSource, listSome, withUniqueNames } from './names.ts';
import type { Submission } from './submission.ts';
import { findWholeFolder, openWork } from './unpack.ts';

const isHidden = ({ name }: Item): boolean => name.startsWith('.');

const holdsProgram = (folder: Item): boolean =>
  listItems(folder).some(({ name }) => name === 'src' || isSource(name));

const holdsResults = (item: Item): boolean => holds(item, JOURNAL_FOLDER) || holds(item, RESULTS_MANIFEST);

/** Makes a test for the teacher's own files: all that the course names, and the results of any run. */
function makeTeachersOwnTest(course: PartialCourse): (item: Item) => boolean {
  const { inputs, expected, include } = course;
  const real = (path: Buffer | string | undefined): string | undefined =>
    path === undefined ? undefined : findRealPath(path)?.toString('latin1');
  const named = given(...[inputs, expected, ...include, ...listSheets(course)].map(real));
  const out = real(course.out);
  return function isOwn(item): boolean {
    // A student who has run `sim` with `--out .` has results beside their program.
    if (holdsResults(item) && !holdsProgram(item)) return true;
    const path = 'path' in item ? real(item.path) : undefined;
    if (path === undefined) return false;
    if (named.includes(path)) return true;
    // A student's folder that is named as --out stays a submission, and so is refused.
    if (path === out) return holdsResults(item) || listItems(item).every(isHidden);
    // A folder such as `suite`, around `suite/in`, is the teacher's too, unless it also holds a student's sources.
    return (
      given(...named, out).some((own) => own.startsWith(`${path}/`)) &&
      listItems(item).every((inner) => isOwn(inner) || !(inner.isFolder || isSource(inner.name)))
    );
  };
}

/** The students that a course system has named among these items. */
function findDownloaded(items: readonly Item[], { courseSystem }: PartialCourse): Student[] {
  const system = courseSystem ? getCourseSystem(courseSystem) : detectCourseSystem(items);
  return system === plain ? [] : system.findStudents(items);
}

/** Whether the only folder of a class plainly holds the students, rather than the work of one. */
function wrapsClass(folder: Item, course: PartialCourse): boolean {
  const items = listItems(folder);
  if (findDownloaded(items, course).length > 0) return true;
  const students = items.filter(mayBeStudent);
  if (students.length > 1 && students.every((item) => !item.isFolder || holds(item, '.git'))) return true;
  if (holdsProgram(folder)) return false;
  // Zipping a class often adds an outer folder. On disk this is not guessed, since the teacher can name the inner one.
  return students.length === 1
    ? wrapsClass(students[0]!, course)
    : students.length > 1 && 'entries' in folder;
}

/** Whether a folder may hold several students' work: it has several archives, or two folders with a source of one name. */
function mayHoldClass(folder: Item): boolean {
  const items = listItems(folder).filter((item) => mayBeStudent(item) && !isLink(item));
  if (holds(folder, 'src') || holds(folder, '.git')) return false;
  if (items.length === 1) return mayHoldClass(items[0]!);
  if (items.filter(({ isFolder }) => !isFolder).length > 1) return true;
  const files = items.map((item) => distinct(listFiles(item).map(({ name }) => name)));
  const hasSources = listFiles(folder).some(({ name }) => isSource(name));
  // Every package of one Python program has an `__init__.py`.
  const names = files.flat().filter((name) => !hasSources || (isSource(name) && !name.startsWith('__')));
  return distinct(names).length < names.length;
}

/** Refuses an only student who may be a whole class, since that class would get a single grade. */
async function refuseHiddenClass(
  { items: [item] }: Student,
  course: PartialCourse,
  file: string,
): Promise<void> {
  const zip = await openZip(item!);
  const holdsDownload = zip && inFile(file, () => findDownloaded(listItems(zip), course)).length > 0;
  if (holdsDownload === true || mayHoldClass(zip ?? item!))
    throw new InputError(
      `its only entry, ${listSome([item!.name])}, may hold a whole class; name that with --class, or give --course-system plain if it is one student's`,
      { file },
    );
}

/** Goes into the folders that only wrap a class. Returns the items of the innermost, and those passed on the way. */
function unwrap(folder: Item, course: PartialCourse, isOwn: (item: Item) => boolean): [Item[], Item[]] {
  const items = listItems(folder).filter((item) => !isOwn(item));
  const students = plain.findStudents(items);
  const [only, second] = items.filter((item) => item.isFolder && !isHidden(item));
  // The zip that the folder was unpacked from may lie beside it.
  const isAlone = only && !second && students.every(({ name }) => name === only.name);
  if (!isAlone || findDownloaded(items, course).length > 0 || !wrapsClass(only, course)) return [items, []];
  const [inner, outside] = unwrap(only, course, isOwn);
  return [inner, [...items.filter((item) => item !== only), ...outside]];
}

/** The students whom the teacher added to a download, or all students if there is none. */
async function findAdded(items: readonly Item[], downloaded: readonly Student[]): Promise<Student[]> {
  const theirs = downloaded.flatMap((student) => student.items);
  const added: Item[] = [];
  for (const item of items.filter((one) => !theirs.includes(one))) {
    const zip = theirs[0] && (await openZip(item));
    const isTheDownload = zip && theirs.some(({ name }) => holds(zip, name));
    if (!isTheDownload) added.push(item);
  }
  return plain.findStudents(added);
}

async function findStudents(file: string, course: PartialCourse, onWarning?: Warn): Promise<Student[]> {
  if (course.out !== undefined && findRealPath(course.out)?.equals(findRealPath(file) ?? Buffer.of()))
    throw new InputError('the results would be taken for students; name another --out', { file });
  const top = await openClass(file);
  const [items, outside] = inFile(file, () => unwrap(top, course, makeTeachersOwnTest(course)));
  const downloaded = inFile(file, () => findDownloaded(items, course));
  const { courseSystem = 'plain' } = course;
  if (courseSystem !== 'plain' && downloaded.length === 0)
    throw new InputError(`holds nothing that ${courseSystem} has named; check --course-system`, { file });
  const students = [...downloaded, ...(await findAdded(items, downloaded))];

  const [first, second] = students;
  if (!first)
    throw new InputError('holds no submissions; expected a folder or an archive for each student', { file });
  if (!second && !first.account && course.courseSystem === undefined) {
    await refuseHiddenClass(first, course, file);
    onWarning?.(
      `${file}: its only student is ${listSome([first.name])}; if that is the class, name it instead`,
    );
  }
  const used = new Set(students.flatMap((student) => student.items));
  const strays = [...outside, ...items].filter((item) => !used.has(item) && !isHidden(item));
  if (strays.length > 0)
    onWarning?.(
      `${file}: left out ${listSome(strays.map(({ name }) => name))}; to grade such a file, put it in a folder named for its student`,
    );
  return students;
}

function requireFolder(path: Buffer): void {
  const file = path.toString();
  if (file === '{input}' || file === '{output}')
    throw new InputError('was taken for a submission; put the whole --run command in quotes', { file });
  if (!onPath('read', file, () => statSync(path)).isDirectory())
    throw new InputError(
      'is not a folder, as a submission must be; name the whole class with --class, or leave files out as "class/*/" does',
      { file },
    );
}

/** Folders that are named one by one keep their names as they are. */
function readListedFolders(folders: readonly string[]): Student[] {
  const getName = (folder: string): string => basename(resolve(folder));
  const wanted = folders.filter((folder) => !isLitter(getName(folder)));
  if (wanted.length === 0)
    throw new InputError('was added by macOS, and is no submission', { file: folders[0]! });

  const named = new Map<string, Buffer>();
  const isGarbled = (folder: string): boolean => folder.includes('\ufffd');
  for (const folder of wanted.filter((one) => !isGarbled(one))) {
    const path = Buffer.from(folder);
    requireFolder(path);
    const rival = named.get(getName(folder));
    if (rival) throw new InputError(`has the same name as ${rival.toString()}; rename one`, { file: folder });
    named.set(getName(folder), path);
  }
  for (const path of distinct(wanted.filter(isGarbled)).sort().flatMap(resolveArgument)) {
    requireFolder(path);
    named.set(
      freeName(readItem(path).name, (name) => named.has(name)),
      path,
    );
  }
  return [...named].map(([name, path]) => ({
    name,
    id: '',
    items: [],
    parts: [{ item: readItem(path), place: '' }],
    notes: [],
  }));
}

/** The folder of a submission, if it is one and its path is UTF-8. In `<student>/<assignment>`, a clone is the inner folder. */
function findFolderPath(student: Student, course: PartialCourse): string | undefined {
  const path = findWholeFolder(student);
  if (!path || !isUtf8(path)) return undefined;
  const folder = path.toString();
  const inside = course.class === undefined ? [] : (unlessRefused(() => listItems(readItem(path))) ?? []);
  return inside.length === 1 && holds(inside[0]!, '.git') ? join(folder, inside[0]!.name) : folder;
}

/** The submissions of the class, in the order of their names. */
export async function findSubmissions(course: PartialCourse, onWarning?: Warn): Promise<Submission[]> {
  const students =
    course.class === undefined
      ? readListedFolders(course.submissions ?? [])
      : withUniqueNames(await findStudents(course.class, course, onWarning));
  return students.sort(byName).map((student) => ({
    name: student.name,
    account: student.account,
    folder: findFolderPath(student, course),
    async open(scratch) {
      const { parts = student.parts, notes = [] } = (await student.restoreNames?.(course)) ?? {};
      return openWork({ parts, notes: [...notes, ...student.notes] }, course, scratch);
    },
  }));
}

/** Shards take turns, so that each gets as many as any other. */
export const selectShard = (
  submissions: readonly Submission[],
  shard: Shard = { index: 1, count: 1 },
): Submission[] => submissions.filter((_, at) => at % shard.count === shard.index - 1);
