import { mkdirSync, realpathSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { InputError } from '../../core/input-error.ts';
import type { Obstacle } from '../class/submission.ts';
import { runBuild } from '../programs/build.ts';
import { readOutputFile, type Outcome } from '../programs/output-file.ts';
import { Runner, type ProgramInput, type Run } from '../programs/program.ts';
import { restore } from '../programs/scratch.ts';
import { pairedFile } from '../suite/inputs.ts';
import type { Case } from '../suite/cases.ts';
import type { Course } from '../course/course.ts';
import type { Tree } from '../programs/tree.ts';

/** Where a submission's output for each case comes from. */
export type OutputSource = (one: Case) => Run | Promise<Run>;

function readyMade(folder: string, { name, source, input, expectedPath }: Case): Outcome {
  let path: string | undefined;
  try {
    path = pairedFile(source, folder);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { fault: 'no-output', reason: `More than one file could be the output of ${name}; keep one.` };
  }
  if (path === undefined) return { fault: 'no-output', reason: `There is no ${name}.out.` };
  const { dev, ino } = statSync(expectedPath);
  const realPath = join(realpathSync.native(folder), relative(folder, path));
  return readOutputFile(
    realPath,
    input.outputLimit,
    (file) => file.nlink > 1 && file.dev === dev && file.ino === ino,
  );
}

/** The outputs that lie in a folder, named as expected files are. */
export const outputsIn =
  (folder: string): OutputSource =>
  (one) => ({ ...readyMade(folder, one), log: '' });

/** Copies the trees over each other into a scratch folder and builds them, ready to run a command there. */
export async function outputsOf(
  command: string,
  trees: readonly Tree[],
  scratch: string,
  { build, buildTimeout, timeout }: Course,
): Promise<((input: ProgramInput, timeout: number) => Promise<Run>) | Obstacle> {
  const folder = join(scratch, 'submission');
  mkdirSync(folder);
  for (const tree of trees) await tree.copyTo(folder);
  const failure = build === undefined ? undefined : await runBuild(build, folder, buildTimeout);
  if (failure) return failure;

  const runner = new Runner({ command, folder, timeout }, scratch);
  return (input, seconds) => {
    // A program that removed or locked its own folder has failed by itself, and not through the grader.
    restore(folder);
    return runner.run(input, seconds);
  };
}
