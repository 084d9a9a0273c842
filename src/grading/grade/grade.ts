import { rmSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { onPath } from '../../core/files.ts';
import { changesIn, settingsOf } from '../../core/rule-table.ts';
import { saveShard, SHARD_FILE } from '../../core/shards.ts';
import { VERSION } from '../../core/version.ts';
import { MAIN_GAME } from '../../games/registry.ts';
import { loadCases, requireFolder, type Case } from './cases.ts';
import { Diagnoses } from './diagnoses.ts';
import type { Course, Gradebook, SubmissionRecord } from './gradebook.ts';
import { digestOf, Journal } from './journal.ts';
import { markSubmission, type Marking } from './marker.ts';
import { planOf, type GradeOptions, type GradeRequest, type Plan } from './options.ts';
import { doubtAbout } from './output/grades.ts';
import { JOURNAL_FOLDER, refuseToMix } from './output/layout.ts';
import { writeClassFiles, writeFeedback } from './output/write.ts';
import type { GradeResults } from './results.ts';
import { resultsOf } from './score.ts';
import { findSubmissions, shareOf, type Submission } from './submissions.ts';
import { Tree } from './tree.ts';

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

async function markingOf(plan: Plan, cases: readonly Case[]): Promise<Marking> {
  const { run, build, timeout, buildTimeout, compare, settings, out } = plan;
  const rules = changesIn(MAIN_GAME.rules, MAIN_GAME.rules.resolve(settings));
  const journal = new Journal(join(out, JOURNAL_FOLDER));
  const include = plan.include === undefined ? undefined : await readIncluded(plan.include, out);
  const suite = cases.map(({ name, input, expected }) => [
    name,
    digestOf(expected),
    [...input.files].map(([path, content]) => [path, digestOf(content)]),
  ]);
  const options = { run, build, timeout, buildTimeout, compare, rules, include: include?.digest };
  const digest = digestOf(JSON.stringify([VERSION, options, suite]));
  return { plan, cases, include: include?.tree, digest, journal, diagnoses: new Diagnoses(cases, plan) };
}

async function markAll(
  submissions: Submission[],
  marking: Marking,
  course: Course,
): Promise<SubmissionRecord[]> {
  const { plan, cases, diagnoses } = marking;
  const limit = pLimit(plan.jobs);
  let done = 0;
  const advance = (count: number): void => {
    done += count;
    plan.onProgress?.(done, submissions.length * cases.length);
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
      writeFeedback(plan.out, course, record);
      plan.onGraded?.(record.name, resumed);
      return record;
    });
  } finally {
    limit.clearQueue();
    await diagnoses.close();
  }
}

/** Every fault in the request is found before anything runs. */
export async function gradeClass(request: GradeRequest): Promise<Gradebook> {
  const plan = planOf(request);
  const { out, shard, feedback, ruleArguments } = plan;
  const cases = loadCases(plan);
  const submissions = findSubmissions(plan.submissions);
  if (plan.include !== undefined) requireFolder(plan.include, '--include');
  refuseToMix(plan, cases, submissions);
  const marking = await markingOf(plan, cases);

  // An earlier run's file would make this one look finished.
  onPath('write', out, () => rmSync(join(out, SHARD_FILE), { force: true }));
  const course = {
    cases: cases.map(({ name, points, source }) => ({ name, points, input: source.path })),
    feedback,
    ruleArguments,
  };
  const gradebook = { course, records: await markAll(shareOf(submissions, shard), marking, course) };
  const doubt = doubtAbout(gradebook);
  if (doubt !== undefined) plan.onWarning?.(doubt);
  await writeClassFiles(out, gradebook);
  if (shard) {
    const whole = [
      marking.digest,
      feedback,
      cases.map(({ points }) => points),
      submissions.map(({ name }) => name),
    ];
    saveShard(out, { command: 'grade', run: digestOf(JSON.stringify(whole)), shard, data: gradebook });
  }
  return gradebook;
}

/** Grades submissions against a suite, writes every report to `out`, and returns what `results.json` holds. */
export async function grade({ rules, ...options }: GradeOptions): Promise<GradeResults> {
  const settings = settingsOf(rules);
  const ruleArguments = settings.flatMap(({ key, value }) => ['--set', `${key}=${value}`]);
  return resultsOf(await gradeClass({ ...options, settings, ruleArguments }));
}
