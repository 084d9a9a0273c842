import { existsSync, mkdirSync, realpathSync, statSync } from 'node:fs';
import { join, relative } from 'node:path';
import { InputError } from '../../core/input-error.ts';
import { given, sumBy } from '../../core/lists.ts';
import type { Obstacle } from '../class/submission.ts';
import type { PartialCourse } from '../course/course.ts';
import type { Mark } from '../gradebook/gradebook.ts';
import { graderFault } from '../programs/machine.ts';
import { readOutputFile, type OutputOrFault } from '../programs/output-file.ts';
import type { Run } from '../programs/program.ts';
import { splitShellWords } from '../programs/shell.ts';
import type { Case } from '../suite/cases.ts';
import { pairedFile } from '../suite/inputs.ts';
import { judge } from '../suite/judge.ts';
import type { OutputPatterns } from '../suite/symptoms.ts';
import { Built } from './build.ts';
import type { Plan } from './plans.ts';
import type { Toolchain } from './toolchain.ts';

/** Outputs already made, by case. */
export type Recorded = (one: Case) => Run;

function readRecordedOutput(folder: string, { name, source, input, expectedPath }: Case): OutputOrFault {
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
async function openRecordedOutputs(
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
  return (one) => ({ ...readRecordedOutput(folder, one), log: '' });
}

/** No mistake in a rule makes an output this much too long, so diagnosis has no use for it. */
const isBeyondDiagnosis = (output: Buffer, expected: Buffer): boolean =>
  output.length > 4 * expected.length + 4096;

export interface AttemptContext {
  readonly course: PartialCourse;
  readonly cases: readonly Case[];
  readonly patterns: OutputPatterns;
  readonly toolchain: Toolchain;
  /** Where the submission lies. */
  readonly folder: string;
  readonly onCase: () => void;
}

/** Grades a submission by one plan, a step at a time, so that a plan that cannot win need not be finished. */
export class Attempt {
  readonly marks: Mark[] = [];
  /** The wrong outputs, by case. */
  readonly wrong = new Map<string, Buffer>();
  notes: readonly string[] = [];
  private subject: Built | Recorded | Obstacle | undefined;

  constructor(
    readonly plan: Plan,
    private readonly scratch: string,
    private readonly context: AttemptContext,
  ) {}

  get obstacle(): Obstacle | undefined {
    return this.subject && 'reason' in this.subject ? this.subject : undefined;
  }

  get built(): Built | undefined {
    return this.subject instanceof Built ? this.subject : undefined;
  }

  get isDone(): boolean {
    return this.obstacle !== undefined || this.marks.length === this.context.cases.length;
  }

  /** The cases that the program has failed so far, other than by a fault of the grader. */
  get lost(): readonly Case[] {
    const { cases } = this.context;
    if (this.obstacle) return cases;
    return cases.filter((_, at) => !['passed', 'grader-error', undefined].includes(this.marks[at]?.verdict));
  }

  get lostPoints(): number {
    return sumBy(this.lost, ({ points }) => points);
  }

  /** Builds the program, or else marks its next case. */
  async advance(): Promise<void> {
    const { subject } = this;
    if (!subject) this.subject = await this.prepare();
    if (!subject || 'reason' in subject) return;
    try {
      this.marks.push(await this.mark(subject, this.context.cases[this.marks.length]!));
    } catch (error) {
      this.marks.push({ verdict: 'grader-error', reason: graderFault(error) });
    }
    this.context.onCase();
  }

  private prepare(): Promise<Built | Recorded | Obstacle> {
    const { toolchain, folder } = this.context;
    const recipe = this.plan.recipe?.(toolchain.folder);
    this.notes = recipe?.notes ?? [];
    return recipe
      ? Built.of(this.plan, recipe, this.scratch, this.context)
      : openRecordedOutputs(folder, this.plan, this.scratch);
  }

  private async mark(subject: Built | Recorded, one: Case): Promise<Mark> {
    const { course, patterns } = this.context;
    const warm = await this.built?.runWarm(one.input);
    if (warm && (await judge(warm, one, course, patterns)).verdict === 'passed') return { verdict: 'passed' };

    const run = subject instanceof Built ? await subject.run(one.input) : subject(one);
    const mark = await judge(run, one, course, patterns);
    // A library that is loaded once may carry state from case to case.
    if (warm && mark.verdict === 'passed') await this.built?.stopWarmRuns();
    if (mark.mismatch && 'output' in run && !isBeyondDiagnosis(run.output, one.expected))
      this.wrong.set(one.name, run.output);
    return mark;
  }
}

/** The finished attempt that counts, and sentences that say why. */
export interface Choice {
  readonly chosen: Attempt;
  readonly notes: readonly string[];
}

const hasRun = ({ marks }: Attempt): boolean =>
  marks.some(({ verdict }) => verdict !== 'crashed' && verdict !== 'no-output');

/** Among copies that earn the same, the one that gets furthest has the most useful feedback. */
const rateProgress = (attempt: Attempt): number => Number(!attempt.obstacle) + Number(hasRun(attempt));

/** Finds the copy with the most points. Each step goes to the copy that has lost least, so the first to finish wins. */
export async function chooseBestCopy(attempts: readonly Attempt[]): Promise<Choice> {
  for (;;) {
    const chosen = attempts.toSorted(
      (a, b) =>
        a.lostPoints - b.lostPoints || a.lost.length - b.lost.length || rateProgress(b) - rateProgress(a),
    )[0]!;
    if (chosen.isDone) return { chosen, notes: attempts.length > 1 ? describeChoice(chosen, attempts) : [] };
    await chosen.advance();
  }
}

const describeChoice = (chosen: Attempt, attempts: readonly Attempt[]): string[] => [
  `The one in ${chosen.plan.path} was graded, since no other earns more points.`,
  ...attempts
    .filter((other) => other !== chosen && other.obstacle)
    .map(({ plan, obstacle }) => {
      const [error = obstacle!.reason] = /.*(error|undefined).*/.exec(obstacle!.log) ?? [];
      return `The one in ${plan.path} does not build: ${error}`;
    }),
];

/** If the commands work in no folder, picks the one that they were likely meant for, whose errors help most. */
export function pickLikeliest<One extends Pick<Attempt, 'plan' | 'obstacle'>>(
  attempts: readonly One[],
  { build, run }: PartialCourse,
): One {
  if (run === undefined) return attempts[0]!;
  const words = new Set(
    given(build, run)
      .flatMap(splitShellWords)
      .map((word) => word.replace(/^\.\//, '')),
  );
  const fit = ({ obstacle, plan }: One): number =>
    2 * Number(!obstacle) +
    Number(plan.own.entries.some(({ path }) => words.has(path) || /^makefile$/i.test(path)));
  return attempts.toSorted((a, b) => fit(a) - fit(b)).at(-1)!;
}

/** Chooses the outermost folder in which the teacher's commands give an output. */
async function chooseFolder(attempts: readonly Attempt[], course: PartialCourse): Promise<Choice> {
  for (const attempt of attempts) {
    while (!attempt.isDone) await attempt.advance();
    if (hasRun(attempt)) break;
  }
  const chosen = attempts.find(hasRun) ?? pickLikeliest(attempts, course);
  const { path } = chosen.plan;
  return { chosen, notes: path === '' ? [] : [`All of the work lies in ${path}, so it was graded there.`] };
}

/** Takes a submission's plans through the cases. The caller must close the chosen one's build, which lies in `scratch`. */
export async function attemptPlans(
  plans: readonly Plan[],
  scratch: string,
  context: AttemptContext,
): Promise<Choice> {
  const { course } = context;
  const attempts = plans.map((plan, at) => new Attempt(plan, join(scratch, String(at)), context));
  let choice: Choice | undefined;
  try {
    choice = await (course.language ? chooseBestCopy(attempts) : chooseFolder(attempts, course));
    return choice;
  } finally {
    for (const attempt of attempts) if (attempt !== choice?.chosen) await attempt.built?.close();
  }
}
