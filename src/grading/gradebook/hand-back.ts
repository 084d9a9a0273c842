import type { Gradebook, SubmissionRecord } from './gradebook.ts';

export const HAND_BACK_FILES = { gradebook: 'gradebook.csv', feedback: 'feedback.zip' } as const;

/** The files that go back into the course system, by name: those of `HAND_BACK_FILES` that this class has. */
export const handBackFiles = (
  _gradebook: Gradebook,
  _feedbackFilesOf: (record: SubmissionRecord) => ReadonlyMap<string, string>,
): Map<string, string | Uint8Array> => new Map();
