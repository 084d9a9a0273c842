import { strToU8, zipSync, type ZipOptions } from 'fflate';
import { withColumn } from '../../core/csv.ts';
import { given, groupBy } from '../../core/lists.ts';
import { tidy } from '../../core/numbers.ts';
import { hasGraderError, type Gradebook, type Roster, type SubmissionRecord } from './gradebook.ts';
import type { GradedSubmission } from './results.ts';
import { scoreSubmission } from './score.ts';

export const HAND_BACK_FILES = { gradebook: 'gradebook.csv', feedback: 'feedback.zip' } as const;

/** The files that a student reads, by name. */
type ListFiles = (record: SubmissionRecord) => ReadonlyMap<string, string>;

/** Course systems show two decimals, and may skip a grade above the maximum. */
function scaleGrade({ score, maxScore }: GradedSubmission, maximum: number | undefined): number {
  if (maximum === undefined) return score;
  return maxScore === 0 ? 0 : Math.min(maximum, Math.round(tidy((score / maxScore) * maximum * 100)) / 100);
}

function fillInRoster(
  { rubric, records }: Gradebook,
  { text, delimiter, decimalMark, column, students }: Roster,
): string {
  const results = new Map(records.map((record) => [record.name, scoreSubmission(rubric, record)]));
  const grades = new Map<number, string>();
  for (const { submission, row, maximum } of students) {
    const result = results.get(submission);
    if (row !== undefined && result?.isFinal)
      grades.set(row, String(scaleGrade(result, maximum)).replace('.', decimalMark));
  }
  return withColumn(text, delimiter, column, grades);
}

/**
 * A zip holds local times, so a local date gives the same bytes in every zone. `unzip` garbles the accents of one
 * that does not say it is from Unix.
 */
const zipOptions = (): ZipOptions => ({ mtime: new Date(2000, 0, 1, 12), os: 3, attrs: 0o100644 << 16 });

function zipFeedback({ records, roster }: Gradebook, listFiles: ListFiles): Uint8Array | undefined {
  const students = groupBy(roster?.students ?? [], ({ submission }) => submission);
  const entries = records.flatMap((record) => {
    const folders = given(...(students.get(record.name) ?? []).map(({ feedbackFolder }) => feedbackFolder));
    if (folders.length === 0 || hasGraderError(record)) return [];
    const files = [...listFiles(record)];
    return folders.flatMap((folder) =>
      files.map(([file, text]) => [`${folder}/${file}`, strToU8(text)] as const),
    );
  });
  return entries.length === 0 ? undefined : zipSync(Object.fromEntries(entries), zipOptions());
}

/** The files that go back into the course system, by name: those of `HAND_BACK_FILES` that this class has. */
export function handBackFiles(gradebook: Gradebook, listFiles: ListFiles): Map<string, string | Uint8Array> {
  const files = new Map<string, string | Uint8Array>();
  const zip = zipFeedback(gradebook, listFiles);
  if (gradebook.roster) files.set(HAND_BACK_FILES.gradebook, fillInRoster(gradebook, gradebook.roster));
  if (zip) files.set(HAND_BACK_FILES.feedback, zip);
  return files;
}
