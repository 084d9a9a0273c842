import { availableParallelism } from 'node:os';
import * as z from 'zod';
import { dataOnly, flagOrData, textSchema } from '../../core/option-schemas.ts';
import {
  countUpTo,
  LIST,
  numberWithin,
  oneOf,
  parsedWith,
  PATH,
  SWITCH,
  TEXT,
  TEXT_OR_EMPTY,
  type Option,
} from '../../core/options.ts';
import { readShard } from '../../core/shards.ts';
import { COURSE_SYSTEM_NAMES } from '../course-systems/names.ts';
import { COMPARISONS } from '../suite/compare.ts';
import { checksSchema, buildLateSchema, buildManualSchema, type Check } from './extras.ts';
import {
  DEFAULT_BUILD_TIMEOUT,
  DEFAULT_TIMEOUT,
  FEEDBACK_LEVELS,
  LANGUAGE_NAMES,
  SECONDS,
} from './limits.ts';

export interface CourseOption<Name = string> extends Option {
  /**
   * Whether another value can change how a submission does on the cases and checks, so that a resumed run must grade
   * it again. A function picks the part of the value that can. It is false for an option that only names files or
   * a game, since what it names is digested in its place.
   */
  readonly decidesMarks: boolean | ((value: never) => unknown);
  /** The option has no effect, and is refused, without one of these. */
  readonly needs?: readonly Name[];
  /** The option is refused together with any of these. */
  readonly excludes?: readonly Name[];
}

const A_PROGRAM = ['run', 'language'] as const;

/** The options that the flags of `sim grade`, its course file and the library's `grade` all take. */
export const COURSE_OPTIONS = {
  submissions: {
    type: flagOrData(LIST, (path): z.ZodType<readonly string[]> => z.array(path).min(1)),
    help: 'One folder a submission, in place of --class',
    positional: true,
    decidesMarks: false,
  },
  class: {
    type: PATH,
    help: "The class: a course system's zip, or a folder with an entry for each student",
    excludes: ['submissions'],
    decidesMarks: false,
  },
  courseSystem: {
    type: oneOf(COURSE_SYSTEM_NAMES),
    help: 'What named the entries of --class, where their names leave a doubt',
    needs: ['class'],
    decidesMarks: false,
  },
  game: {
    type: TEXT,
    help: "The game of the suite, or the path of its module (default: the inputs' own)",
    decidesMarks: false,
  },
  inputs: { type: PATH, help: 'The folder of the inputs', required: 'flagOrField', decidesMarks: false },
  expected: {
    type: PATH,
    help: 'The folder of their expected files',
    required: 'flagOrField',
    decidesMarks: false,
  },
  out: {
    type: PATH,
    help: 'The folder for the results; a second run there resumes',
    required: 'flagOrField',
    decidesMarks: false,
  },

  language: {
    type: oneOf(LANGUAGE_NAMES),
    help: 'Find, build and run the program in this language',
    excludes: ['run', 'build'],
    decidesMarks: true,
  },
  main: {
    type: TEXT,
    help: 'The class or file to start in, or a static method that takes strings, as app.Game.play',
    needs: ['language'],
    decidesMarks: true,
  },
  args: {
    type: TEXT_OR_EMPTY,
    help: "The program's arguments under --language (default: '{input} {output}')",
    needs: ['language'],
    decidesMarks: true,
  },
  inputDir: {
    type: TEXT,
    help: "A folder of the program's own in which it finds the input, whose file name is {name}",
    needs: A_PROGRAM,
    decidesMarks: true,
  },
  build: {
    type: TEXT,
    help: 'A shell command to run once in each copy, before its cases',
    needs: ['run'],
    decidesMarks: true,
  },
  run: {
    type: TEXT,
    help: 'The shell command for a case, with {input} and {output} or else stdin and stdout',
    decidesMarks: true,
  },
  include: {
    type: flagOrData(LIST, (path): z.ZodType<string | readonly string[]> => z.union([path, z.array(path)])),
    help: "A file or folder to lay over each copy, such as the course's library",
    needs: A_PROGRAM,
    decidesMarks: false,
  },

  inputNames: { type: TEXT, help: "The names of the inputs, as 'input_*'", decidesMarks: false },
  expectedNames: { type: TEXT, help: "The names of their expected files, as 'ref_*'", decidesMarks: false },
  compare: {
    type: oneOf(COMPARISONS),
    help: 'What counts as the same output',
    default: 'tokens',
    decidesMarks: true,
  },
  tolerance: {
    type: numberWithin({ kind: 'fraction', min: 0, max: 1_000_000 }),
    help: 'How far a number may be from the expected one, as 1e-5',
    decidesMarks: true,
  },
  checker: {
    type: TEXT,
    help: 'A shell command that judges an output, with {input}, {expected} and {output}',
    excludes: ['compare', 'tolerance'],
    decidesMarks: true,
  },

  timeout: {
    type: numberWithin(SECONDS),
    help: 'Seconds a case',
    default: DEFAULT_TIMEOUT,
    decidesMarks: true,
  },
  buildTimeout: {
    type: numberWithin(SECONDS),
    help: 'Seconds a build or a check',
    default: DEFAULT_BUILD_TIMEOUT,
    decidesMarks: true,
  },
  memory: {
    type: numberWithin({ kind: 'whole', min: 16, max: 1_048_576 }),
    help: 'The memory that a program may use, in MiB',
    needs: A_PROGRAM,
    decidesMarks: true,
  },
  sandbox: {
    type: SWITCH,
    help: 'Build and run under bubblewrap, with no network and no sight of your files',
    default: true,
    needs: A_PROGRAM,
    decidesMarks: true,
  },
  jobs: {
    type: countUpTo(256),
    help: 'How many submissions to grade at once (default: one a core)',
    default: (): number => availableParallelism(),
    decidesMarks: false,
  },

  weights: { type: PATH, help: 'A CSV file of case,points rows (default: 1 each)', decidesMarks: false },
  checks: {
    type: dataOnly(checksSchema),
    help: 'Commands with points, such as a style checker',
    needs: A_PROGRAM,
    decidesMarks: (checks: readonly Check[]): string[] => checks.map(({ command }) => command),
  },
  manual: { type: dataOnly(buildManualSchema), help: 'Marks given by hand', decidesMarks: false },
  late: { type: dataOnly(buildLateSchema), help: 'The penalty for a late submission', decidesMarks: false },
  roster: {
    type: PATH,
    help: "The course system's sheet of students, to fill in as gradebook.csv",
    decidesMarks: false,
  },
  column: {
    type: flagOrData(TEXT, z.union([textSchema, z.int()])),
    help: 'The column of the roster that takes the grades',
    needs: ['roster'],
    decidesMarks: false,
  },

  feedback: {
    type: oneOf(FEEDBACK_LEVELS),
    help: 'verdicts keeps the suite from students',
    default: 'full',
    decidesMarks: false,
  },
  diagnose: {
    type: SWITCH,
    help: 'Find the mistakes of each submission that fails a case',
    default: true,
    decidesMarks: true,
  },
  hidden: {
    type: flagOrData(
      LIST,
      () => z.union([textSchema, z.array(textSchema)]) as z.ZodType<string | readonly string[]>,
    ),
    help: "The cases of which students see only the verdict and the points, as 'secret/*'",
    decidesMarks: true,
  },
  reference: {
    type: flagOrData(LIST, (path): z.ZodType<string | readonly string[]> => z.union([path, z.array(path)])),
    help: 'A right program, given like a submission, with which failed cases are shrunk to tiny inputs',
    needs: A_PROGRAM,
    decidesMarks: false,
  },
  validator: {
    type: TEXT,
    help: 'A shell command that tells whether a shrunk {input} is valid',
    needs: ['reference'],
    decidesMarks: true,
  },
  keepSources: {
    type: SWITCH,
    help: 'Keep the graded sources under sources/, for a plagiarism detector',
    decidesMarks: false,
  },
  fresh: { type: SWITCH, help: 'Grade again even what an earlier run finished', decidesMarks: false },
  keepGoing: {
    type: SWITCH,
    help: 'Grade the whole class even if the first few submissions leave no output',
    needs: A_PROGRAM,
    decidesMarks: false,
  },
  dryRun: {
    type: SWITCH,
    help: 'Show what is found for each student, and grade nobody',
    notInLibrary: true,
    decidesMarks: false,
  },
  shard: {
    type: flagOrData(parsedWith(readShard), z.object({ index: z.number(), count: z.number() })),
    help: 'Do only part i of n, as i/n, for sim merge to join',
    decidesMarks: false,
  },
} as const satisfies Record<string, CourseOption>;
