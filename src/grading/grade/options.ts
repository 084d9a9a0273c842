import { availableParallelism } from 'node:os';
import * as z from 'zod';
import { validate } from '../../core/document.ts';
import { InputError } from '../../core/input-error.ts';
import type { RuleValues, Setting } from '../../core/rule-table.ts';
import { checkShard, type Shard } from '../../core/shards.ts';
import { COMPARISONS, type Comparison } from '../compare.ts';
import { DEFAULT_BUILD_TIMEOUT } from '../programs/build.ts';
import { DEFAULT_TIMEOUT } from '../programs/program.ts';
import { FEEDBACK_LEVELS, JOBS, SECONDS, type FeedbackLevel } from './limits.ts';

export interface GradeOptions {
  /** One folder a submission, which gives it its name. */
  readonly submissions: readonly string[];
  /** The folder of the inputs. */
  readonly inputs: string;
  /** The folder of their expected files. */
  readonly expected: string;
  /** The folder for the results. */
  readonly out: string;
  /** A shell command with `{input}` and `{output}`. Without one, each folder holds outputs already made. */
  readonly run?: string | undefined;
  /** A shell command, run once in each copy before its cases. */
  readonly build?: string | undefined;
  /** A folder that is laid over each copy. */
  readonly include?: string | undefined;
  /** A CSV file of `case,points` rows. A case that it leaves out is worth 1. */
  readonly weights?: string | undefined;
  /** Seconds a case. Default 10. */
  readonly timeout?: number | undefined;
  /** Seconds a build. Default 120. */
  readonly buildTimeout?: number | undefined;
  /** How many submissions are graded at once. Default: one a core. */
  readonly jobs?: number | undefined;
  /** Default `tokens`. */
  readonly compare?: Comparison | undefined;
  /** Default `full`. */
  readonly feedback?: FeedbackLevel | undefined;
  /** The course's changes to the rule table, by key. */
  readonly rules?: RuleValues | undefined;
  readonly shard?: Shard | undefined;
  /** Grades every submission again, even those that an earlier run finished. */
  readonly fresh?: boolean | undefined;
  /** Counts cases, over all submissions. */
  readonly onProgress?: ((done: number, total: number) => void) | undefined;
  readonly onWarning?: ((message: string) => void) | undefined;
}

export interface GradeRequest extends Omit<GradeOptions, 'rules'> {
  readonly settings: readonly Setting[];
  /** The arguments that give `sim` those settings, for the commands in the feedback. */
  readonly ruleArguments: readonly string[];
  /** Other files that the caller has read, so that none is overwritten. */
  readonly alsoRead?: readonly string[];
  readonly onGraded?: (name: string, resumed: boolean) => void;
}

const seconds = z.number().min(SECONDS.min).max(SECONDS.max);
const text = z.string().min(1);

const checkedSchema = z.object({
  submissions: z.array(text).min(1),
  inputs: text,
  expected: text,
  out: text,
  run: text.optional(),
  build: text.optional(),
  timeout: seconds.default(DEFAULT_TIMEOUT),
  buildTimeout: seconds.default(DEFAULT_BUILD_TIMEOUT),
  jobs: z.int().min(JOBS.min).max(JOBS.max).default(availableParallelism),
  compare: z.enum(COMPARISONS).default('tokens'),
  feedback: z.enum(FEEDBACK_LEVELS).default('full'),
});

/** A request that has been checked, with its defaults filled in. */
export type Plan = GradeRequest & z.infer<typeof checkedSchema>;

export function planOf(request: GradeRequest): Plan {
  if (request.shard) checkShard(request.shard);
  const idle = (['build', 'include'] as const).find((option) => request[option] !== undefined);
  if (request.run === undefined && idle)
    throw new InputError(`--${idle} needs --run; without that, each folder holds outputs already made`);
  return { ...request, ...validate(checkedSchema, request) };
}
