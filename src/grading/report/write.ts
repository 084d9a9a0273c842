import { existsSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { digestOf } from '../../core/digest.ts';
import { makeFolder, onPath, readBytes, readText, writeText } from '../../core/files.ts';
import type { Game } from '../../core/game.ts';
import { forExcel } from '../../reports/csv.ts';
import { formatJson } from '../../reports/json.ts';
import type { Rubric, Gradebook, SubmissionRecord } from '../gradebook/gradebook.ts';
import { HAND_BACK_FILES, handBackFiles } from '../gradebook/hand-back.ts';
import { resultsOf } from '../gradebook/score.ts';
import { removeExamples } from './examples.ts';
import { feedbackFor, type Feedback } from './feedback.ts';
import { feedbackAsGradescope, feedbackAsJUnit, feedbackAsText } from './feedback-formats.ts';
import { formatGrades } from './grades.ts';
import { CLASS_FILES, FEEDBACK_FOLDER, JOURNAL_FOLDER, STUDENT_FILES } from './layout.ts';

/** All that a student is handed, by file name. */
function feedbackFiles(feedback: Feedback): Map<string, string> {
  return new Map([
    [STUDENT_FILES.text, feedbackAsText(feedback)],
    [STUDENT_FILES.junit, feedbackAsJUnit(feedback)],
    [STUDENT_FILES.gradescope, feedbackAsGradescope(feedback)],
    ...feedback.examples,
  ]);
}

export function writeFeedback(out: string, rubric: Rubric, record: SubmissionRecord): void {
  const folder = join(out, FEEDBACK_FOLDER, record.name);
  const feedback = feedbackFor(rubric, record);
  makeFolder(folder);
  for (const [name, text] of feedbackFiles(feedback)) writeText(join(folder, name), text);
  removeExamples(folder, feedback.examples.size);
}

/** An earlier run's file would be imported with its old grades, but one of that name may also be the teacher's own. */
function writeHandBack(out: string, gradebook: Gradebook): void {
  const files = handBackFiles(gradebook, (record) => feedbackFiles(feedbackFor(gradebook.rubric, record)));
  for (const name of Object.values(HAND_BACK_FILES)) {
    const [path, receipt] = [join(out, name), join(out, JOURNAL_FOLDER, `${name}.digest`)];
    const content = files.get(name);
    if (content !== undefined) {
      makeFolder(dirname(receipt));
      writeText(path, content);
      writeText(receipt, digestOf(content));
    } else if ([path, receipt].every(existsSync) && digestOf(readBytes(path)) === readText(receipt).text) {
      onPath('write', path, () => rmSync(path));
    }
  }
}

/** `gap` tells which shards the gradebook lacks. */
export async function writeClassFiles(
  game: Game,
  out: string,
  gradebook: Gradebook,
  gap?: string,
): Promise<void> {
  writeText(join(out, CLASS_FILES.results), formatJson(resultsOf(gradebook)));
  writeText(join(out, CLASS_FILES.grades), forExcel(formatGrades(gradebook)));
  writeHandBack(out, gradebook);
  // Loaded last: the larger this process is, the longer each program takes to start from it.
  const { formatReport } = await import('./page/report.tsx');
  writeText(join(out, CLASS_FILES.report), formatReport(game.rules, gradebook, gap));
}
