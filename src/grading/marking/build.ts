import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Obstacle } from '../class/submission.ts';
import type { Course } from '../course/course.ts';
import { BUILD_FOLDER, PROGRAM_FOLDER, type Recipe } from '../languages/language.ts';
import { MachineFault } from '../programs/machine.ts';
import { pacer } from '../programs/pace.ts';
import { restore } from '../programs/scratch.ts';
import { runStep, type StepResult } from '../programs/step.ts';
import { overlay } from './included.ts';
import type { Plan } from './plans.ts';
import type { Toolchain } from './toolchain.ts';

/** A compiler exits with this when it rejects a program, and with another status when it breaks down. */
const REJECTED = 1;

/** What a copy is built with. */
export interface BuildContext {
  readonly course: Course;
  readonly toolchain: Toolchain;
}

async function writeFiles(folder: string, { files }: Recipe): Promise<void> {
  mkdirSync(folder);
  const pace = pacer();
  for (const [path, content] of files ?? []) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
    await pace();
  }
}

function explainFailure({ ending, description, log }: StepResult, { language }: Course): Obstacle {
  if (!language || typeof ending !== 'number') return { reason: `The build ${description}.`, log };
  if (ending === REJECTED) return { reason: 'The program does not compile.', log };
  throw new MachineFault(`the compiler ${description}\n${log}`);
}

/** Copies a plan's files into `PROGRAM_FOLDER` of a scratch folder and builds them, or tells why that failed. */
export async function buildCopy(
  plan: Plan,
  recipe: Recipe,
  scratch: string,
  { course, toolchain }: BuildContext,
): Promise<Obstacle | undefined> {
  const folder = join(scratch, PROGRAM_FOLDER);
  mkdirSync(folder, { recursive: true });
  await overlay(plan.own, plan.included, recipe.builds.length > 0).copyTo(folder);
  if (course.language) await writeFiles(join(folder, BUILD_FOLDER), recipe);

  let failure: StepResult | undefined;
  for (const command of recipe.builds) {
    restore(folder);
    const result = await runStep(
      { command, folder, conditions: toolchain.forBuild(scratch) },
      scratch,
      course.buildTimeout,
    );
    if (result.ending === 0) return undefined;
    failure = result;
    if (typeof result.ending !== 'number') break;
  }
  return failure && explainFailure(failure, course);
}
