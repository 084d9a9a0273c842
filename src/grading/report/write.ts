import type { OutFolder } from '../../core/out-folder.ts';
import { markForExcel } from '../../reports/csv.ts';
import { formatJson } from '../../reports/json.ts';
import type { Gradebook, SubmissionRecord } from '../gradebook/gradebook.ts';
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

/** All that a student is handed, by file name. */
function buildFeedbackFiles(feedback: Feedback): Map<string, string> {
  return new Map([
    [STUDENT_FILES.text, formatFeedbackText(feedback)],
    [STUDENT_FILES.junit, formatFeedbackJUnit(feedback)],
    [STUDENT_FILES.gradescope, formatFeedbackGradescope(feedback)],
    ...feedback.examples,
  ]);
}

/** Drafts the feedback and the files of the whole class. `gap` tells which shards the gradebook lacks. */
export async function writeGrades(out: OutFolder, gradebook: Gradebook, gap?: string): Promise<void> {
  const buildFiles = (record: SubmissionRecord): Map<string, string> =>
    buildFeedbackFiles(buildFeedback(gradebook.rubric, record));
  for (const record of gradebook.records)
    for (const [name, text] of buildFiles(record))
      out.write(`${FEEDBACK_FOLDER}/${record.name}/${name}`, text);
  out.write(CLASS_FILES.results, formatJson(buildResults(gradebook)));
  out.write(CLASS_FILES.grades, markForExcel(formatGrades(gradebook)));
  for (const [name, content] of handBackFiles(gradebook, buildFiles)) out.write(name, content);
  // Loaded last: the larger this process is, the longer each program takes to start from it.
  const { formatReport } = await import('./page/report.tsx');
  out.write(CLASS_FILES.report, formatReport(gradebook, gap));
}
