import { join } from 'node:path';
import * as z from 'zod';
import { Fields } from '../core/fields.ts';
import type { Game } from '../core/game.ts';
import { unlessRefused } from '../core/input-error.ts';
import { given } from '../core/lists.ts';
import { dataOnly, readOptions } from '../core/option-schemas.ts';
import { PATH, type LibraryOptions, type OptionTable, type OptionValues } from '../core/options.ts';
import { DEFAULT_GAME, detectGame } from '../games/registry.ts';
import { checkCourse, type Course } from '../grading/course/course.ts';
import { findJudgeFolders, readCourseFile } from '../grading/course/file.ts';
import { COURSE_OPTIONS } from '../grading/course/options.ts';
import type { Listeners } from '../grading/grade.ts';
import type { Gradebook } from '../grading/gradebook/gradebook.ts';
import type { GradeResults } from '../grading/gradebook/results.ts';
import { findInputs, readInput } from '../grading/suite/inputs.ts';
import { Loader } from '../loader/loader.ts';
import { defineCommand, type Terminal } from './command.ts';
import { formatRuleFlags, mergeRuleChanges, readRuleChanges, RULE_OPTIONS } from './rule-options.ts';
import { ON_PROGRESS, ON_WARNING_OPTION, SOURCE_OPTIONS } from './shared-options.ts';

const GRADE_OPTIONS = {
  course: {
    type: PATH,
    help: 'A YAML file with any of these options, and checks, manual marks and late penalties',
    notInLibrary: true,
  },
  ...COURSE_OPTIONS,
  game: { ...COURSE_OPTIONS.game, type: SOURCE_OPTIONS.game.type },
  ...RULE_OPTIONS,
  onProgress: { type: ON_PROGRESS, help: 'Counts cases, over all submissions' },
  onWarning: ON_WARNING_OPTION,
} as const satisfies OptionTable;

type GradeRequest = OptionValues<typeof GRADE_OPTIONS>;

/** A class that is ready to be graded. */
interface GradingJob {
  readonly game: Game;
  readonly course: Course;
}

/** An option wins over the course file. Naming the class in either way replaces the file's class. */
function readCourse(options: GradeRequest): Course {
  const { submissions, game } = options;
  const file = options.course === undefined ? undefined : readCourseFile(options.course);
  const { data = {}, placeOf } = file?.options ?? {};
  const namesClass = submissions !== undefined || options.class !== undefined;
  const fromFile = new Fields(
    {
      ...data!,
      ...(namesClass && { class: undefined, submissions: undefined }),
      ...(submissions && { courseSystem: undefined }),
    },
    placeOf,
  );
  const fromOptions = new Fields({ ...options, game: typeof game === 'string' ? game : undefined });

  const changes = mergeRuleChanges(options, file);
  return checkCourse(fromFile.overriddenBy(fromOptions), {
    settings: readRuleChanges(changes),
    ruleArguments: formatRuleFlags(changes),
    alsoRead: given(changes.ruleFile, options.course),
    ...findJudgeFolders(options, file),
  });
}

/** The game that all the inputs under a path are of. A mixed suite, or one of no known game, gets the default game. */
function detectSuiteGame(path: string): Game {
  const shared = unlessRefused(() => {
    const [first, ...others] = findInputs(path, DEFAULT_GAME.parts);
    const game = detectGame(readInput(first!));
    return game === DEFAULT_GAME || others.every((input) => detectGame(readInput(input)) === game)
      ? game
      : undefined;
  });
  return shared ?? DEFAULT_GAME;
}

async function prepareJob(options: GradeRequest): Promise<GradingJob> {
  const course = readCourse(options);
  const loader = await Loader.load({ game: options.game ?? course.game });
  return { game: loader.game(() => detectSuiteGame(course.inputs)), course };
}

async function runGrade({ game, course }: GradingJob, listeners: Listeners): Promise<Gradebook> {
  const { gradeClass } = await import('../grading/grade.ts');
  return gradeClass(game, course, listeners);
}

export type GradeOptions = LibraryOptions<typeof GRADE_OPTIONS>;

/** A call that asks for a dry run must not grade the class, as it would if the field were passed over. */
const NO_DRY_RUN = { type: dataOnly(z.literal(false, 'only the command has a dry run')), help: '' };

/** Grades submissions against a suite, writes every report to `out`, and returns what `results.json` holds. */
export async function grade(options: GradeOptions): Promise<GradeResults> {
  const checked = readOptions(options, { ...GRADE_OPTIONS, dryRun: NO_DRY_RUN });
  const { buildResults } = await import('../grading/gradebook/score.ts');
  return buildResults(await runGrade(await prepareJob(checked), checked));
}

/** Prints the class at a glance. A fault of the grader's own fails the command, but a low score does not. */
export async function printGrades(
  terminal: Terminal,
  gradebook: Gradebook,
  out: string,
  reused = 0,
): Promise<void> {
  const { formatOverview, listGraderFaults } = await import('../grading/report/grades.ts');
  terminal.print(`${formatOverview(gradebook, reused)}The report is ${join(out, 'report.html')}\n`);
  for (const fault of listGraderFaults(gradebook)) terminal.reportFault(fault);
}

async function printPreview(terminal: Terminal, { game, course }: GradingJob): Promise<void> {
  const { previewClass } = await import('../grading/grade.ts');
  const { formatPreview } = await import('../grading/report/grades.ts');
  terminal.print(formatPreview(await previewClass(game, course, terminal.warn)));
}

export const gradeCommand = defineCommand({
  name: 'grade',
  summary: 'Build, run and score programs, with feedback and a report',
  options: GRADE_OPTIONS,
  examples: {
    "From a course system's download to its gradebook":
      'sim grade --class class.zip --language java --inputs in --expected res --roster worksheet.csv --out graded',
    'See what would be graded': 'sim grade --course course.yaml --dry-run',
    'With commands of your own':
      "sim grade class/* --inputs in --expected res --out graded --build make --run './game {input} {output}'",
    'Grade outputs already made': 'sim grade outputs/* --inputs in --expected res --out graded',
  },
  async run(options, terminal) {
    const job = await prepareJob(options);
    if (job.course.dryRun) return printPreview(terminal, job);

    let reused = 0;
    const onGraded = (name: string, isReused: boolean): void => {
      reused += Number(isReused);
      terminal.info(`${name}: ${isReused ? 'unchanged since the last run' : 'graded'}`);
    };
    const gradebook = await terminal.withProgress('cases', (onProgress) =>
      runGrade(job, { onProgress, onGraded, onWarning: terminal.warn }),
    );
    return printGrades(terminal, gradebook, job.course.out, reused);
  },
});
