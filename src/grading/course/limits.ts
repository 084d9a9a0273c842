import type { NumberRange } from '../../core/numbers.ts';

export const SECONDS: NumberRange = { kind: 'fraction', min: 0.01, max: 86_400 };
export const POINTS: NumberRange = { kind: 'fraction', min: 0, max: 1_000_000 };

export const DEFAULT_TIMEOUT = 10;
export const DEFAULT_BUILD_TIMEOUT = 120;

export const LANGUAGE_NAMES = ['java', 'python', 'c', 'cpp', 'node'] as const;
export type LanguageName = (typeof LANGUAGE_NAMES)[number];

export const FEEDBACK_LEVELS = ['full', 'verdicts'] as const;

/** `verdicts` tells students how each case ended, and nothing of what is in it. */
