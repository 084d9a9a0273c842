import { join } from 'node:path';
import { makeFolder, writeText } from '../../core/files.ts';
import type { Game } from '../../core/game.ts';
import { forExcel } from '../../reports/csv.ts';
import { formatJson } from '../../reports/json.ts';
import type { Rubric, Gradebook, SubmissionRecord } from '../gradebook/gradebook.ts';
import { HAND_BACK_FILES, handBackFiles } from '../gradebook/hand-back.ts';
import { resultsOf } from '../gradebook/score.ts';
import { feedbackFor } from './feedback.ts';
import { feedbackAsGradescope, feedbackAsJUnit, feedbackAsText } from './feedback-formats.ts';
import { formatGrades } from './grades.ts';
import { CLASS_FILES, FEEDBACK_FOLDER, STUDENT_FILES } from './layout.ts';

/** All that a student is handed, by file name. */
function feedbackFiles(rubric: Rubric, record: SubmissionRecord): Map<string, string> {
  const feedback = feedbackFor(rubric, record);
  return new Map([
    [STUDENT_FILES.text, feedbackAsText(feedback)],
    [STUDENT_FILES.junit, feedbackAsJUnit(feedback)],
    [STUDENT_FILES.gradescope, feedbackAsGradescope(feedback)],
  ]);
}

export function writeFeedback(out: string, rubric: Rubric, record: SubmissionRecord): void {
  const folder = join(out, FEEDBACK_FOLDER, record.name);
  makeFolder(folder);
  for (const [name, text] of feedbackFiles(rubric, record)) writeText(join(folder, name), text);
}

export async function writeClassFiles(game: Game, out: string, gradebook: Gradebook): Promise<void> {
  makeFolder(out);
  writeText(join(out, CLASS_FILES.results), formatJson(resultsOf(gradebook)));
  writeText(join(out, CLASS_FILES.grades), forExcel(formatGrades(gradebook)));
  const handedBack = handBackFiles(gradebook, (record) => feedbackFiles(gradebook.rubric, record));
  for (const name of Object.values(HAND_BACK_FILES)) {
    const content = handedBack.get(name);
    if (content !== undefined) writeText(join(out, name), content);
  }
  // Loaded last: the larger this process is, the longer each program takes to start from it.
  const { formatReport } = await import('./page/report.tsx');
  writeText(join(out, CLASS_FILES.report), formatReport(game.rules, gradebook));
}
