import { availableParallelism } from 'node:os';
import * as z from 'zod';
import { Fields } from '../../core/fields.ts';
import { InputError } from '../../core/input-error.ts';
import type { Setting } from '../../core/rule-table.ts';
import { checkShard } from '../../core/shards.ts';
import { COMPARISONS } from '../suite/compare.ts';
import { DEFAULT_BUILD_TIMEOUT } from '../programs/build.ts';
import { DEFAULT_TIMEOUT } from '../programs/program.ts';
import { FEEDBACK_LEVELS, JOBS, SECONDS } from './limits.ts';

const seconds = z.number().min(SECONDS.min).max(SECONDS.max);
const text = z.string().min(1);

export const COURSE_FIELDS = {
  submissions: z.array(text).min(1),
  inputs: text,
  expected: text,
  out: text,
  run: text.optional(),
  build: text.optional(),
  include: text.optional(),
  weights: text.optional(),
  timeout: seconds.default(DEFAULT_TIMEOUT),
  buildTimeout: seconds.default(DEFAULT_BUILD_TIMEOUT),
  jobs: z.int().min(JOBS.min).max(JOBS.max).default(availableParallelism),
  compare: z.enum(COMPARISONS).default('tokens'),
  feedback: z.enum(FEEDBACK_LEVELS).default('full'),
  shard: z.object({ index: z.number(), count: z.number() }).optional(),
  fresh: z.boolean().optional(),
};

/** The rules that the expected files were made with. */
export interface CourseRules {
  readonly settings: readonly Setting[];
  /** The arguments that give `sim` those settings, for the commands in the feedback. */
  readonly ruleArguments: readonly string[];
  /** The files that they were read from, so that none is overwritten. */
  readonly alsoRead: readonly string[];
}

/** How a teacher wants a class graded, checked and with its defaults filled in. */
export type Course = Readonly<z.output<z.ZodObject<typeof COURSE_FIELDS>>> & CourseRules;

export function courseOf(options: object, rules: CourseRules): Course {
  const course = { ...new Fields(options).read(z.object(COURSE_FIELDS)), ...rules };
  if (course.shard) checkShard(course.shard);
  const idle = (['build', 'include'] as const).find((option) => course[option] !== undefined);
  if (course.run === undefined && idle)
    throw new InputError(`--${idle} needs --run; without that, each folder holds outputs already made`);
  return course;
}
