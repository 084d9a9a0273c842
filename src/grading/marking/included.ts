import { basename, extname } from 'node:path';
import { onPath } from '../../core/files.ts';
import { InputError, type Warn } from '../../core/input-error.ts';
import { given } from '../../core/lists.ts';
import { listSheets, type PartialCourse } from '../course/course.ts';
import { isJar } from '../languages/java/jars.ts';
import { realPaths } from '../programs/mounts.ts';
import { isWithin } from '../programs/scratch.ts';
import { readContent, Tree, type TreeEntry } from '../programs/tree.ts';
import type { Case } from '../suite/cases.ts';

/** For the extension of a compiled file, the extensions of its sources. */
const MADE_FROM: Partial<Record<string, readonly string[]>> = {
  '.class': ['.java'],
  '.pyc': ['.py'],
  '.o': ['.c', '.cc', '.cpp', '.cxx', '.h', '.hpp'],
  '.gch': ['.h', '.hpp'],
};
/** Some file systems keep times only to the second. */
const GAP_MS = 2000;
const ZIP_END = 'PK\x05\x06';

/** Makes a test for the files that no program may get: expected outputs, hidden inputs, the class and the sheets. */
function makeSecretTest(course: PartialCourse, cases: readonly Case[]): (entry: TreeEntry) => boolean {
  const hidden = cases
    .filter(({ isHidden }) => isHidden)
    .flatMap(({ source }) => Object.values(source.parts ?? [source.path]));
  const files = new Set(
    realPaths([...listSheets(course), ...hidden, ...cases.map(({ expectedPath }) => expectedPath)]),
  );
  const folders = realPaths([...given(course.class), ...(course.submissions ?? [])]);
  // The teacher may keep the included files in the folder of the class, or grade the solution that holds them.
  const outside = folders.filter(
    (folder) => !realPaths(course.include).some((path) => isWithin(path, folder)),
  );
  return ({ origin }) =>
    realPaths([origin.toString()]).some(
      (path) => files.has(path) || outside.some((folder) => isWithin(path, folder)),
    );
}

/**
 * Makes a test for the files of a reference within an included folder. If the included folder lies within the
 * reference, as its `lib` may, all programs get it.
 */
function makeReferenceTest(included: string, { reference }: PartialCourse): (entry: TreeEntry) => boolean {
  const [root] = realPaths([included]) as [string];
  if (realPaths(reference).includes(root))
    throw new InputError('is a --reference, which no student may see; include only what all programs need', {
      file: included,
    });
  const inner = realPaths(reference).filter((path) => !isWithin(root, path));
  return ({ origin }) =>
    realPaths([origin.toString()]).some((path) => inner.some((folder) => isWithin(path, folder)));
}

/** The files that `--include` adds to every submission, and a digest for each of its paths. */
export interface Included {
  readonly tree: Tree;
  readonly digests: readonly string[];
}

/** These files are the teacher's, so one that cannot be read is bad input and no fault of the grader's. */
export async function readIncluded(
  course: PartialCourse,
  cases: readonly Case[],
  onWarning?: Warn,
): Promise<Included> {
  const { include, out, language } = course;
  const trees: Tree[] = [];
  const digests: string[] = [];
  const isSecret = makeSecretTest(course, cases);
  for (const path of include) {
    try {
      const whole = await Tree.read(path, out);
      const isReference = makeReferenceTest(path, course);
      const tree = whole.filter((entry) => !isSecret(entry) && !isReference(entry));
      if (tree.entries.length < whole.entries.length)
        onWarning?.(
          `${path} is included without the expected files, hidden inputs, references, submissions and sheets that it holds`,
        );
      trees.push(tree);
      digests.push(await tree.digest());
    } catch (error) {
      onPath('read', path, () => {
        throw error;
      });
    }
  }
  const tree = new Tree(trees.flatMap(({ entries }) => entries));
  // A damaged jar would make javac fail for every student.
  const damaged =
    language === 'java' && tree.files.find((file) => isJar(file) && !readContent(file).includes(ZIP_END));
  if (damaged)
    throw new InputError('is not a whole jar; download it again', { file: damaged.origin.toString() });
  return { tree, digests };
}

/** `Lib` for `Lib.java`, `Lib$1.class` and `Lib.cpython-312.pyc`. */
const toSourceStem = ({ path }: TreeEntry): string => basename(path).split(/[.$]/)[0]!;

/** Whether a student's file may have been compiled from, or against, another version of an included source. */
function makeStaleTest(own: Tree, included: Tree): (entry: TreeEntry) => boolean {
  const given = new Set(included.files.map(({ path }) => extname(path)));
  const sources = new Set(
    [...own.files, ...included.files].map((file) => toSourceStem(file) + extname(file.path)),
  );
  return (entry) => {
    const endings = MADE_FROM[extname(entry.path)] ?? [];
    return (
      endings.some((one) => given.has(one)) && endings.some((one) => sources.has(toSourceStem(entry) + one))
    );
  };
}

/**
 * Lays the included files over the student's. The included files get the newest times, so that `make` and `javac`
 * rebuild whatever the student compiled from other versions. Within each tree, the order of times is kept.
 */
export function overlay(own: Tree, included: Tree, isBuilt: boolean): Tree {
  if (included.entries.length === 0) return own;
  const now = Date.now();
  const isStale = makeStaleTest(own, included);
  // With no build, only Python would make its compiled files again.
  const kept = own.filter((entry) => !((isBuilt || entry.path.endsWith('.pyc')) && isStale(entry)));
  const lead = kept.files.reduce((most, { time }) => Math.max(most, time - (now - 2 * GAP_MS)), 0);
  const times = included.entries.map(({ time }) => time).sort((a, b) => a - b);
  const newTimes = new Map(times.map((time, rank) => [time, now - GAP_MS * (1 - rank / times.length)]));
  return new Tree([
    ...kept.entries.map((entry) => ({ ...entry, time: Math.max(entry.time - lead, 0) })),
    ...included.entries.map((entry) => ({ ...entry, time: newTimes.get(entry.time)! })),
  ]);
}
