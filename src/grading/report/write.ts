import type { OutFolder } from '../../core/out-folder.ts';
import { markForExcel } from '../../reports/csv.ts';
import { formatJson } from '../../reports/json.ts';
import type { Gradebook } from '../gradebook/gradebook.ts';
import { handBackFiles } from '../gradebook/hand-back.ts';
import { buildResults } from '../gradebook/score.ts';
import {
  formatFeedbackGradescope,
  formatFeedbackJUnit,
  formatFeedbackText,
  buildFeedback,
  type Feedback,
} from './feedback.ts';
import { formatGrades } from './grades.ts';
import { CLASS_FILES, FEEDBACK_FOLDER, STUDENT_FILES } from './layout.ts';

/** The files that a student reads, by name. */
const buildReadableFiles = (feedback: Feedback): Map<string, string> =>
  new Map([[STUDENT_FILES.text, formatFeedbackText(feedback)], ...feedback.examples]);

/** All that a student is handed, by file name. */
const buildFeedbackFiles = (feedback: Feedback): Map<string, string> =>
  new Map([
    ...buildReadableFiles(feedback),
    [STUDENT_FILES.junit, formatFeedbackJUnit(feedback)],
    [STUDENT_FILES.gradescope, formatFeedbackGradescope(feedback)],
  ]);

/** Drafts the feedback and the files of the whole class. `gap` tells which shards the gradebook lacks. */
export async function writeGrades(out: OutFolder, gradebook: Gradebook, gap?: string): Promise<void> {
  const { rubric, records } = gradebook;
  for (const record of records)
    for (const [name, text] of buildFeedbackFiles(buildFeedback(rubric, record)))
      out.write(`${FEEDBACK_FOLDER}/${record.name}/${name}`, text);
  out.write(CLASS_FILES.results, formatJson(buildResults(gradebook)));
  out.write(CLASS_FILES.grades, markForExcel(formatGrades(gradebook)));
  const handBack = handBackFiles(gradebook, (record) => buildReadableFiles(buildFeedback(rubric, record)));
  for (const [name, content] of handBack) out.write(name, content);
  // Loaded last: the larger this process is, the longer each program takes to start from it.
  const { formatReport } = await import('./page/report.tsx');
  out.write(CLASS_FILES.report, formatReport(gradebook, gap));
}
