import { rmSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { onPath } from '../core/files.ts';
import type { Game } from '../core/game.ts';
import { changesIn } from '../core/rule-table.ts';
import { saveShard, SHARD_FILE } from '../core/shards.ts';
import { VERSION } from '../core/version.ts';
import { loadCases, requireFolder, type Case } from './suite/cases.ts';
import type { Course } from './course/course.ts';
import { Diagnoses } from './diagnosis/diagnoses.ts';
import type { Rubric, Gradebook, SubmissionRecord } from './gradebook/gradebook.ts';
import { digestOf, Journal } from './marking/journal.ts';
import { markSubmission, type Marking } from './marking/marker.ts';
import { warningAbout } from './report/grades.ts';
import { JOURNAL_FOLDER, refuseToMix } from './report/layout.ts';
import { writeClassFiles, writeFeedback } from './report/write.ts';
import { findSubmissions, shareOf, type Submission } from './class/submissions.ts';
import { Tree } from './programs/tree.ts';

export interface Listeners {
  /** Counts cases, over all submissions. */
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
  readonly onWarning?: ((message: string) => void) | undefined;
  readonly onGraded?: (name: string, resumed: boolean) => void;
}

/** These files are the teacher's, so one that cannot be read is bad input and no fault of the grader's. */
async function readIncluded(folder: string, out: string): Promise<{ tree: Tree; digest: string }> {
  try {
    const tree = await Tree.read(folder, out);
    return { tree, digest: await tree.digest() };
  } catch (error) {
    return onPath('read', folder, () => {
      throw error;
    });
  }
}

async function markingOf(
  game: Game,
  course: Course,
  cases: readonly Case[],
  { onWarning }: Listeners,
): Promise<Marking> {
  const { run, build, timeout, buildTimeout, compare, settings, out } = course;
  const rules = changesIn(game.rules, game.rules.resolve(settings));
  const journal = new Journal(join(out, JOURNAL_FOLDER));
  const include = course.include === undefined ? undefined : await readIncluded(course.include, out);
  const suite = cases.map(({ name, input, expected }) => [
    name,
    digestOf(expected),
    [...input.files].map(([path, content]) => [path, digestOf(content)]),
  ]);
  const options = { run, build, timeout, buildTimeout, compare, rules, include: include?.digest };
  const digest = digestOf(JSON.stringify([VERSION, options, suite]));
  return {
    course,
    cases,
    include: include?.tree,
    digest,
    journal,
    diagnoses: new Diagnoses(game, cases, course, onWarning),
  };
}

async function markAll(
  submissions: Submission[],
  marking: Marking,
  rubric: Rubric,
  listeners: Listeners,
): Promise<SubmissionRecord[]> {
  const { course, cases, diagnoses } = marking;
  const limit = pLimit(course.jobs);
  let done = 0;
  const advance = (count: number): void => {
    done += count;
    listeners.onProgress?.(done, submissions.length * cases.length);
  };
  advance(0);
  try {
    return await limit.map(submissions, async (submission) => {
      let left = cases.length;
      const { record, resumed } = await markSubmission(submission, marking, () => {
        left--;
        advance(1);
      });
      advance(left);
      writeFeedback(course.out, rubric, record);
      listeners.onGraded?.(record.name, resumed);
      return record;
    });
  } finally {
    limit.clearQueue();
    await diagnoses.close();
  }
}

/** Every fault in the course is found before anything runs. */
export async function gradeClass(game: Game, course: Course, listeners: Listeners): Promise<Gradebook> {
  const { out, shard, feedback, ruleArguments } = course;
  const cases = loadCases(game, course, listeners.onWarning);
  const submissions = findSubmissions(course.submissions);
  if (course.include !== undefined) requireFolder(course.include, '--include');
  refuseToMix(course, cases, submissions);
  const marking = await markingOf(game, course, cases, listeners);

  // An earlier run's file would make this one look finished.
  onPath('write', out, () => rmSync(join(out, SHARD_FILE), { force: true }));
  const rubric = {
    cases: cases.map(({ name, points, source }) => ({ name, points, input: source.path })),
    feedback,
    ruleArguments,
  };
  const gradebook = {
    rubric,
    records: await markAll(shareOf(submissions, shard), marking, rubric, listeners),
  };
  const warning = warningAbout(gradebook);
  if (warning !== undefined) listeners.onWarning?.(warning);
  await writeClassFiles(game, out, gradebook);
  if (shard) {
    const whole = [
      marking.digest,
      feedback,
      cases.map(({ points }) => points),
      submissions.map(({ name }) => name),
    ];
    saveShard(out, {
      command: 'grade',
      game: game.name,
      run: digestOf(JSON.stringify(whole)),
      shard,
      data: gradebook,
    });
  }
  return gradebook;
}
