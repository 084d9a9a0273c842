import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, join, resolve } from 'node:path';
import { refuseToOverwrite } from '../../core/files.ts';
import { InputError } from '../../core/input-error.ts';
import { given } from '../../core/lists.ts';
import { SHARD_FILE } from '../../core/shards.ts';
import { isWithin } from '../programs/scratch.ts';
import type { Case } from '../suite/cases.ts';
import { HAND_BACK_FILES } from '../gradebook/hand-back.ts';
import { sheetsOf, type Course } from '../course/course.ts';
import type { Submission } from '../class/submission.ts';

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
export const JOURNAL_FOLDER = '.journal';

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
  const { out, inputs, expected, include } = course;
  const folders = [inputs, expected, ...include, ...submissions.flatMap(({ folder }) => given(folder))];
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
    [...Object.values(CLASS_FILES), ...Object.values(HAND_BACK_FILES), SHARD_FILE]
      .map((file) => join(out, file))
      .concat(
        submissions.flatMap(({ name }) =>
          Object.values(STUDENT_FILES).map((file) => join(out, FEEDBACK_FOLDER, name, file)),
        ),
      ),
    [
      ...sheetsOf(course),
      ...include,
      ...given(course.class),
      ...cases.flatMap(({ source, expectedPath }) => [source.path, expectedPath]),
    ],
  );
}
