import { printable } from '../../reports/printable.ts';
import { withScratch } from '../programs/scratch.ts';
import type { Case } from '../suite/cases.ts';
import type { Diagnoses } from '../diagnosis/diagnoses.ts';
import { hasGraderError, type Mark, type SubmissionRecord } from '../gradebook/gradebook.ts';
import { digestOf, type Journal } from './journal.ts';
import { judge } from '../suite/judge.ts';
import type { Course } from '../course/course.ts';
import { outputsIn, outputsOf, type OutputSource } from './outputs.ts';
import type { Submission } from '../class/submissions.ts';
import { Tree } from '../programs/tree.ts';

/** What all the submissions of a run are marked with. */
export interface Marking {
  readonly course: Course;
  readonly cases: readonly Case[];
  readonly include: Tree | undefined;
  /** Of all that decides a submission's marks, other than the submission. */
  readonly digest: string;
  readonly journal: Journal;
  readonly diagnoses: Diagnoses;
}

type Marks = Omit<SubmissionRecord, 'name'>;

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
): Marks => ({
  marks: cases.map(() => ({ verdict })),
  obstacle: { reason, log: printable(log).trimEnd() },
  diagnosis: null,
});

async function markCases(source: OutputSource, marking: Marking, onCase: () => void): Promise<Marks> {
  const marks: Mark[] = [];
  const wrong = new Map<string, string>();
  for (const one of marking.cases) {
    try {
      const run = await source(one);
      const mark = judge(run, one.expected, marking.course.compare);
      if (mark.mismatch && 'output' in run && !isBeyondDiagnosis(run.output, one.expected))
        wrong.set(one.name, run.output.toString());
      marks.push(mark);
    } catch (error) {
      marks.push({ verdict: 'grader-error', reason: graderFault(error) });
    }
    onCase();
  }
  return marking.diagnoses.explain(marks, wrong);
}

function markAfresh(folder: string, tree: Tree, marking: Marking, onCase: () => void): Promise<Marks> {
  const { course, cases, include } = marking;
  const { run } = course;
  if (run === undefined) return markCases(outputsIn(folder), marking, onCase);
  return withScratch(async (scratch) => {
    const source = await outputsOf(run, include ? [tree, include] : [tree], scratch, course);
    if ('reason' in source) return allMarked(cases, 'build-failed', source.reason, source.log);
    return markCases(source, marking, onCase);
  });
}

/** Marks a submission, unless the journal has it as it is now. Whatever goes wrong, the rest of the class goes on. */
export async function markSubmission(
  { name, folder }: Submission,
  marking: Marking,
  onCase: () => void,
): Promise<{ record: SubmissionRecord; resumed: boolean }> {
  const { course, cases, digest, journal } = marking;
  try {
    const tree = await Tree.read(folder, course.out);
    const key = digestOf(digest + (await tree.digest()));
    const earlier = course.fresh ? undefined : journal.recall(name, key);
    if (earlier) return { record: earlier, resumed: true };

    const record = { name, ...(await markAfresh(folder, tree, marking, onCase)) };
    if (!hasGraderError(record)) journal.keep(record, key);
    return { record, resumed: false };
  } catch (error) {
    return { record: { name, ...allMarked(cases, 'grader-error', graderFault(error)) }, resumed: false };
  }
}
