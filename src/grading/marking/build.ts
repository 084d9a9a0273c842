import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { distinct, given } from '../../core/lists.ts';
import { listFirst } from '../../core/wording.ts';
import type { Obstacle } from '../class/submission.ts';
import type { PartialCourse } from '../course/course.ts';
import { WarmJvm } from '../languages/java/warm.ts';
import { BUILD_FOLDER, PROGRAM_FOLDER, type Recipe } from '../languages/language.ts';
import { LANGUAGES } from '../languages/languages.ts';
import { InputFolder } from '../programs/input-folder.ts';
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
import { pacer, Tree } from '../programs/tree.ts';
import type { Case } from '../suite/cases.ts';
import { overlay } from './included.ts';
import type { Plan } from './plans.ts';
import type { Toolchain } from './toolchain.ts';

/** A compiler exits with this when it rejects a program, and with another status when it breaks down. */
const REJECTED = 1;

/** What a copy is built with. */
export interface BuildContext {
  readonly course: PartialCourse;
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

/** Advice for whoever gave the options. A student's feedback has only the reason. */
export const suggestInclude = (reason: string): string | undefined =>
  reason.includes("the course's libraries") ? "Give the course's libraries with --include." : undefined;

/** Adds to the reason for a failure the libraries that its log shows to be missing. */
function addMissingLibraries(reason: string, log: string, { language }: PartialCourse): string {
  const patterns = language ? LANGUAGES[language].lacks : [];
  const names = distinct(
    patterns.flatMap((pattern) => Array.from(log.matchAll(pattern), ([, name]) => name!)),
  );
  if (names.length === 0) return reason;
  return `${reason} It needs ${listFirst(names)}, which neither the submission nor the course's libraries hold.`;
}

function explainFailure(
  { ending, description, log, longLog }: StepResult,
  { likelyCause }: Recipe,
  course: PartialCourse,
): Obstacle {
  const { language } = course;
  if (!language || typeof ending !== 'number') return { reason: `The build ${description}.`, log };
  if (ending === REJECTED)
    return {
      reason: given(addMissingLibraries('The program does not compile.', longLog, course), likelyCause).join(
        ' ',
      ),
      log,
    };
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
  const buildFolder = join(folder, BUILD_FOLDER);
  if (course.language) await writeFiles(buildFolder, recipe);
  const shared = await toolchain.buildShared(buildFolder, recipe);
  if (shared === 'built') return undefined;

  let failure: StepResult | undefined;
  // A student reads the messages of the last command, which the shared compiler does not keep.
  for (const command of shared === 'rejected' ? recipe.builds.slice(-1) : recipe.builds) {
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
  return failure && explainFailure(failure, recipe, course);
}

/**
 * Makes a second build. One by `--language` is copied. The teacher's `--build` runs again, since its products may hold
 * the path of their folder.
 */
async function buildAgain(
  plan: Plan,
  recipe: Recipe,
  [first, second]: readonly [string, string],
  context: BuildContext,
): Promise<Obstacle | undefined> {
  if (!context.course.language) return buildCopy(plan, recipe, second, context);
  mkdirSync(second);
  await (await Tree.read(first)).copyTo(second);
  return undefined;
}

/** Matches a command, or the name of a file, that suggests a program for Java or Node. */
const RUNTIME = /\b(java|node|nodejs|npm)\b|\.(class|jar|kt|scala|[cm]?js|ts)$/i;

export const hasRuntime = ({ own }: Plan, { run }: Recipe, { language }: PartialCourse): boolean =>
  (language ? [language] : [run, ...own.files.map(({ path }) => path)]).some((sign) => RUNTIME.test(sign));

/** What a copy is built with, and the cases that it is to run. */
export interface RunContext extends BuildContext {
  readonly cases: readonly Pick<Case, 'input' | 'isHidden'>[];
}

/**
 * A copy of a submission in a scratch folder, built and ready to run. Hidden cases run in a second copy, since a program
 * could keep their inputs in a file, and print that where its student sees it.
 */
export class Built {
  private readonly program: Program;
  private readonly runner: ProgramRunner;
  private readonly warm: WarmJvm;

  private constructor(
    private readonly plan: Plan,
    private readonly recipe: Recipe,
    private readonly scratch: string,
    private readonly context: RunContext,
    /** The second copy, for each hidden input. */
    private readonly hiddenCopies = new Map<ProgramInput, Built>(),
  ) {
    const { timeout, inputDir } = context.course;
    const folder = join(scratch, PROGRAM_FOLDER);
    const conditions = context.toolchain.forRun(scratch, hasRuntime(plan, recipe, context.course));
    const suite = context.cases.map(({ input }) => input.path);
    const inputFolder = inputDir === undefined ? undefined : new InputFolder(folder, inputDir, suite);
    this.program = { command: recipe.run, folder, timeout, conditions, inputFolder };
    this.runner = new ProgramRunner(this.program, scratch);
    this.warm = new WarmJvm(
      (recipe.warm ?? []).map((command) => ({ command, folder, conditions })),
      timeout,
    );
  }

  static async of(
    plan: Plan,
    recipe: Recipe,
    scratch: string,
    context: RunContext,
  ): Promise<Built | Obstacle> {
    const [first, second] = [join(scratch, 'open'), join(scratch, 'hidden')];
    const hidden = context.cases.filter(({ isHidden }) => isHidden);
    const obstacle = await buildCopy(plan, recipe, first, context);
    if (obstacle) return obstacle;
    if (hidden.length === 0) return new Built(plan, recipe, first, context);

    const again = await buildAgain(plan, recipe, [first, second], context);
    if (again) return again;
    const other = new Built(plan, recipe, second, context);
    return new Built(plan, recipe, first, context, new Map(hidden.map(({ input }) => [input, other])));
  }

  /** Another copy, in a new folder, that shares no file and no process with this one. */
  async copyTo(scratch: string): Promise<Built> {
    const { plan, recipe, context } = this;
    const obstacle = await buildAgain(plan, recipe, [this.scratch, scratch], context);
    if (obstacle) throw new MachineFault(`a second build failed. ${obstacle.reason}`);
    return new Built(plan, recipe, scratch, context);
  }

  /** Runs the program in a process of its own. Throws if a fault of the machine made the run fail. */
  async run(input: ProgramInput): Promise<Run> {
    if (this.hiddenCopies.has(input)) return this.hiddenCopies.get(input)!.run(input);
    const { program } = this;
    // A program that removed or locked its own folder has failed by itself, and not through the grader.
    restore(program.folder);
    const run = await this.runner.run(input);
    requireRoom(dirname(this.scratch), run.log);
    if (!('fault' in run)) return run;
    requireTools(program, run.log, run.status);
    return this.explainCrash(run);
  }

  /** A quicker run, whose output counts only if it passes. */
  async runWarm(input: ProgramInput): Promise<Run | undefined> {
    if (this.hiddenCopies.has(input)) return this.hiddenCopies.get(input)!.runWarm(input);
    if (!this.warm.isUsable || input.workingFiles !== undefined) return undefined;
    restore(this.program.folder);
    const run = await this.runner.runWarm(input, this.warm);
    return run && this.explainCrash(run);
  }

  /** Called once a warm run has given another result than a process of its own. */
  async stopWarmRuns(): Promise<void> {
    await Promise.all(this.jvms.map((jvm) => jvm.retire()));
  }

  /** A probe earns no points, so any output of a warm run will do. */
  readonly runProbe = async (input: ProgramInput): Promise<Run> =>
    (await this.runWarm(input)) ?? this.run(input);

  async close(): Promise<void> {
    await Promise.all(this.jvms.map((jvm) => jvm.close()));
  }

  private explainCrash(run: Run): Run {
    const { course } = this.context;
    if (!('fault' in run) || run.fault !== 'crashed') return run;
    const limit = course.memory === undefined ? '' : ` It had ${course.memory} MiB of memory.`;
    return { ...run, reason: addMissingLibraries(run.reason + limit, run.log, course) };
  }

  private get jvms(): WarmJvm[] {
    return distinct([this, ...this.hiddenCopies.values()]).map(({ warm }) => warm);
  }
}
