// The user's own program, in the working folder. It is found, built and run as a submission is, but in no sandbox.
import { join, resolve } from 'node:path';
import { InputError, type Warn } from '../../core/input-error.ts';
import { given } from '../../core/lists.ts';
import { listed } from '../../core/wording.ts';
import { printable } from '../../reports/printable.ts';
import type { Obstacle } from '../class/submission.ts';
import type { PartialCourse } from '../course/course.ts';
import type { Mark } from '../gradebook/gradebook.ts';
import { realPaths } from '../programs/mounts.ts';
import { runProgram, type ProgramInput, type Run } from '../programs/program.ts';
import { isWithin, withScratch } from '../programs/scratch.ts';
import { Tree } from '../programs/tree.ts';
import type { Case } from '../suite/cases.ts';
import { judge } from '../suite/judge.ts';
import { OutputPatterns } from '../suite/symptoms.ts';
import { attemptPlans } from './attempt.ts';
import { Built, suggestInclude } from './build.ts';
import { readIncluded } from './included.ts';
import { listPlans, type Plans } from './plans.ts';
import { Toolchain } from './toolchain.ts';

export type OwnProgram = Pick<Built, 'run' | 'runProbe'>;

/** A suite, if there is one, and how to run a program on it. */
export interface OwnJob {
  readonly course: PartialCourse;
  readonly cases: readonly Case[];
  /** Where the program lies, if not in the working folder. */
  readonly folder?: string;
  readonly onWarning?: Warn | undefined;
}

export const formatObstacle = ({ reason, log }: Obstacle): string =>
  printable(`${given(reason, suggestInclude(reason)).join(' ')}\n${log}`).trimEnd();

/** A plain `--run` runs in the working folder, so it may name `../solution`. Options that write files need a copy. */
const runsInPlace = ({ course, cases }: OwnJob): boolean =>
  given(course.language, course.build, course.inputDir, course.memory?.toString(), ...course.include)
    .length === 0 && cases.every(({ input }) => input.workingFiles === undefined);

/** A teacher may keep the class in the solution's folder, and a student the reference in their own. */
export async function readProgramFolder(path: string, course: PartialCourse): Promise<Tree> {
  const { out, class: whole, submissions = [], reference } = course;
  const [folder] = realPaths([path]) as [string];
  const others = realPaths(given(whole, ...submissions, ...reference)).filter(
    (other) => !isWithin(folder, other),
  );
  const tree = await Tree.read(folder, out);
  return tree.filter((entry) => !others.some((other) => isWithin(join(folder, entry.path), other)));
}

async function withPlans<Result>(
  { course, cases, folder = '.', onWarning }: OwnJob,
  use: (found: Plans | Obstacle, toolchain: Toolchain, scratch: string) => Promise<Result>,
): Promise<Result> {
  const included = await readIncluded(course, cases, onWarning);
  const tree = await readProgramFolder(folder, course);
  const toolchain = await Toolchain.start(course, cases);
  try {
    const found = await listPlans(tree, included.tree, course, toolchain);
    return await withScratch((scratch) => use(found, toolchain, scratch));
  } finally {
    await toolchain.close();
  }
}

/** Hands over the one program of the working folder, or gives the reason for which it does not build. */
export function withOwnProgram<Result>(
  job: OwnJob,
  use: (program: OwnProgram) => Promise<Result>,
  onObstacle: (obstacle: Obstacle) => Result = (obstacle) => {
    throw new InputError(formatObstacle(obstacle));
  },
): Promise<Result> {
  const { course, cases } = job;
  if (runsInPlace(job)) {
    const program = { command: course.run!, folder: resolve(job.folder ?? '.'), timeout: course.timeout };
    const run = (input: ProgramInput): Promise<Run> => runProgram(program, input);
    return use({ run, runProbe: run });
  }
  return withPlans(job, async (found, toolchain, scratch) => {
    if ('reason' in found) return onObstacle(found);
    const paths = found.plans.map(({ path }) => printable(path));
    if (course.language && paths.length > 1)
      throw new InputError(
        `this folder holds several programs, which start in ${listed(paths, 'and')}; name one with --main, or run this in its folder`,
      );
    const plan = found.plans[0]!;
    const built = await Built.of(plan, plan.recipe!(toolchain.folder), scratch, { course, cases, toolchain });
    return 'reason' in built ? onObstacle(built) : use(built).finally(() => built.close());
  });
}

export interface OwnMarks {
  /** One for each case, unless there is an obstacle. */
  readonly marks: readonly Mark[];
  readonly obstacle?: Obstacle | undefined;
  /** Which of several programs was taken, and what was made of its files, as sentences. */
  readonly notes: readonly string[];
}

/** Gives each case the mark that it would get if the working folder were handed in. */
export function markOwnProgram(job: OwnJob): Promise<OwnMarks> {
  const { course, cases } = job;
  const patterns = new OutputPatterns(cases);
  const blocked = (obstacle: Obstacle): OwnMarks => ({ marks: [], obstacle, notes: [] });
  async function markEach(program: OwnProgram): Promise<OwnMarks> {
    const marks: Mark[] = [];
    for (const one of cases) marks.push(await judge(await program.run(one.input), one, course, patterns));
    return { marks, notes: [] };
  }
  if (!course.language) return withOwnProgram(job, markEach, blocked);

  return withPlans(job, async (found, toolchain, scratch) => {
    if ('reason' in found) return blocked(found);
    const context = { course, cases, patterns, toolchain, folder: '.', onCase: (): void => undefined };
    const { chosen, notes } = await attemptPlans(found.plans, scratch, context);
    await chosen.built?.close();
    return { marks: chosen.marks, obstacle: chosen.obstacle, notes: [...notes, ...chosen.notes] };
  });
}
