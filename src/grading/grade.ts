import { rmSync } from 'node:fs';
import { join } from 'node:path';
import pLimit from 'p-limit';
import { digestOfData } from '../core/digest.ts';
import { onPath } from '../core/files.ts';
import type { Game } from '../core/game.ts';
import { Journal } from '../core/journal.ts';
import { withLock } from '../core/lock.ts';
import { saveShard, SHARD_FILE } from '../core/shards.ts';
import type { Warn } from '../core/warnings.ts';
import type { Submission } from './class/submission.ts';
import { findSubmissions, shareOf } from './class/submissions.ts';
import type { Course } from './course/course.ts';
import type { Gradebook, Rubric, SubmissionRecord } from './gradebook/gradebook.ts';
import { readRegister, type Register } from './gradebook/register.ts';
import { readIncluded } from './marking/included.ts';
import { journalEntrySchema, Marker } from './marking/marker.ts';
import { preview } from './marking/preview.ts';
import { keepSources } from './marking/sources.ts';
import { Toolchain } from './marking/toolchain.ts';
import { findSandboxFault } from './programs/sandbox.ts';
import { warningsAbout } from './report/grades.ts';
import type { ClassPreview } from './report/preview.ts';
import { JOURNAL_FOLDER, refuseToMix } from './report/layout.ts';
import { writeClassFiles, writeFeedback } from './report/write.ts';
import { loadCases, type Case } from './suite/cases.ts';

export interface Listeners {
  /** Counts cases, over all submissions. */
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
  readonly onWarning?: Warn | undefined;
  readonly onGraded?: (name: string, isReused: boolean) => void;
}

interface Intake {
  readonly cases: readonly Case[];
  readonly submissions: readonly Submission[];
  readonly register: Register;
}

/** Reads all that the course names, so that every fault in it is found before anything runs. */
async function takeIn(game: Game, course: Course, onWarning?: Warn): Promise<Intake> {
  game.rules.resolve(course.settings);
  const cases = loadCases(game, course, onWarning);
  const submissions = await findSubmissions(course, onWarning);
  const register = readRegister(course, submissions, onWarning);
  refuseToMix(course, cases, submissions);
  return { cases, submissions, register };
}

async function markAll(
  { cases, submissions, register }: Intake,
  course: Course,
  marker: Marker,
  rubric: Rubric,
  { onProgress, onGraded }: Listeners,
): Promise<SubmissionRecord[]> {
  const share = shareOf(submissions, course.shard);
  const limit = pLimit(course.jobs);
  let done = 0;
  const advance = (count: number): void => onProgress?.((done += count), share.length * cases.length);
  advance(0);
  try {
    return await limit.map(share, async (submission) => {
      let left = cases.length;
      const { marked, isReused } = await marker.mark(submission, {
        onCase() {
          // Another copy of the program goes through the cases again.
          if (left === 0) return;
          left--;
          advance(1);
        },
        async onSources(sources) {
          if (course.keepSources) await keepSources(course.out, submission.name, sources);
        },
      });
      advance(left);
      const record = register.recordOf(submission, marked);
      writeFeedback(course.out, rubric, record);
      onGraded?.(record.name, isReused);
      return record;
    });
  } finally {
    limit.clearQueue();
    await marker.close();
  }
}

export async function gradeClass(game: Game, course: Course, listeners: Listeners): Promise<Gradebook> {
  const { out, shard, feedback, ruleArguments } = course;
  const intake = await takeIn(game, course, listeners.onWarning);
  const { cases, submissions, register } = intake;
  const rubric = {
    cases: cases.map(({ name, points, source }) => ({ name, points, input: source.path })),
    feedback,
    ruleArguments,
    ...register.rubric,
  };
  const toolchain = await Toolchain.start(course, cases);
  return withLock(out, async () => {
    const journal = new Journal(join(out, JOURNAL_FOLDER), journalEntrySchema);
    const marker = await Marker.start(game, { course, cases, toolchain, journal }, listeners.onWarning);
    // An earlier run's file would make this one look finished.
    onPath('write', out, () => rmSync(join(out, SHARD_FILE), { force: true }));
    const records = await markAll(intake, course, marker, rubric, listeners);
    const gradebook = { rubric, records, roster: register.roster };
    for (const warning of warningsAbout(gradebook, course)) listeners.onWarning?.(warning);
    await writeClassFiles(game, out, gradebook);
    if (shard) {
      const points = cases.map((one) => one.points);
      const names = submissions.map(({ name }) => name);
      const run = digestOfData([marker.digest, feedback, points, register.rubric, register.roster, names]);
      saveShard(out, game, { command: 'grade', run, shard, data: gradebook });
    }
    return gradebook;
  }).finally(() => toolchain.close());
}

/** Checks the course as a run would, but builds, runs and writes nothing. */
export async function previewClass(game: Game, course: Course, onWarning?: Warn): Promise<ClassPreview> {
  const { cases, submissions, register } = await takeIn(game, course, onWarning);
  const included = await readIncluded(course);
  // No student's code runs, so a machine without a sandbox can still show the class.
  const fault = course.sandbox ? findSandboxFault() : undefined;
  if (fault !== undefined) onWarning?.(fault);
  const toolchain = await Toolchain.start(
    { ...course, sandbox: course.sandbox && fault === undefined },
    cases,
  );
  try {
    return {
      cases: cases.length,
      submissions: await pLimit(course.jobs).map(shareOf(submissions, course.shard), async (submission) => ({
        name: submission.name,
        student: register.studentOf(submission),
        found: await preview(submission, included.tree, course, toolchain),
      })),
    };
  } finally {
    await toolchain.close();
  }
}
