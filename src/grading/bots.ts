// A class whose programs are bots. Each is found, built and confined as a submission is, but keeps running between turns.
import { mkdirSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { Absence } from '../balance/tournament/standings.ts';
import { digestData } from '../core/digest.ts';
import { onPath } from '../core/files.ts';
import { InputError, type Warn } from '../core/input-error.ts';
import { given } from '../core/lists.ts';
import { listed } from '../core/wording.ts';
import { printable } from '../reports/printable.ts';
import { withUniqueNames } from './class/names.ts';
import type { Obstacle, Submission } from './class/submission.ts';
import { findSubmissions } from './class/submissions.ts';
import { pickDecidingValues, type PartialCourse } from './course/course.ts';
import { PROGRAM_FOLDER, type Recipe } from './languages/language.ts';
import { pickLikeliest } from './marking/attempt.ts';
import { buildCopy, hasRuntime } from './marking/build.ts';
import { readIncluded } from './marking/included.ts';
import { readNamedFiles } from './marking/named-files.ts';
import { listPlans, type Plan } from './marking/plans.ts';
import { Toolchain } from './marking/toolchain.ts';
import { graderFault } from './programs/machine.ts';
import { realPaths } from './programs/mounts.ts';
import { listArguments } from './programs/process-group.ts';
import { SPARE_BYTES } from './programs/program.ts';
import { restore, Scratch, withScratch } from './programs/scratch.ts';
import { Tree } from './programs/tree.ts';

/** A JVM otherwise fills tens of MiB with garbage before it first collects any, and a class keeps hundreds running. */
const SMALL_FIRST_HEAP = '-Xms8m';

/** How a process of a bot starts, as plain data that a worker thread can be sent. */
export interface BotLaunch {
  /** The program and its arguments. */
  readonly words: readonly string[];
  readonly folder?: string;
  readonly environment?: NodeJS.ProcessEnv;
  /** True in the sandbox, which ends with the thread that started it. */
  readonly isConfined?: boolean;
  /** The folders of this machine or this run, which are left out of the paths that the bot prints. */
  readonly localFolders?: readonly string[];
}

export interface StudentBot {
  readonly name: string;
  /** Changes with the submission and with the way in which it is built and run, and is the same on any machine. */
  readonly digest: string;
  readonly program: BotLaunch | Absence;
}

export interface BuildListeners {
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
  readonly onWarning?: Warn | undefined;
}

/** One of a submission's plans, built or not, in a folder of its own. */
interface BuiltCopy {
  readonly plan: Plan;
  readonly recipe: Recipe;
  readonly scratch: string;
  readonly obstacle: Obstacle | undefined;
}

/** The students of a class, each with a name that is neither another's nor `taken` by another bot. */
export async function findStudents(
  course: PartialCourse,
  taken: readonly string[],
  onWarning?: Warn,
): Promise<Submission[]> {
  const submissions = await findSubmissions(course, onWarning);
  const [out] = realPaths(given(course.out));
  const folders = [...course.include, ...submissions.flatMap(({ folder }) => given(folder))];
  const clash = folders.find((folder) => out !== undefined && realPaths([folder]).includes(out));
  if (clash !== undefined)
    throw new InputError(`the results would be written into ${clash}; name another --out`, {
      file: course.out!,
    });
  const names = withUniqueNames([
    ...taken.map((name) => ({ name, id: '' })),
    ...submissions.map(({ name, account }) => ({ name, id: account?.id ?? '' })),
  ]).slice(taken.length);
  return submissions.map((submission, at) => ({ ...submission, name: names[at]!.name }));
}

const blame = (verdict: Absence['verdict'], { reason, log }: Obstacle): Absence => ({
  verdict,
  reason: printable(reason),
  log: printable(log).trimEnd(),
});

/** Builds the bots of a class, whose files last until it is closed. */
export class BotBuilder {
  private constructor(
    private readonly course: PartialCourse,
    private readonly included: Tree,
    /** Of all that the teacher adds to each submission. */
    private readonly digest: string,
    private readonly toolchain: Toolchain,
    private readonly scratch: Scratch,
  ) {}

  /** Refuses what would fail every student alike, such as a missing compiler or a sandbox that cannot start. */
  static async start(course: PartialCourse, onWarning?: Warn): Promise<BotBuilder> {
    const included = await readIncluded(course, [], () =>
      onWarning?.(
        '--include leaves out the class and your game, bots and rules; to include one of your files, name it',
      ),
    );
    const digest = digestData([
      pickDecidingValues(course),
      included.digests,
      readNamedFiles(course).contents,
    ]);
    const scratch = onPath('write', tmpdir(), () => new Scratch());
    try {
      return new BotBuilder(course, included.tree, digest, await Toolchain.start(course, []), scratch);
    } catch (error) {
      scratch.close();
      throw error;
    }
  }

  /** Whatever goes wrong with one submission, the rest of the class is built. */
  buildAll(
    students: readonly Submission[],
    { onProgress, onWarning }: BuildListeners,
  ): Promise<StudentBot[]> {
    let done = 0;
    onProgress?.(done, students.length);
    return pLimit(this.course.jobs).map(students, async (student, at) => {
      const bot = await this.build(student, join(this.scratch.folder, String(at)), onWarning).catch(
        (error: unknown) => ({
          digest: this.digest,
          program: blame('grader-error', { reason: graderFault(error), log: '' }),
        }),
      );
      onProgress?.(++done, students.length);
      return { name: student.name, ...bot };
    });
  }

  async close(): Promise<void> {
    await this.toolchain.close();
    this.scratch.close();
  }

  private build(student: Submission, folder: string, onWarning?: Warn): Promise<Omit<StudentBot, 'name'>> {
    const { course, included, toolchain } = this;
    return withScratch(async (unpacked) => {
      const opened = await student.open(unpacked);
      if ('reason' in opened) return { digest: this.digest, program: blame('build-failed', opened) };
      const tree = await Tree.read(opened.folder, course.out);
      const digest = digestData([this.digest, await tree.digest()]);
      const found = await listPlans(tree, included, course, toolchain);
      if ('reason' in found) return { digest, program: blame('build-failed', found) };

      const copy = await this.buildLikeliest(found.plans, folder);
      if (copy.obstacle) return { digest, program: blame('build-failed', copy.obstacle) };
      if (course.language && found.plans.length > 1) {
        const paths = listed(
          found.plans.map(({ path }) => path),
          'and',
        );
        const choice = `the one in ${copy.plan.path} plays, unless --main names another`;
        onWarning?.(printable(`${student.name} has programs in ${paths}; ${choice}`));
      }
      return { digest, program: this.makeLaunch(copy) };
    });
  }

  /** Of several programs, the first that builds. Of several folders, the one that the teacher's commands fit. */
  private async buildLikeliest(plans: readonly Plan[], folder: string): Promise<BuiltCopy> {
    const { course, toolchain } = this;
    const copies: BuiltCopy[] = [];
    mkdirSync(folder);
    for (const [at, plan] of plans.entries()) {
      const [recipe, scratch] = [plan.recipe!(toolchain.folder), join(folder, String(at))];
      const obstacle = await buildCopy(plan, recipe, scratch, { course, toolchain });
      copies.push({ plan, recipe, scratch, obstacle });
      if (course.language && !obstacle) return copies.at(-1)!;
    }
    return pickLikeliest(copies, course);
  }

  /** The folder is read-only, since all the bot's processes share it, and a file there would pass between them. */
  private makeLaunch({ plan, recipe, scratch }: BuiltCopy): BotLaunch {
    const { course, toolchain } = this;
    const folder = join(scratch, PROGRAM_FOLDER);
    // A build may have removed or locked its own folder.
    restore(scratch);
    restore(folder);
    const conditions = toolchain.forRun(scratch, hasRuntime(plan, recipe, course), 'read');
    const { environment = {} } = conditions;
    return {
      words: listArguments({ command: recipe.run, folder, conditions }, SPARE_BYTES),
      folder,
      environment: {
        ...environment,
        JAVA_TOOL_OPTIONS: given(SMALL_FIRST_HEAP, environment.JAVA_TOOL_OPTIONS).join(' '),
      },
      isConfined: course.sandbox,
      localFolders: [scratch, ...realPaths([toolchain.folder, homedir()].filter((path) => path.length > 1))],
    };
  }
}
