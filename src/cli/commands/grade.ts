import { join } from 'node:path';
import type { Argv } from 'yargs';
import type { Game } from '../../core/game.ts';
import type { Course } from '../../grading/course/course.ts';
import type { Gradebook } from '../../grading/gradebook/gradebook.ts';
import { COURSE_OPTIONS, courseFrom } from '../course-options.ts';
import { examples } from '../examples.ts';
import { EXIT } from '../failure.ts';
import { log, warn } from '../log.ts';
import { progressBar } from '../progress.ts';
import { print } from '../streams.ts';

/** Prints the class at a glance. A fault of the grader's own fails the command, and no score does. */
export async function printGrades(gradebook: Gradebook, out: string, reused = 0): Promise<void> {
  const { formatOverview, graderFaultsOf } = await import('../../grading/report/grades.ts');
  print(`${formatOverview(gradebook, reused)}The report is ${join(out, 'report.html')}\n`);
  for (const fault of graderFaultsOf(gradebook)) {
    log.error('%s', fault);
    process.exitCode = EXIT.fault;
  }
}

async function preview(game: Game, course: Course): Promise<void> {
  const { previewClass } = await import('../../grading/grade.ts');
  const { formatPreview } = await import('../../grading/report/preview.ts');
  print(formatPreview(await previewClass(game, course, warn)));
}

async function grade(game: Game, course: Course): Promise<void> {
  const { gradeClass } = await import('../../grading/grade.ts');
  const progress = progressBar('cases');
  let reused = 0;
  const gradebook = await gradeClass(game, course, {
    onProgress: progress.update,
    onWarning: warn,
    onGraded(name, isReused) {
      reused += Number(isReused);
      log.info('%s: %s', name, isReused ? 'unchanged since the last run' : 'graded');
    },
  }).finally(progress.stop);
  await printGrades(gradebook, course.out, reused);
}

export const gradeCommand = (cli: Argv): Argv =>
  cli.command(
    'grade [submissions..]',
    'Build, run and score programs, with feedback and a report',
    (command) =>
      command
        .positional('submissions', {
          type: 'string',
          array: true,
          describe: 'One folder a submission, in place of --class',
        })
        .options(COURSE_OPTIONS)
        .example(
          examples({
            "From a course system's download to its gradebook":
              'sim grade --class class.zip --language java --inputs in --expected res --roster worksheet.csv --out graded',
            'See what would be graded': 'sim grade --course course.yaml --dry-run',
            'With commands of your own':
              "sim grade class/* --inputs in --expected res --out graded --build make --run './game {input} {output}'",
            'Grade outputs already made': 'sim grade outputs/* --inputs in --expected res --out graded',
          }),
        ),
    async (flags) => {
      const course = courseFrom(flags);
      const { gameToGrade } = await import('../../library/grade.ts');
      await (course.dryRun ? preview : grade)(await gameToGrade(course.game, course.inputs), course);
    },
  );
