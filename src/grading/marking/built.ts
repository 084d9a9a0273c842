import { dirname, join } from 'node:path';
import type { Obstacle } from '../class/submission.ts';
import { WarmJvm } from '../languages/java/warm.ts';
import { PROGRAM_FOLDER, type Recipe } from '../languages/language.ts';
import { requireRoom, requireTools } from '../programs/machine.ts';
import { Runner, type Program, type ProgramInput, type Run } from '../programs/program.ts';
import { restore } from '../programs/scratch.ts';
import { buildCopy, type BuildContext } from './build.ts';
import type { Plan } from './plans.ts';

/** In a command or among a submission's files, a sign that Java or Node runs it. */
const RUNTIME = /\b(java|node|nodejs|npm)\b|\.(class|jar|kt|scala|[cm]?js|ts)$/i;

/** A copy of a submission in a scratch folder, built and ready to run. */
export class Built {
  private readonly runner: Runner;

  private constructor(
    private readonly program: Program,
    private readonly warm: WarmJvm | undefined,
    private readonly scratch: string,
    private readonly memory: number | undefined,
  ) {
    this.runner = new Runner(program, scratch);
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

  /** Runs the program in a process of its own. It throws where the machine made that fail. */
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
