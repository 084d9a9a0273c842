// The options with which `sim check`, `sim diagnose` and `sim cases shrink` run the program of the working folder.
import { Fields } from '../core/fields.ts';
import { InputError } from '../core/input-error.ts';
import { given } from '../core/lists.ts';
import { PATH, pickValues, type OptionTable, type OptionValues } from '../core/options.ts';
import { checkPartialCourse, type PartialCourse } from '../grading/course/course.ts';
import { findJudgeFolders, readCourseFile, type CourseFile } from '../grading/course/file.ts';
import { COURSE_OPTIONS } from '../grading/course/options.ts';
import { MachineFault } from '../grading/programs/machine.ts';
import { printable } from '../reports/printable.ts';
import type { Terminal } from './command.ts';

const heading = 'For a program of your own:';

export const OWN_PROGRAM_OPTIONS = {
  course: {
    type: PATH,
    help: 'A course file of sim grade, of which only what concerns one program is used',
    heading,
  },
  language: { ...COURSE_OPTIONS.language, help: 'Find, build and run the program of this folder', heading },
  main: { ...COURSE_OPTIONS.main, heading },
  args: { ...COURSE_OPTIONS.args, heading },
  run: { ...COURSE_OPTIONS.run, heading },
  build: {
    ...COURSE_OPTIONS.build,
    help: 'A shell command to run once before, in a copy of this folder',
    heading,
  },
  include: {
    ...COURSE_OPTIONS.include,
    help: "A file or folder to add, such as the course's library",
    heading,
  },
  inputDir: { ...COURSE_OPTIONS.inputDir, heading },
  timeout: { ...COURSE_OPTIONS.timeout, help: 'Seconds a run', heading },
  buildTimeout: { ...COURSE_OPTIONS.buildTimeout, help: 'Seconds a build', heading },
  memory: { ...COURSE_OPTIONS.memory, heading },
} as const satisfies OptionTable;

const { inputs, expected, inputNames, expectedNames, compare, tolerance, checker } = COURSE_OPTIONS;
/** The fields of a course file that are used. The class's, the roster's and the reference's files need not be there. */
const USED = {
  ...OWN_PROGRAM_OPTIONS,
  inputs,
  expected,
  inputNames,
  expectedNames,
  compare,
  tolerance,
  checker,
};

type OwnOptions = OptionValues<typeof OWN_PROGRAM_OPTIONS> & {
  readonly checker?: string | undefined;
  readonly validator?: string | undefined;
  readonly compare?: string | undefined;
};

/** A flag wins over the course file, and over the fields of that file which cannot go with it. */
export function readOwnCourse(
  options: OwnOptions,
  alsoUsed: OptionTable = {},
): { course: PartialCourse; file: CourseFile | undefined } {
  const file = options.course === undefined ? undefined : readCourseFile(options.course);
  const { data = {}, placeOf } = file?.options ?? {};
  const used = { ...USED, ...alsoUsed };
  const fromFile = {
    ...pickValues(used, data!),
    ...(options.run !== undefined && { language: undefined, main: undefined, args: undefined }),
    ...(options.language && { run: undefined, build: undefined }),
    ...(options.checker !== undefined && { compare: undefined, tolerance: undefined }),
    ...(options.compare !== undefined && { checker: undefined }),
  };
  const fields = new Fields(fromFile, placeOf).overriddenBy(new Fields(pickValues(used, options)));
  const { run, language } = fields.data as OwnOptions;
  if ((run ?? language) === undefined) throw new InputError('name the program with --language or --run');
  const course = checkPartialCourse(fields, {
    settings: [],
    ruleArguments: [],
    alsoRead: given(options.course),
    ...findJudgeFolders(options, file),
  });
  // These folders are only kept out of the program.
  const { out, class: whole, submissions } = data as Partial<PartialCourse>;
  return { course: { ...course, out, class: whole, submissions, sandbox: false }, file };
}

/** A checker or a compiler that breaks down is no fault of `sim`, and none of the program. */
export const reportingMachineFaults =
  <Options>(run: (options: Options, terminal: Terminal) => Promise<void>): typeof run =>
  (options, terminal) =>
    run(options, terminal).catch((error: unknown) => {
      if (!(error instanceof MachineFault)) throw error;
      terminal.reportFault(printable(error.message));
    });
