import { sumBy } from '../../core/lists.ts';
import type { Obstacle } from '../class/submission.ts';
import type { Course } from '../course/course.ts';
import type { Mark } from '../gradebook/gradebook.ts';
import { graderFault } from '../programs/machine.ts';
import type { Case } from '../suite/cases.ts';
import { judge } from '../suite/judge.ts';
import { Built } from './built.ts';
import { recordedIn, type Recorded } from './outputs.ts';
import type { Plan } from './plans.ts';
import type { Toolchain } from './toolchain.ts';

/** No change of rules makes an output so much longer than the right one, so there is no use in keeping it. */
const isBeyondDiagnosis = (output: Buffer, expected: Buffer): boolean =>
  output.length > 4 * expected.length + 4096;

export interface Surroundings {
  readonly course: Course;
  readonly cases: readonly Case[];
  readonly toolchain: Toolchain;
  /** Where the submission lies. */
  readonly folder: string;
  readonly onCase: () => void;
}

/** Grades a submission by one plan, a step at a time, so that a plan that cannot win need not be finished. */
export class Attempt {
  readonly marks: Mark[] = [];
  /** The wrong outputs, by case. */
  readonly wrong = new Map<string, string>();
  notes: readonly string[] = [];
  private subject: Built | Recorded | Obstacle | undefined;

  constructor(
    readonly plan: Plan,
    private readonly scratch: string,
    private readonly surroundings: Surroundings,
  ) {}

  get obstacle(): Obstacle | undefined {
    return this.subject && 'reason' in this.subject ? this.subject : undefined;
  }

  get built(): Built | undefined {
    return this.subject instanceof Built ? this.subject : undefined;
  }

  get isDone(): boolean {
    return this.obstacle !== undefined || this.marks.length === this.surroundings.cases.length;
  }

  /** The cases that it has failed so far, by a fault of its own. */
  get lost(): readonly Case[] {
    const { cases } = this.surroundings;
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
      this.marks.push(await this.mark(subject, this.surroundings.cases[this.marks.length]!));
    } catch (error) {
      this.marks.push({ verdict: 'grader-error', reason: graderFault(error) });
    }
    this.surroundings.onCase();
  }

  private prepare(): Promise<Built | Recorded | Obstacle> {
    const { toolchain, folder } = this.surroundings;
    const recipe = this.plan.recipe?.(toolchain.folder);
    this.notes = recipe?.notes ?? [];
    return recipe
      ? Built.of(this.plan, recipe, this.scratch, this.surroundings)
      : recordedIn(folder, this.plan, this.scratch);
  }

  private async mark(subject: Built | Recorded, one: Case): Promise<Mark> {
    const { course } = this.surroundings;
    const warm = await this.built?.runWarm(one.input);
    if (warm && (await judge(warm, one, course)).verdict === 'passed') return { verdict: 'passed' };

    const run = subject instanceof Built ? await subject.run(one.input) : subject(one);
    const mark = await judge(run, one, course);
    if (mark.mismatch && 'output' in run && !isBeyondDiagnosis(run.output, one.expected))
      this.wrong.set(one.name, run.output.toString());
    return mark;
  }
}
