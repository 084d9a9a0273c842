import { existsSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { InputError } from '../../core/input-error.ts';
import { readOutputFile, type Outcome } from '../programs/output-file.ts';
import type { Run } from '../programs/program.ts';
import type { Case } from '../suite/cases.ts';
import { pairedFile } from '../suite/inputs.ts';
import type { Plan } from './plans.ts';

/** Outputs already made, by case. */
export type Recorded = (one: Case) => Run;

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

/** The outputs that lie in a plan's folder of a submission, named as expected files are. */
export async function recordedIn(
  submission: string,
  { path, own }: Plan,
  scratch: string,
): Promise<Recorded> {
  // A folder whose name is not UTF-8 has no path as text, so it is read from a copy.
  const folder = existsSync(join(submission, path)) ? join(submission, path) : scratch;
  if (folder === scratch) {
    mkdirSync(scratch);
    await own.copyTo(scratch);
  }
  return (one) => ({ ...readyMade(folder, one), log: '' });
}
