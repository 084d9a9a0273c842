import * as z from 'zod';
import { COURSE_SYSTEM_NAMES } from '../course-systems/names.ts';
import { COMPARISONS } from '../suite/compare.ts';
import { lateField, manualField, namedList } from './extras.ts';
import {
  FEEDBACK_LEVELS,
  JOBS,
  LANGUAGE_NAMES,
  MEBIBYTES,
  POINTS,
  SECONDS,
  TEXT,
  TOLERANCES,
  within,
} from './limits.ts';

const checkField = z.strictObject({
  name: TEXT.describe('What the feedback calls it'),
  command: TEXT.describe(
    "A shell command, run in a fresh copy, with {sources} for the student's sources; exit 0 earns the points",
  ),
  points: within(POINTS),
});

/** The options of `sim grade`, which its flags, its course file and the library all take. */
// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- The schemas are the type's source.
export function courseFields(path: z.ZodType<string, string> = TEXT) {
  const option = <Schema extends z.ZodType>(schema: Schema, description: string): z.ZodOptional<Schema> =>
    schema.optional().describe(description);
  return {
    class: option(path, "The class: a course system's zip, or a folder with an entry for each student"),
    courseSystem: option(
      z.enum(COURSE_SYSTEM_NAMES),
      'What named the entries of --class, where their names leave a doubt',
    ),
    submissions: option(z.array(path).min(1), 'One folder a submission, in place of --class'),
    game: option(TEXT, "The game of the suite, or the path of its module (default: the inputs' own)"),
    inputs: option(path, 'The folder of the inputs'),
    expected: option(path, 'The folder of their expected files'),
    out: option(path, 'The folder for the results; a second run there resumes'),

    language: option(z.enum(LANGUAGE_NAMES), 'Find, build and run the program in this language'),
    main: option(TEXT, 'The main class or file, where a submission has several'),
    args: option(z.string(), "The program's arguments under --language (default: '{input} {output}')"),
    build: option(TEXT, 'A shell command to run once in each copy, before its cases'),
    run: option(TEXT, 'The shell command for a case, with {input} and {output} or else stdin and stdout'),
    include: option(
      z.union([path, z.array(path)]),
      "A file or folder to lay over each copy, such as the course's library",
    ),

    inputNames: option(TEXT, "The names of the inputs, as 'input_*'"),
    expectedNames: option(TEXT, "The names of their expected files, as 'ref_*'"),
    compare: option(z.enum(COMPARISONS), 'What counts as the same output (default: tokens)'),
    tolerance: option(within(TOLERANCES), 'How far a number may be from the expected one, as 1e-5'),
    checker: option(TEXT, 'A shell command that judges an output, with {input}, {expected} and {output}'),

    timeout: option(within(SECONDS), 'Seconds a case (default: 10)'),
    buildTimeout: option(within(SECONDS), 'Seconds a build or a check (default: 120)'),
    memory: option(within(MEBIBYTES), 'The memory that a program may use, in MiB'),
    sandbox: option(
      z.boolean(),
      'Build and run under bubblewrap, with no network and no sight of your files (default: on)',
    ),
    jobs: option(within(JOBS), 'How many submissions to grade at once (default: one a core)'),

    weights: option(path, 'A CSV file of case,points rows (default: 1 each)'),
    checks: option(namedList(checkField, 'checks'), 'Commands with points, such as a style checker'),
    manual: option(manualField(path), 'Marks given by hand'),
    late: option(lateField(path), 'The penalty for a late submission'),
    roster: option(path, "The course system's sheet of students, to fill in as gradebook.csv"),
    column: option(z.union([TEXT, z.int()]), 'The column of the roster that takes the grades'),

    feedback: option(z.enum(FEEDBACK_LEVELS), 'verdicts keeps the suite from students (default: full)'),
    diagnose: option(z.boolean(), 'Find the mistakes of each submission that fails a case'),
    keepSources: option(z.boolean(), 'Keep the graded sources under sources/, for a plagiarism detector'),
    fresh: option(z.boolean(), 'Grade again even what an earlier run finished'),
    dryRun: option(z.boolean(), 'Show what is found for each student, and grade nobody'),
    shard: option(z.object({ index: z.number(), count: z.number() }), 'Grade only one part of the class'),
  };
}

/** `buildTimeout` as `build-timeout`. */
export const flagOf = (option: string): string =>
  option.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
