import type { CsvCell, CsvRow } from '../../core/csv.ts';
import type { Warn } from '../../core/input-error.ts';
import type { Item } from '../class/items.ts';
import type { Account } from '../class/submission.ts';
import type { PartialCourse } from '../course/course.ts';
import type { Identity } from '../gradebook/matching.ts';
import type { CsvSheet } from '../gradebook/sheet.ts';
import type { CourseSystemName } from './names.ts';

/** How one course system names the files that it hands out, and lays out the sheet that it takes back. */
export interface CourseSystem {
  readonly name: CourseSystemName;
  /** Whether these items, taken as a whole, are this system's download. Throws if they could as well be another's. */
  isDownload(items: readonly Item[]): boolean;
  /** The students of a download. Items that this system did not name are left out. */
  findStudents(items: readonly Item[]): Student[];
  /** Returns nothing if the sheet is not this system's. */
  readSheet(sheet: CsvSheet): StudentSheet | undefined;
  /** What a teacher misses by grading this system's download without its sheet. */
  readonly withoutSheet?: string;
}

/** A file or a folder, and its place in the submission: a name, or '' for the whole. */
export interface Part {
  readonly item: Item;
  readonly place: string;
}

/** The files of one submission. */
export interface Work {
  readonly parts: readonly Part[];
  /** Sentences for the teacher and the student. */
  readonly notes: readonly string[];
}

/** One student's, or one team's, share of the class. */
export interface Student extends Work {
  readonly name: string;
  /** What tells two students of the same name apart, or ''. */
  readonly id: string;
  readonly account?: Account | undefined;
  /** All that is theirs in the download, whether or not it is graded. */
  readonly items: readonly Item[];
  /** Undoes what the course system did to the files' names. It reads the files, so it waits until they are needed. */
  readonly restoreNames?: (course: PartialCourse) => Promise<Work>;
}

export const TYPED_TEXT_NOTE = 'Text that was typed into the course page is not graded.';

export interface StudentRow extends CsvRow, Identity {
  /** The student's folder in the zip of feedback, if the course system takes one. */
  readonly feedbackFolder?: string;
  /** A cell that shows a deadline of this student's own, such as an extension. */
  readonly ownDeadline?: CsvCell | undefined;
  /** True for a made-up student, of whom no submission is expected. */
  readonly isTestStudent?: boolean;
}

/** Where a roster takes the grades. */
export interface GradeColumn {
  readonly column: number;
  /** Only for a column that the sheet does not have yet. */
  readonly newHeading?: string;
  readonly decimalMark: '.' | ',';
  /** The cell with the grade that a full score is scaled to, if the sheet has one. */
  findMaximum(row: StudentRow): CsvCell | undefined;
}

/** A sheet with a row for each student: a roster, or a teacher's marks, times or extensions. */
export interface StudentSheet extends CsvSheet {
  readonly rows: readonly StudentRow[];
  /** `wanted` is the teacher's `--column`. */
  findGradeColumn(wanted: string | undefined, warn: Warn): GradeColumn;
  /** The column with the times of submission. */
  findTimeColumn(): number | undefined;
  /**
   * The rows that submissions own by number or as a team. An empty list means that a submission has no row. Those
   * that are not in the map are matched by name.
   */
  claimRows(submissions: readonly Identity[], warn: Warn): Map<Identity, readonly StudentRow[]>;
}
