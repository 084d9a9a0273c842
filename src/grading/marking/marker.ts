import { join } from 'node:path';
import { onPath } from '../../core/files.ts';
import type { Game } from '../../core/game.ts';
import { changesIn } from '../../core/rule-table.ts';
import { VERSION } from '../../core/version.ts';
import { JOURNAL_FOLDER } from '../report/layout.ts';
import { printable } from '../../reports/printable.ts';
import { withScratch } from '../programs/scratch.ts';
import { requireFolder, type Case } from '../suite/cases.ts';
import { Diagnoses, type Evidence } from '../diagnosis/diagnoses.ts';
import { hasGraderError, type Mark, type Marked } from '../gradebook/gradebook.ts';
import { digestOf, Journal } from './journal.ts';
import { criterionOf, judge } from '../suite/judge.ts';
import type { Course } from '../course/course.ts';
import { outputsIn, outputsOf, type OutputSource } from './outputs.ts';
import type { Submission } from '../class/submission.ts';
import { Tree } from '../programs/tree.ts';

/** What all the submissions of a run are marked with. */
interface Marking {
  readonly course: Course;
  readonly cases: readonly Case[];
  readonly include: Tree | undefined;
  readonly journal: Journal;
  readonly diagnoses: Diagnoses;
}

const graderFault = (error: unknown): string =>
  `The grader failed, through no fault of the submission: ${printable(String(error))}`;

/** No change of rules makes an output so much longer than the right one, so there is no use in keeping it. */
const isBeyondDiagnosis = (output: Buffer, expected: Buffer): boolean =>
  output.length > 4 * expected.length + 4096;

const allMarked = (
  cases: readonly Case[],
  verdict: 'build-failed' | 'grader-error',
  reason: string,
  log = '',
): Marked => ({
  marks: cases.map(() => ({ verdict })),
  obstacle: { reason, log: printable(log).trimEnd() },
  diagnosis: null,
  found: [],
  findings: [],
  checks: [],
});

async function markCases(
  source: OutputSource,
  marking: Marking,
  onCase: () => void,
  runProgram?: Evidence['run'],
): Promise<Marked> {
  const marks: Mark[] = [];
  const wrong = new Map<string, string>();
  for (const one of marking.cases) {
    try {
      const run = await source(one);
      const mark = await judge(run, one, marking.course);
      if (mark.mismatch && 'output' in run && !isBeyondDiagnosis(run.output, one.expected))
        wrong.set(one.name, run.output.toString());
      marks.push(mark);
    } catch (error) {
      marks.push({ verdict: 'grader-error', reason: graderFault(error) });
    }
    onCase();
  }
  return { ...(await marking.diagnoses.explain({ marks, wrong, run: runProgram })), found: [], checks: [] };
}

function markAfresh(folder: string, tree: Tree, marking: Marking, onCase: () => void): Promise<Marked> {
  const { course, cases, include } = marking;
  const { run } = course;
  if (run === undefined) return markCases(outputsIn(folder), marking, onCase);
  return withScratch(async (scratch) => {
    const source = await outputsOf(run, include ? [tree, include] : [tree], scratch, course);
    if ('reason' in source) return allMarked(cases, 'build-failed', source.reason, source.log);
    return markCases(({ input }) => source(input, course.timeout), marking, onCase, source);
  });
}

/** These files are the teacher's, so one that cannot be read is bad input and no fault of the grader's. */
async function readIncluded(folder: string, out: string): Promise<{ tree: Tree; digest: string }> {
  requireFolder(folder, '--include');
  try {
    const tree = await Tree.read(folder, out);
    return { tree, digest: await tree.digest() };
  } catch (error) {
    return onPath('read', folder, () => {
      throw error;
    });
  }
}

export class Marker {
  private constructor(
    private readonly marking: Marking,
    /** Of all that decides a submission's marks, other than the submission. */
    readonly digest: string,
  ) {}

  /** Refuses what would fail every submission alike, such as a missing compiler. */
  static async start(
    game: Game,
    course: Course,
    cases: readonly Case[],
    onWarning?: (message: string) => void,
  ): Promise<Marker> {
    const { run, build, timeout, buildTimeout, diagnose, settings, out } = course;
    const rules = changesIn(game.rules, game.rules.resolve(settings));
    const journal = new Journal(join(out, JOURNAL_FOLDER));
    const include = course.include[0] === undefined ? undefined : await readIncluded(course.include[0], out);
    const suite = cases.map(({ name, input, expected }) => [
      name,
      digestOf(expected),
      [...input.files].map(([path, content]) => [path, digestOf(content)]),
    ]);
    const options = [
      run,
      build,
      timeout,
      buildTimeout,
      diagnose,
      await criterionOf(course),
      rules,
      include?.digest,
    ];
    const diagnoses = new Diagnoses(game, cases, course, onWarning);
    const marking = { course, cases, include: include?.tree, journal, diagnoses };
    return new Marker(marking, digestOf(JSON.stringify([VERSION, options, suite])));
  }

  /** Marks a submission, unless the journal has it as it is now. Whatever goes wrong, the rest of the class goes on. */
  async mark(submission: Submission, onCase: () => void): Promise<{ marked: Marked; isReused: boolean }> {
    const { course, cases, journal } = this.marking;
    try {
      return await withScratch(async (scratch) => {
        const opened = await submission.open(scratch);
        if ('reason' in opened)
          return { marked: allMarked(cases, 'build-failed', opened.reason), isReused: false };
        const tree = await Tree.read(opened.folder, course.out);
        const key = digestOf(this.digest + (await tree.digest()));
        const earlier = course.fresh ? undefined : journal.recall(submission.name, key);
        if (earlier) return { marked: earlier, isReused: true };

        const marked = {
          ...(await markAfresh(opened.folder, tree, this.marking, onCase)),
          found: opened.notes,
        };
        if (!hasGraderError(marked)) journal.keep(submission.name, key, marked);
        return { marked, isReused: false };
      });
    } catch (error) {
      return { marked: allMarked(cases, 'grader-error', graderFault(error)), isReused: false };
    }
  }

  close(): Promise<void> {
    return this.marking.diagnoses.close();
  }
}
