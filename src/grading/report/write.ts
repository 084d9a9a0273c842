import { join } from 'node:path';
import { makeFolder, writeText } from '../../core/files.ts';
import type { Game } from '../../core/game.ts';
import { formatJson } from '../../reports/json.ts';
import type { Rubric, Gradebook, SubmissionRecord } from '../gradebook/gradebook.ts';
import { resultsOf } from '../gradebook/score.ts';
import { feedbackFor } from './feedback.ts';
import { feedbackAsGradescope, feedbackAsJUnit, feedbackAsText } from './feedback-formats.ts';
import { formatGrades } from './grades.ts';
import { CLASS_FILES, FEEDBACK_FOLDER, STUDENT_FILES } from './layout.ts';

export function writeFeedback(out: string, rubric: Rubric, record: SubmissionRecord): void {
  const folder = join(out, FEEDBACK_FOLDER, record.name);
  const feedback = feedbackFor(rubric, record);
  makeFolder(folder);
  writeText(join(folder, STUDENT_FILES.text), feedbackAsText(feedback));
  writeText(join(folder, STUDENT_FILES.junit), feedbackAsJUnit(feedback));
  writeText(join(folder, STUDENT_FILES.gradescope), feedbackAsGradescope(feedback));
}

export async function writeClassFiles(game: Game, out: string, gradebook: Gradebook): Promise<void> {
  makeFolder(out);
  writeText(join(out, CLASS_FILES.results), formatJson(resultsOf(gradebook)));
  writeText(join(out, CLASS_FILES.grades), formatGrades(gradebook));
  // Loaded last: the larger this process is, the longer each program takes to start from it.
  const { formatReport } = await import('./page/report.tsx');
  writeText(join(out, CLASS_FILES.report), formatReport(game.rules, gradebook));
}
