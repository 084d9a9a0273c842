import type { NumberRange } from '../../core/numbers.ts';

export const SECONDS: NumberRange = { kind: 'fraction', min: 0.01, max: 86_400 };
export const JOBS: NumberRange = { kind: 'whole', min: 1, max: 256 };
export const POINTS: NumberRange = { kind: 'fraction', min: 0, max: 1_000_000 };

export const FEEDBACK_LEVELS = ['full', 'verdicts'] as const;

/** `verdicts` tells students how each case ended, and nothing of what is in it. */
export type FeedbackLevel = (typeof FEEDBACK_LEVELS)[number];
