import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Obstacle } from '../class/submission.ts';
import type { Course } from '../course/course.ts';
import { WarmJvm } from '../languages/java/warm.ts';
import { BUILD_FOLDER, PROGRAM_FOLDER, type Recipe } from '../languages/language.ts';
import { MachineFault, requireRoom, requireTools } from '../programs/machine.ts';
import {
  ProgramRunner,
  runStep,
  type Program,
  type ProgramInput,
  type Run,
  type StepResult,
} from '../programs/program.ts';
import { restore } from '../programs/scratch.ts';
import { pacer } from '../programs/tree.ts';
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

/** In a command or among a submission's files, a sign that Java or Node runs it. */
const RUNTIME = /\b(java|node|nodejs|npm)\b|\.(class|jar|kt|scala|[cm]?js|ts)$/i;

/** A copy of a submission in a scratch folder, built and ready to run. */
export class Built {
  private readonly runner: ProgramRunner;

  private constructor(
    private readonly program: Program,
    private readonly warm: WarmJvm | undefined,
    private readonly scratch: string,
    private readonly memory: number | undefined,
  ) {
    this.runner = new ProgramRunner(program, scratch);
  }

  static async of(
    plan: Plan,
    recipe: Recipe,
    scratch: string,
    context: BuildContext,
  ): Promise<Built | Obstacle> {
    const obstacle = await buildCopy(plan, recipe, scratch, context);
    if (obstacle) return obstacle;

    const { language, timeout, memory } = context.course;
    const folder = join(scratch, PROGRAM_FOLDER);
    const signs = language ? [language] : [recipe.run, ...plan.own.files.map(({ path }) => path)];
    const conditions = context.toolchain.forRun(
      scratch,
      signs.some((sign) => RUNTIME.test(sign)),
    );
    const warm =
      recipe.warm === undefined
        ? undefined
        : new WarmJvm({ command: recipe.warm, folder, conditions }, timeout);
    return new Built({ command: recipe.run, folder, timeout, conditions }, warm, scratch, memory);
  }

  /** Runs the program in a process of its own. Throws if a fault of the machine made the run fail. */
  async run(input: ProgramInput): Promise<Run> {
    const { program, memory } = this;
    // A program that removed or locked its own folder has failed by itself, and not through the grader.
    restore(program.folder);
    const run = await this.runner.run(input);
    requireRoom(dirname(this.scratch), run.log);
    if (!('fault' in run)) return run;
    requireTools(program, run.log, run.status);
    if (run.fault !== 'crashed' || memory === undefined) return run;
    return { ...run, reason: `${run.reason} It had ${memory} MiB of memory.` };
  }

  /** A quicker run, whose output counts only if it passes. */
  async runWarm(input: ProgramInput): Promise<Run | undefined> {
    if (!this.warm?.isUsable || input.workingFiles !== undefined) return undefined;
    restore(this.program.folder);
    return this.runner.runWarm(input, this.warm);
  }

  /** A probe earns no points, so any output of a warm run will do. */
  readonly runProbe = async (input: ProgramInput): Promise<Run> =>
    (await this.runWarm(input)) ?? this.run(input);

  async close(): Promise<void> {
    await this.warm?.close();
  }
}
