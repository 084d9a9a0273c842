import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import pLimit from 'p-limit';
import { digestData } from '../core/digest.ts';
import { onPath, readInPieces } from '../core/files.ts';
import type { Game } from '../core/game.ts';
import type { Warn } from '../core/input-error.ts';
import { clearJournals, Journal } from '../core/journal.ts';
import { OutFolder } from '../core/out-folder.ts';
import { formatShard, SHARD_FILE } from '../core/shards.ts';
import { counted } from '../core/wording.ts';
import type { Submission } from './class/submission.ts';
import { findSubmissions, selectShard } from './class/submissions.ts';
import { warnOfIdleBuildTimeout, type Course } from './course/course.ts';
import type { Gradebook, SubmissionRecord } from './gradebook/gradebook.ts';
import { readRegister, type Register } from './gradebook/register.ts';
import { readIncluded, type Included } from './marking/included.ts';
import { journalEntrySchema, Marker } from './marking/marker.ts';
import { preview } from './marking/plans.ts';
import { pickSample, requireOutput } from './marking/silence.ts';
import { Toolchain } from './marking/toolchain.ts';
import { findSandboxFault } from './programs/sandbox.ts';
import { pacer, type Tree } from './programs/tree.ts';
import { listWarnings, type ClassPreview } from './report/grades.ts';
import {
  describeLayout,
  JOURNAL_FOLDER,
  listInputs,
  listOutputs,
  refuseToMix,
  SOURCES_FOLDER,
} from './report/layout.ts';
import { writeGrades } from './report/write.ts';
import { loadCases, type Case } from './suite/cases.ts';

/** In bytes. macOS takes paths of 1024, and some room is left for moving a file aside. */
const LONGEST = { path: 1000, name: 255 };

const isWritable = (path: string): boolean =>
  Buffer.byteLength(path) <= LONGEST.path &&
  path.split('/').every((name) => Buffer.byteLength(name) <= LONGEST.name);

/** Writes a submission's folder under `sources/`. A path that the disk might refuse would stop the whole class. */
export async function keepSources(out: OutFolder, student: string, sources: Tree | undefined): Promise<void> {
  const pace = pacer();
  let skipped = 0;
  for (const { path, origin } of sources?.files ?? []) {
    const name = `${SOURCES_FOLDER}/${student}/${path}`;
    if (isWritable(resolve(out.folder, name))) out.write(name, readInPieces(origin));
    else skipped++;
    await pace();
  }
  if (skipped > 0)
    out.warn(
      `${SOURCES_FOLDER}/${student} lacks ${counted(skipped, 'file')} whose path is too long to write`,
    );
}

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
  readonly included: Included;
}

/** Reads all that the course names, so that every fault in it is found before anything runs. */
async function takeIn(game: Game, course: Course, onWarning?: Warn): Promise<Intake> {
  game.rules.resolve(course.settings);
  warnOfIdleBuildTimeout(course, onWarning);
  const cases = loadCases(game, course, onWarning);
  for (const path of course.reference) onPath('read', path, () => statSync(path));
  const submissions = await findSubmissions(course, onWarning);
  const register = readRegister(course, submissions, onWarning);
  refuseToMix(course, cases, submissions);
  return { cases, submissions, register, included: await readIncluded(course, cases, onWarning) };
}

async function markAll(
  { cases, submissions, register }: Intake,
  course: Course,
  marker: Marker,
  out: OutFolder,
  { onProgress, onGraded }: Listeners,
): Promise<SubmissionRecord[]> {
  // If this run fails, `sim merge` must not take an earlier run's grades for its own.
  if (course.shard) out.withdraw(SHARD_FILE);
  const share = selectShard(submissions, course.shard);
  let done = 0;
  const advance = (count: number): void => onProgress?.((done += count), share.length * cases.length);
  advance(0);

  async function markOne(submission: Submission): Promise<SubmissionRecord> {
    let left = cases.length;
    const { marked, isReused } = await marker.mark(submission, {
      onCase() {
        // Another copy of the program goes through the cases again.
        if (left === 0) return;
        left--;
        advance(1);
      },
      async onSources(sources) {
        if (course.keepSources) await keepSources(out, submission.name, sources);
      },
    });
    advance(left);
    const record = register.makeRecord(submission, marked);
    onGraded?.(record.name, isReused);
    return record;
  }

  // After a failure, no submission starts, and those under way end before the folder is unlocked.
  const failures: unknown[] = [];
  const limit = pLimit(course.jobs);
  const start = (submission: Submission): Promise<SubmissionRecord | undefined> =>
    limit(async () =>
      failures.length > 0
        ? undefined
        : markOne(submission).catch((error: unknown) => void failures.push(error)),
    );
  const sample = new Map(pickSample(share, course).map((one) => [one, start(one)]));
  await requireOutput([...sample.values()], course);
  const records = await Promise.all(share.map((one) => sample.get(one) ?? start(one)));
  if (failures.length > 0) throw failures[0];
  return records.filter((record) => record !== undefined);
}

export async function gradeClass(game: Game, course: Course, listeners: Listeners): Promise<Gradebook> {
  const { shard, feedback, ruleArguments } = course;
  const intake = await takeIn(game, course, listeners.onWarning);
  const { cases, submissions, register, included } = intake;
  const rubric = {
    cases: cases.map(({ name, points, source, isHidden }) => ({
      name,
      points,
      input: source.path,
      isHidden,
    })),
    feedback,
    ruleArguments,
    ...register.rubric,
  };
  const names = submissions.map(({ name }) => name);
  const inputs = listInputs(course, cases, submissions);
  const destination = { folder: course.out, inputs, onWarning: listeners.onWarning };
  const toolchain = await Toolchain.start(course, cases);
  return OutFolder.open(destination, describeLayout(course.out), async (out) => {
    out.claim(listOutputs(submissions));
    const journal = new Journal(out.makeSubfolder(JOURNAL_FOLDER), journalEntrySchema);
    const marker = await Marker.start(
      game,
      { course, cases, toolchain, journal },
      included,
      listeners.onWarning,
    );
    const records = await markAll(intake, course, marker, out, listeners).finally(() => marker.close());
    const gradebook = { rubric, records, roster: register.roster };
    for (const warning of listWarnings(gradebook, course)) listeners.onWarning?.(warning);
    await writeGrades(out, gradebook);
    if (shard) {
      const points = cases.map((one) => one.points);
      const run = digestData([marker.digest, feedback, points, register.rubric, register.roster, names]);
      out.write(SHARD_FILE, formatShard(game, { command: 'grade', run, shard, data: gradebook }));
    }
    out.commit();
    clearJournals(out.folder, names);
    return gradebook;
  }).finally(() => toolchain.close());
}

/** Checks the course as a run would, but builds, runs and writes nothing. */
export async function previewClass(game: Game, course: Course, onWarning?: Warn): Promise<ClassPreview> {
  const { cases, submissions, register, included } = await takeIn(game, course, onWarning);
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
      submissions: await pLimit(course.jobs).map(
        selectShard(submissions, course.shard),
        async (submission) => ({
          name: submission.name,
          student: register.findStudentName(submission),
          found: await preview(submission, included.tree, course, toolchain),
        }),
      ),
    };
  } finally {
    await toolchain.close();
  }
}
