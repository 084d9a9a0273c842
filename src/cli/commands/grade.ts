import { join } from 'node:path';
import type { Argv } from 'yargs';
import { given } from '../../core/lists.ts';
import type { Gradebook } from '../../grading/gradebook/gradebook.ts';
import { FEEDBACK_LEVELS, JOBS, SECONDS } from '../../grading/course/limits.ts';
import { EXIT } from '../failure.ts';
import { log, warn } from '../log.ts';
import {
  choiceOption,
  COMPARE_OPTION,
  numberOption,
  RULE_OPTIONS,
  settingsFrom,
  SHARD_OPTION,
  textOption,
} from '../options.ts';
import { progressBar } from '../progress.ts';
import { print } from '../streams.ts';

const OPTIONS = {
  inputs: { ...textOption('inputs', 'The folder of the inputs'), demandOption: true },
  expected: { ...textOption('expected', 'The folder of their expected files'), demandOption: true },
  out: { ...textOption('out', 'The folder for the results; a second run there resumes'), demandOption: true },
  run: textOption('run', 'The shell command for a case, with {input} and {output} or else stdin and stdout'),
  build: textOption('build', 'A shell command to run once in each copy, before its cases'),
  include: textOption('include', "A folder to lay over each copy, such as the course's library"),
  weights: textOption('weights', 'A CSV file of case,points rows (default: 1 each)'),
  timeout: numberOption('timeout', 'Seconds a case (default: 10)', SECONDS),
  'build-timeout': numberOption('build-timeout', 'Seconds a build (default: 120)', SECONDS),
  jobs: numberOption('jobs', 'How many submissions to grade at once (default: one a core)', JOBS),
  compare: COMPARE_OPTION,
  feedback: choiceOption(
    'feedback',
    'verdicts keeps the suite from students (default: full)',
    FEEDBACK_LEVELS,
  ),
  fresh: { type: 'boolean', describe: 'Grade again even what an earlier run finished' },
  shard: SHARD_OPTION,
  ...RULE_OPTIONS,
} as const;

/** Prints the class at a glance. A fault of the grader's own fails the command, and no score does. */
export async function printGrades(gradebook: Gradebook, out: string): Promise<void> {
  const { formatOverview, graderFaultsOf } = await import('../../grading/report/grades.ts');
  print(`${formatOverview(gradebook)}The report is ${join(out, 'report.html')}\n`);
  for (const fault of graderFaultsOf(gradebook)) {
    log.error('%s', fault);
    process.exitCode = EXIT.fault;
  }
}

export const gradeCommand = (cli: Argv): Argv =>
  cli.command(
    'grade <submissions..>',
    'Build, run and score programs, with feedback and a report',
    (command) =>
      command
        .positional('submissions', {
          type: 'string',
          array: true,
          demandOption: true,
          describe: 'One folder a submission; with no --run, each holds outputs already made',
        })
        .options(OPTIONS)
        .example(
          "sim grade class/* --inputs in --expected res --out graded --run 'python3 main.py'",
          'On stdin and stdout',
        )
        .example(
          "sim grade class/* --inputs in --expected res --out graded --build make --run './game {input} {output}'",
          'Build first, and name the files',
        )
        .example('sim grade outputs/* --inputs in --expected res --out graded', 'Grade outputs already made'),
    async (args) => {
      const { courseOf } = await import('../../grading/course/course.ts');
      const { gradeClass } = await import('../../grading/grade.ts');
      const { gameOfSuite } = await import('../../library/grade.ts');
      const course = courseOf(args, {
        settings: settingsFrom(args),
        ruleArguments: [
          ...given(args.rules).flatMap((path) => ['--rules', path]),
          ...(args.set ?? []).flatMap((setting) => ['--set', setting]),
        ],
        alsoRead: given(args.rules),
      });
      const progress = progressBar('cases');
      const gradebook = await gradeClass(gameOfSuite(course.inputs), course, {
        onProgress: progress.update,
        onWarning: warn,
        onGraded: (name, resumed) =>
          log.info('%s: %s', name, resumed ? 'unchanged since the last run' : 'graded'),
      }).finally(progress.stop);
      await printGrades(gradebook, args.out);
    },
  );
