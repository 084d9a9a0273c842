import type { RuleValues } from '../../core/rule-table.ts';
import type { Shard } from '../../core/shards.ts';
import type { CourseSystemName } from '../course-systems/names.ts';
import type { Comparison } from '../suite/compare.ts';
import type { LatePenalty, ManualMarks } from './extras.ts';
import type { FeedbackLevel, LanguageName } from './limits.ts';

/** A command with points, such as a style checker. Exit 0 earns them. */
export interface Check {
  readonly name: string;
  readonly command: string;
  readonly points: number;
}

export interface GradeOptions {
  /** A course system's zip, or a folder with an entry for each student. */
  readonly class?: string | undefined;
  /** What named the entries of `class`, where their names leave a doubt. */
  readonly courseSystem?: CourseSystemName | undefined;
  /** One folder a submission, which gives it its name, in place of `class`. */
  readonly submissions?: readonly string[] | undefined;
  /** The folder of the inputs. */
  readonly inputs: string;
  /** The folder of their expected files. */
  readonly expected: string;
  /** The folder for the results. */
  readonly out: string;
  /** Finds, builds and runs each program, in place of `build` and `run`. */
  readonly language?: LanguageName | undefined;
  /** The main class or file, where a submission has several. */
  readonly main?: string | undefined;
  /** The program's arguments under `language`. Default `{input} {output}`. */
  readonly args?: string | undefined;
  /** A shell command with `{input}` and `{output}`. Without it or `language`, each folder holds outputs already made. */
  readonly run?: string | undefined;
  /** A shell command, run once in each copy before its cases. */
  readonly build?: string | undefined;
  /** Files and folders that are laid over each copy. */
  readonly include?: string | readonly string[] | undefined;
  /** The names of the inputs, as `input_*`. */
  readonly inputNames?: string | undefined;
  /** The names of their expected files, as `ref_*`. */
  readonly expectedNames?: string | undefined;
  /** A CSV file of `case,points` rows. A case that it leaves out is worth 1. */
  readonly weights?: string | undefined;
  readonly checks?: readonly Check[] | undefined;
  readonly manual?: ManualMarks | undefined;
  readonly late?: LatePenalty | undefined;
  /** The course system's sheet of students, which is filled in as `gradebook.csv`. */
  readonly roster?: string | undefined;
  /** The column of the roster that takes the grades. */
  readonly column?: string | undefined;
  /** Seconds a case. Default 10. */
  readonly timeout?: number | undefined;
  /** Seconds a build or a check. Default 120. */
  readonly buildTimeout?: number | undefined;
  /** What a program may use, in MiB. */
  readonly memory?: number | undefined;
  /** Builds and runs under bubblewrap. Default true. */
  readonly sandbox?: boolean | undefined;
  /** How many submissions are graded at once. Default: one a core. */
  readonly jobs?: number | undefined;
  /** Default `tokens`. */
  readonly compare?: Comparison | undefined;
  /** How far a number may be from the expected one. */
  readonly tolerance?: number | undefined;
  /** A shell command that judges an output, with `{input}`, `{expected}` and `{output}`. */
  readonly checker?: string | undefined;
  /** Finds the mistakes of each submission that fails a case. Default true. */
  readonly diagnose?: boolean | undefined;
  /** Keeps the graded sources under `sources/`. */
  readonly keepSources?: boolean | undefined;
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
