import type { Submission } from '../class/submission.ts';
import type { Course } from '../course/course.ts';

/** What would be graded of a submission, or why nothing would, as sentences. It builds and runs nothing. */
export const preview = (_submission: Submission, _course: Course): Promise<string[]> => Promise.resolve([]);
