import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { refuseToOverwrite } from '../../core/files.ts';
import { InputError } from '../../core/input-error.ts';
import { JOURNAL_FOLDERS } from '../../core/journal.ts';
import { given } from '../../core/lists.ts';
import { RESULTS_MANIFEST, type Layout } from '../../core/out-folder.ts';
import { SHARD_FILE } from '../../core/shards.ts';
import type { Submission } from '../class/submission.ts';
import { listSheets, type Course } from '../course/course.ts';
import { HAND_BACK_FILES } from '../gradebook/hand-back.ts';
import { isWithin } from '../programs/scratch.ts';
import type { Case } from '../suite/cases.ts';

export const CLASS_FILES = { results: 'results.json', grades: 'grades.csv', report: 'report.html' } as const;
export const STUDENT_FILES = {
  text: 'feedback.txt',
  junit: 'junit.xml',
  gradescope: 'gradescope.json',
} as const;
/** Holds a folder for each submission, and in it only what its author may see. */
export const FEEDBACK_FOLDER = 'feedback';
/** Holds a folder for each submission, with the sources that were graded. */
export const SOURCES_FOLDER = 'sources';
export const JOURNAL_FOLDER = JOURNAL_FOLDERS.grades;

const isStudentFile = (name: string): boolean =>
  Object.values<string>(STUDENT_FILES).includes(name) || /^finding-\d+\.[^./]+$/.test(name);

export function describeLayout(out: string): Layout {
  const holds = (...path: string[]): boolean => existsSync(join(out, ...path));
  const holdsRun = holds(CLASS_FILES.results) && holds(FEEDBACK_FOLDER);
  return {
    manifest: RESULTS_MANIFEST,
    folders: [FEEDBACK_FOLDER, SOURCES_FOLDER],
    isReserved(name, hasManifest) {
      const [top, student, ...rest] = name.split('/');
      // Old feedback would be handed out, and may show what the suite now hides.
      if (top === FEEDBACK_FOLDER) return isStudentFile(rest.join('/'));
      if (hasManifest || !holdsRun) return name === SHARD_FILE;
      if (top === SOURCES_FOLDER) return rest.length > 0 && holds(FEEDBACK_FOLDER, student!);
      return [SHARD_FILE, ...Object.values(HAND_BACK_FILES)].includes(name);
    },
  };
}

/** The files that a run may write whatever the marks are. */
export const listOutputs = (submissions: readonly Submission[]): string[] => [
  ...Object.values(CLASS_FILES),
  ...Object.values(HAND_BACK_FILES),
  SHARD_FILE,
  ...submissions.flatMap(({ name }) =>
    Object.values(STUDENT_FILES).map((file) => `${FEEDBACK_FOLDER}/${name}/${file}`),
  ),
];

const listInputFolders = (
  { inputs, expected, include, reference }: Course,
  submissions: readonly Submission[],
): string[] => [
  inputs,
  expected,
  ...include,
  ...reference,
  ...submissions.flatMap(({ folder }) => given(folder)),
];

/** The files and folders that a run reads. */
export const listInputs = (
  course: Course,
  cases: readonly Case[],
  submissions: readonly Submission[],
): string[] => [
  ...listInputFolders(course, submissions),
  ...listSheets(course),
  ...given(course.class),
  ...cases.flatMap(({ source, expectedPath }) => [source.path, expectedPath]),
];

/** Where a path leads, or will once it is made. */
const realPath = (path: string): string =>
  existsSync(path) ? realpathSync.native(path) : join(realPath(dirname(resolve(path))), basename(path));

const leadsInto = (path: string, folder: string): boolean => isWithin(realPath(path), realPath(folder));

/** Refuses a folder for the results in which they would replace what is graded, or be taken for it next time. */
export function refuseToMix(
  course: Course,
  cases: readonly Case[],
  submissions: readonly Submission[],
): void {
  const { out, inputs } = course;
  const folders = listInputFolders(course, submissions);
  const owned = course.keepSources ? [FEEDBACK_FOLDER, SOURCES_FOLDER] : [FEEDBACK_FOLDER];
  const clash = leadsInto(out, inputs)
    ? inputs
    : folders.find(
        (folder) =>
          realPath(folder) === realPath(out) || owned.some((own) => leadsInto(folder, join(out, own))),
      );
  if (clash !== undefined)
    throw new InputError(`the results would be written into ${clash}; name another --out`, { file: out });
  refuseToOverwrite(
    listOutputs(submissions).map((name) => join(out, name)),
    listInputs(course, cases, submissions),
  );
}
