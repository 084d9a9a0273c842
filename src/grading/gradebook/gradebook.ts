import * as z from 'zod';
import { findingSchema } from '../../core/diagnosis.ts';
import { FEEDBACK_LEVELS } from '../course/limits.ts';
import { VERDICTS } from './results.ts';
import { plain } from './words.ts';

// These are schemas because they come back from disk: from the journal, and from shards.

const mismatchSchema = z.object({
  /** The number of the line in the expected file, or in the output where that file has ended. */
  line: z.int(),
  expected: z.string().optional(),
  actual: z.string().optional(),
  diff: z.string(),
  /** Only for a case that `sim` plays: the part of the output that holds the line. */
  section: z.object({ name: z.string(), views: z.array(z.string()).readonly() }).optional(),
});

const markSchema = z.object({
  verdict: z.enum(VERDICTS),
  reason: z.string().optional(),
  log: z.string().optional(),
  /** What a checker wrote for the teacher alone. */
  judgeMessage: z.string().optional(),
  mismatch: mismatchSchema.optional(),
  /** Of a wrong JSON output: the element around the first difference, printed. A side that lacks it has none. */
  element: z.object({ expected: z.string().optional(), actual: z.string().optional() }).optional(),
  /** How the case failed, in a sentence that is the same for all similar failures of any submission. */
  symptom: z.string().optional(),
});

export const markedSchema = z.object({
  /** What was unpacked, built and run, as sentences for the teacher and the student. */
  found: z.array(z.string()).readonly(),
  /** One for each case of the rubric, in its order. */
  marks: z.array(markSchema),
  /** Why no case was run. */
  obstacle: z.object({ reason: z.string(), log: z.string() }).optional(),
  /** Findings with an example come first, sorted by how many failed cases each was seen in. */
  findings: z.array(findingSchema),
  /** One for each check of the rubric, in its order. `log` is the command's report. */
  checks: z.array(z.object({ verdict: z.enum(['passed', 'failed', 'grader-error']), log: z.string() })),
});

const recordSchema = markedSchema.extend({
  name: z.string().regex(/^(?!\.\.?$)[^/]+$/),
  /** One for each manual mark of the rubric, in its order. `points` is `null` until the mark is given. */
  manual: z.array(z.object({ points: z.number().nullable(), comment: z.string() })).optional(),
  /** `penalty` is in the rubric's `lateUnit`, and `null` while the time is not known. */
  late: z
    .object({ penalty: z.number().nullable(), note: z.string(), extension: z.string().optional() })
    .optional(),
});

const rubricSchema = z.object({
  cases: z.array(
    z.object({ name: z.string(), points: z.number(), input: z.string(), isHidden: z.boolean().optional() }),
  ),
  checks: z.array(z.object({ name: z.string(), points: z.number() })),
  manual: z.array(z.object({ name: z.string(), points: z.number() })).optional(),
  /** Points, or percent of the maximum or of the points earned. */
  lateUnit: z.enum(['points', 'maximum', 'earned']).optional(),
  /** A digest of the class's manual marks and penalties, so that shards which disagree on them are not merged. */
  sheetsDigest: z.string().optional(),
  feedback: z.enum(FEEDBACK_LEVELS),
  ruleArguments: z.array(z.string()).readonly(),
});

const rosterSchema = z.object({
  /** The teacher's sheet, with any byte-order mark, and with a column for the grades if it had none. */
  text: z.string(),
  delimiter: z.string(),
  decimalMark: z.enum(['.', ',']),
  column: z.int().min(0),
  /** The students of the whole class who have a submission. A team's submission has an entry for each member. */
  students: z.array(
    z.object({
      submission: z.string(),
      /** Where the grade goes, unless the cell must stay as it is. */
      row: z.int().optional(),
      maximum: z.number().optional(),
      /** The student's folder in the zip of feedback, if the course system takes one. */
      feedbackFolder: z.string().optional(),
    }),
  ),
  /** The names of the students whom no submission fits. */
  absent: z.array(z.string()).optional(),
});

export const gradebookSchema = z
  .object({ rubric: rubricSchema, records: z.array(recordSchema), roster: rosterSchema.optional() })
  .refine(({ rubric, records }) => records.every(({ marks }) => marks.length === rubric.cases.length));

/** Where a wrong output first differs. */
export type Mismatch = z.infer<typeof mismatchSchema>;
/** How one submission did on one case. */
export type Mark = z.infer<typeof markSchema>;
/** All that running a submission tells. */
export type Marked = z.infer<typeof markedSchema>;
export type SubmissionRecord = z.infer<typeof recordSchema>;
/** What the cases are worth, and what students are told of them. */
export type Rubric = z.infer<typeof rubricSchema>;
export type RubricCase = Rubric['cases'][number];
/** All that is needed to fill in the teacher's sheet of students. */
export type Roster = z.infer<typeof rosterSchema>;
/** All that the reports are written from. */
export type Gradebook = z.infer<typeof gradebookSchema>;

/** Whether students are told more of a case than its verdict and its points. */
export const isOpenToStudents = ({ feedback }: Rubric, { isHidden }: RubricCase): boolean =>
  feedback === 'full' && !isHidden;

export const countVerdict = ({ marks }: Marked, verdict: Mark['verdict']): number =>
  marks.filter((mark) => mark.verdict === verdict).length;

export const hasGraderError = ({ marks, checks }: Marked): boolean =>
  [...marks, ...checks].some(({ verdict }) => verdict === 'grader-error');

/** A score is not final after a `grader-error`, or while a manual mark or the time of submission is missing. */
export const isFinal = (record: SubmissionRecord): boolean =>
  !hasGraderError(record) &&
  record.late?.penalty !== null &&
  !record.manual?.some(({ points }) => points === null);

/** Tells why a score is not final, in clauses. */
export const listOpenReasons = ({ manual = [] }: Rubric, record: SubmissionRecord): string[] => [
  ...(hasGraderError(record) ? ['the grader failed'] : []),
  ...manual.flatMap(({ name }, at) =>
    record.manual?.[at]?.points === null ? `the mark “${name}” is blank` : [],
  ),
  ...(record.late?.penalty === null ? ['it is not known whether it was late, or how late'] : []),
];

const byCodeUnit = (a: string, b: string): number => Number(a > b) - Number(a < b);

/** Orders names, with accents and capitals only breaking ties. A collator could differ between the shards' machines. */
export const byName = (a: { name: string }, b: { name: string }): number =>
  byCodeUnit(plain(a.name), plain(b.name)) || byCodeUnit(a.name, b.name);
