import { counted } from '../../core/wording.ts';
import type { Submission } from '../class/submission.ts';
import type { Course } from '../course/course.ts';
import { graderFault } from '../programs/machine.ts';
import { withScratch } from '../programs/scratch.ts';
import { Tree } from '../programs/tree.ts';
import { plansFor, type Plans } from './plans.ts';
import type { Toolchain } from './toolchain.ts';

function describe({ plans, notes }: Plans, { language }: Course): string[] {
  const { path, own, recipe } = plans.at(-1)!;
  if (language && plans.length > 1) return [...notes, 'The one that earns the most points would be graded.'];
  if (language) return [...notes, ...(recipe!('').notes ?? [])];
  const size = `It holds ${counted(own.files.length, 'file')}.`;
  return path === ''
    ? [size]
    : [size, `All of the work lies in ${path}, which is tried if the top gives no output.`];
}

/** What would be graded of a submission, or why nothing would, as sentences. It builds and runs nothing. */
export function preview(
  submission: Submission,
  included: Tree,
  course: Course,
  toolchain: Toolchain,
): Promise<string[]> {
  return withScratch(async (scratch) => {
    const opened = await submission.open(scratch);
    if ('reason' in opened) return [opened.reason];
    const found = await plansFor(await Tree.read(opened.folder, course.out), included, course, toolchain);
    return [...opened.notes, ...('reason' in found ? [found.reason] : describe(found, course))];
  }).catch((error: unknown) => [graderFault(error)]);
}
