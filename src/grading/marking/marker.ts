import * as z from 'zod';
import { digestBytes, digestData } from '../../core/digest.ts';
import type { Game } from '../../core/game.ts';
import type { Warn } from '../../core/input-error.ts';
import type { Journal } from '../../core/journal.ts';
import { listChanges } from '../../core/rule-table.ts';
import { VERSION } from '../../core/version.ts';
import { printable } from '../../reports/printable.ts';
import type { Obstacle, Submission } from '../class/submission.ts';
import { pickDecidingValues, type Course } from '../course/course.ts';
import { Diagnoses, DIAGNOSIS_FAILED } from '../diagnosis/diagnoses.ts';
import { countVerdict, hasGraderError, markedSchema, type Marked } from '../gradebook/gradebook.ts';
import { graderFault } from '../programs/machine.ts';
import { withScratch } from '../programs/scratch.ts';
import { Tree } from '../programs/tree.ts';
import { Examples } from '../references/examples.ts';
import type { Case } from '../suite/cases.ts';
import { OutputPatterns } from '../suite/symptoms.ts';
import { attemptPlans, type Attempt } from './attempt.ts';
import { isTimedOut, NOT_CHECKED, runChecks } from './checks.ts';
import type { Included } from './included.ts';
import { readNamedFiles } from './named-files.ts';
import { listPlans, type Plans } from './plans.ts';
import type { Toolchain } from './toolchain.ts';

export const journalEntrySchema = z.object({ path: z.string(), marked: markedSchema });

/** A submission's marks, and the path of the plan that gave them. */
export type JournalEntry = z.infer<typeof journalEntrySchema>;

/** What all the submissions of a run are marked with. */
interface Marking {
  readonly course: Course;
  readonly cases: readonly Case[];
  readonly patterns: OutputPatterns;
  readonly included: Tree;
  readonly toolchain: Toolchain;
  readonly journal: Journal<JournalEntry>;
  readonly diagnoses: Diagnoses;
  /** Undefined if the course has no reference. */
  readonly examples: Examples | undefined;
}

interface Result {
  readonly marked: Marked;
  readonly isReused: boolean;
  /** The student's sources in the copy that was graded. */
  readonly sources?: Tree;
  /** Writes a new result to the journal. */
  readonly save?: () => void;
}

export interface MarkListeners {
  readonly onCase: () => void;
  /** Called with the student's sources in the graded copy, while they are still on the disk. */
  readonly onSources: (sources: Tree | undefined) => Promise<void>;
}

/** The result of a submission that could not be run, in which every case gets one verdict. */
const blocked = (
  { cases, course }: Marking,
  verdict: 'build-failed' | 'grader-error',
  { reason, log }: Obstacle,
): Result => ({
  marked: {
    marks: cases.map(() => ({ verdict })),
    obstacle: { reason: printable(reason), log: printable(log).trimEnd() },
    found: [],
    findings: [],
    checks: course.checks.map(() => (verdict === 'grader-error' ? { verdict, log: '' } : NOT_CHECKED)),
  },
  isReused: false,
});

/** False for a result that the machine may have caused, such as a timeout, which a resumed run grades again. */
const isReusable = (marked: Marked): boolean =>
  !hasGraderError(marked) &&
  !marked.obstacle &&
  countVerdict(marked, 'timeout') === 0 &&
  !marked.checks.some(isTimedOut) &&
  !marked.found.includes(DIAGNOSIS_FAILED);

/** A game's own diagnosis tells more than an example can, so examples are made only of the failures that it leaves. */
async function explain(
  { built, marks, wrong }: Attempt,
  { diagnoses, examples }: Marking,
): Promise<Pick<Marked, 'marks' | 'findings'> & { readonly hasFailed: boolean }> {
  const diagnosed = await diagnoses.explain({ marks, wrong, run: built?.runProbe });
  if (!examples || !built) return diagnosed;
  const shrunk = await examples.find(built, marks, diagnosed.findings);
  return {
    ...diagnosed,
    findings: [...diagnosed.findings, ...(shrunk ?? [])],
    hasFailed: diagnosed.hasFailed || !shrunk,
  };
}

function markAfresh(
  folder: string,
  found: Plans,
  marking: Marking,
  onCase: () => void,
): Promise<JournalEntry> {
  return withScratch(async (scratch) => {
    const { chosen, notes } = await attemptPlans(found.plans, scratch, { ...marking, folder, onCase });
    const { plan, obstacle, built } = chosen;
    const sentences = [...found.notes, ...notes, ...chosen.notes];
    if (obstacle)
      return {
        path: plan.path,
        marked: { ...blocked(marking, 'build-failed', obstacle).marked, found: sentences },
      };
    const { hasFailed, ...explained } = await explain(chosen, marking).finally(() => built?.close());
    if (hasFailed) sentences.push(DIAGNOSIS_FAILED);
    const checks = built ? await runChecks(plan, marking) : [];
    return { path: plan.path, marked: { ...explained, found: sentences, checks } };
  });
}

function digestMarking(
  game: Game,
  { course, cases }: Pick<Marking, 'course' | 'cases'>,
  files: readonly string[],
): string {
  return digestData([
    VERSION,
    game.name,
    pickDecidingValues(course),
    listChanges(game.rules, game.rules.resolve(course.settings)),
    files,
    cases.map(({ name, input, expected }) => [
      name,
      digestBytes(expected),
      [...input.files].map(([path, content]) => [path, digestBytes(content)]),
    ]),
  ]);
}

export class Marker {
  private constructor(
    private readonly marking: Marking,
    /** A digest of all that decides the marks on any machine, other than the submission. */
    readonly digest: string,
    /** A digest of what decides the marks on this machine alone, such as its compiler. */
    private readonly machineDigest: string,
  ) {}

  static async start(
    game: Game,
    given: Pick<Marking, 'course' | 'cases' | 'toolchain' | 'journal'>,
    included: Included,
    onWarning?: Warn,
  ): Promise<Marker> {
    const { course, cases } = given;
    const { contents, stamps } = readNamedFiles(course);
    const context = { ...given, patterns: new OutputPatterns(cases), included: included.tree };
    const examples = await Examples.start(context, onWarning);
    const references = examples?.references ?? [];
    const diagnoses = new Diagnoses(game, cases, course, onWarning);
    return new Marker(
      { ...context, diagnoses, examples },
      digestMarking(game, given, [
        ...included.digests,
        ...contents,
        ...references.map(({ digest }) => digest),
      ]),
      digestData([stamps, references.map(({ machineDigest }) => machineDigest)]),
    );
  }

  /**
   * Marks a submission, unless the journal has it as it is now. Whatever goes wrong with it, the rest of the class goes
   * on. It throws only if the results cannot be saved.
   */
  async mark(submission: Submission, { onCase, onSources }: MarkListeners): Promise<Result> {
    let isSaving = false as boolean;
    try {
      return await withScratch(async (scratch) => {
        const opened = await submission.open(scratch);
        const { marked, isReused, sources, save } =
          'reason' in opened
            ? blocked(this.marking, 'build-failed', opened)
            : await this.markFolder(submission.name, opened.folder, onCase);
        isSaving = true;
        save?.();
        await onSources(sources);
        const found = [...('notes' in opened ? opened.notes : []), ...marked.found.map(printable)];
        return { marked: { ...marked, found }, isReused };
      });
    } catch (error) {
      if (isSaving) throw error;
      return blocked(this.marking, 'grader-error', { reason: graderFault(error), log: '' });
    }
  }

  close(): Promise<void> {
    this.marking.examples?.close();
    return this.marking.diagnoses.close();
  }

  private async markFolder(name: string, folder: string, onCase: () => void): Promise<Result> {
    const { course, cases, included, toolchain, journal } = this.marking;
    const tree = await Tree.read(folder, course.out);
    const found = await listPlans(tree, included, course, toolchain);
    if ('reason' in found) return blocked(this.marking, 'build-failed', found);

    // Points decide nothing but which of several copies is the best.
    const points = course.language && found.plans.length > 1 ? cases.map((one) => one.points) : [];
    const key = digestData([this.digest, this.machineDigest, await tree.digest(), points]);
    const earlier = course.fresh ? undefined : journal.recall(name, key);
    const entry = earlier ?? (await markAfresh(folder, found, this.marking, onCase));
    const { sources } = found.plans.find(({ path }) => path === entry.path)!;
    if (earlier) return { marked: entry.marked, isReused: true, sources };
    const save = (): void => journal.keep(name, key, isReusable(entry.marked) ? entry : undefined);
    return { marked: entry.marked, isReused: false, sources, save };
  }
}
