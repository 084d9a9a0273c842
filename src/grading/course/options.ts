import type { RuleValues } from '../../core/rule-table.ts';
import type { Shard } from '../../core/shards.ts';
import type { Comparison } from '../suite/compare.ts';
import type { FeedbackLevel } from './limits.ts';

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
