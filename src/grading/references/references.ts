import { mkdirSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { InputError } from '../../core/input-error.ts';
import { counted, quote } from '../../core/wording.ts';
import { readItem } from '../class/items.ts';
import type { Obstacle } from '../class/submission.ts';
import { openWork } from '../class/unpack.ts';
import type { Course } from '../course/course.ts';
import { attemptPlans, type AttemptContext } from '../marking/attempt.ts';
import type { Built } from '../marking/build.ts';
import { formatObstacle, readProgramFolder } from '../marking/own-program.ts';
import { listPlans } from '../marking/plans.ts';
import { Tree } from '../programs/tree.ts';
import { describeFailure } from '../report/feedback.ts';

/** A right program of the teacher's, which has passed every case. */
export interface ReferenceProgram {
  readonly built: Built;
  /** The digest of the reference's sources, which the shards of one run must agree on. */
  readonly digest: string;
  /** The digest of all the reference's files, such as those that were compiled on this machine. */
  readonly machineDigest: string;
}

/** What a reference is built and tried with, as a submission is. */
export type ReferenceContext = Omit<AttemptContext, 'folder' | 'onCase'> & {
  readonly course: Course;
  readonly included: Tree;
};

/** An archive or a single source is opened as a student's would be. */
async function readFile(path: string, course: Course, scratch: string): Promise<Tree | Obstacle> {
  const parts = [{ item: readItem(Buffer.from(path)), place: basename(path) }];
  const opened = await openWork({ parts, notes: [] }, course, scratch);
  return 'reason' in opened ? opened : Tree.read(opened.folder, course.out);
}

/** Builds a reference in a folder that must outlast it, and refuses it unless it passes every case. */
export async function openReference(
  path: string,
  scratch: string,
  context: ReferenceContext,
): Promise<ReferenceProgram> {
  const { course, cases, included, toolchain } = context;
  const refuse = (fault: string, obstacle: Obstacle): InputError =>
    new InputError(`a reference must pass every case, but this one ${fault}. ${formatObstacle(obstacle)}`, {
      file: path,
    });

  mkdirSync(scratch);
  const tree = statSync(path).isDirectory()
    ? await readProgramFolder(path, course)
    : await readFile(path, course, scratch);
  if ('reason' in tree) throw refuse('cannot be opened', tree);
  const found = await listPlans(tree, included, course, toolchain);
  if ('reason' in found) throw refuse('cannot be built', found);
  const { chosen } = await attemptPlans(found.plans, scratch, {
    ...context,
    folder: path,
    onCase: () => undefined,
  });
  await chosen.built?.close();
  if (chosen.obstacle) throw refuse('cannot be built', chosen.obstacle);

  const fault = chosen.marks.find(({ verdict }) => verdict === 'grader-error');
  if (fault) throw new InputError(`this reference could not be tried. ${fault.reason!}`, { file: path });
  const [first] = chosen.lost;
  if (first) {
    const mark = chosen.marks[cases.indexOf(first)]!;
    throw refuse(`fails ${counted(chosen.lost.length, 'case')}, such as ${quote(first.name)}`, {
      reason: describeFailure(mark),
      log: mark.mismatch?.diff ?? mark.log ?? '',
    });
  }
  return {
    built: chosen.built!,
    digest: await chosen.plan.sources.digest(),
    machineDigest: await tree.digest(),
  };
}
