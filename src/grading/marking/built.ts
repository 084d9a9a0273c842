import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Obstacle } from '../class/submission.ts';
import type { Course } from '../course/course.ts';
import { WarmJvm } from '../languages/java/warm.ts';
import { BUILD_FOLDER, PROGRAM_FOLDER, type Recipe } from '../languages/language.ts';
import { requireRoom, requireTools } from '../programs/machine.ts';
import { pacer } from '../programs/pace.ts';
import { Runner, type ProgramInput, type Run } from '../programs/program.ts';
import { restore } from '../programs/scratch.ts';
import { fillIn } from '../programs/shell.ts';
import { runStep, type StepResult } from '../programs/step.ts';
import { checkResultOf, type CheckResult } from './checks.ts';
import { overlay } from './included.ts';
import type { Plan } from './plans.ts';
import type { Toolchain } from './toolchain.ts';

/** In a command or among a submission's files, a sign that Java or Node runs it. */
const RUNTIME = /\b(java|node|nodejs|npm)\b|\.(class|jar|kt|scala|[cm]?js|ts)$/;

/** A copy of a submission in a scratch folder, built and ready to run. */
export class Built {
  private constructor(
    private readonly runner: Runner,
    private readonly warm: WarmJvm | undefined,
    private readonly step: (command: string) => Promise<StepResult>,
    private readonly place: { folder: string; scratch: string; command: string; sources: readonly string[] },
    private readonly course: Course,
  ) {}

  static async of(
    plan: Plan,
    recipe: Recipe,
    scratch: string,
    toolchain: Toolchain,
    course: Course,
  ): Promise<Built | Obstacle> {
    const folder = join(scratch, PROGRAM_FOLDER);
    mkdirSync(folder, { recursive: true });
    await overlay(plan.own, plan.included, recipe.builds.length > 0).copyTo(folder);
    if (course.language) await writeFiles(join(folder, BUILD_FOLDER), recipe);

    const step = (command: string): Promise<StepResult> => {
      restore(folder);
      return runStep(
        { command, folder, conditions: toolchain.conditions(scratch) },
        scratch,
        course.buildTimeout,
      );
    };
    const failure = await build(recipe, step);
    if (failure) {
      const isRejected = course.language && failure.ending === 1;
      return {
        reason: isRejected ? 'The program does not compile.' : `The build ${failure.description}.`,
        log: failure.log,
      };
    }

    const { run: command } = recipe;
    const signs = course.language ? [course.language] : [command, ...plan.own.files.map(({ path }) => path)];
    const conditions = toolchain.limited(
      scratch,
      signs.some((sign) => RUNTIME.test(sign)),
    );
    const runner = new Runner({ command, folder, timeout: course.timeout, conditions }, scratch);
    const warm =
      recipe.warm === undefined
        ? undefined
        : new WarmJvm({ command: recipe.warm, folder, conditions }, course.timeout);
    const sources = plan.sources.files.map(({ path }) => `./${path}`);
    return new Built(runner, warm, step, { folder, scratch, command, sources }, course);
  }

  /** Runs the program in a process of its own. It throws where the machine made that fail. */
  async run(input: ProgramInput): Promise<Run> {
    const { folder, scratch, command } = this.place;
    const { memory } = this.course;
    // A program that removed or locked its own folder has failed by itself, and not through the grader.
    restore(folder);
    const run = await this.runner.run(input);
    requireRoom(dirname(scratch), run.log);
    if (!('fault' in run)) return run;
    requireTools(command, run.log, run.status);
    if (run.fault !== 'crashed' || memory === undefined) return run;
    return { ...run, reason: `${run.reason} It had ${memory} MiB of memory.` };
  }

  /** A quicker run, whose output counts only if it passes. */
  async runWarm(input: ProgramInput): Promise<Run | undefined> {
    if (!this.warm?.isUsable) return undefined;
    restore(this.place.folder);
    return this.runner.runWarm(input, this.warm);
  }

  /** A probe earns no points, so any output of a warm run will do. */
  readonly runProbe = async (input: ProgramInput): Promise<Run> =>
    (await this.runWarm(input)) ?? this.run(input);

  async check(command: string): Promise<CheckResult> {
    const { sources } = this.place;
    return checkResultOf(command, await this.step(fillIn(command, { sources })));
  }

  async close(): Promise<void> {
    await this.warm?.close();
  }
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

/** The failure to report, unless one of the builds works. */
async function build(
  { builds }: Recipe,
  step: (command: string) => Promise<StepResult>,
): Promise<StepResult | undefined> {
  let result: StepResult | undefined;
  for (const command of builds) {
    result = await step(command);
    if (result.ending === 0) return undefined;
    if (typeof result.ending !== 'number') break;
  }
  return result;
}
