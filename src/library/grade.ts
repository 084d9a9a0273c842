import * as z from 'zod';
import { Fields } from '../core/fields.ts';
import { unlessRefused } from '../core/input-error.ts';
import type { Game } from '../core/game.ts';
import { toSettings } from '../core/rule-table.ts';
import { DEFAULT_GAME, gameOf } from '../games/registry.ts';
import { courseOf } from '../grading/course/course.ts';
import { courseFields } from '../grading/course/fields.ts';
import { gradeClass } from '../grading/grade.ts';
import type { GradeOptions } from '../grading/course/options.ts';
import type { GradeResults } from '../grading/gradebook/results.ts';
import { buildResults } from '../grading/gradebook/score.ts';
import { findInputs, readInput } from '../grading/suite/inputs.ts';
import { Loader, type Sources } from '../loader/loader.ts';
import { ON_PROGRESS, ON_WARNING, readOptions, RULES } from './arguments.ts';
import { SOURCE_OPTIONS, type SourceOptions } from './sources.ts';

const OPTIONS = {
  ...courseFields(),
  dryRun: z.literal(false, 'only the command has a dry run').optional(),
  game: SOURCE_OPTIONS.game,
  rules: RULES,
  onProgress: ON_PROGRESS,
  onWarning: ON_WARNING,
};

/** The game that all the inputs under a path are of. Another course's suite, like a mixed one, has the default. */
function gameOfSuite(path: string): Game {
  const shared = unlessRefused(() => {
    const [first, ...others] = findInputs(path, DEFAULT_GAME.parts);
    const game = gameOf(readInput(first!));
    return game === DEFAULT_GAME || others.every((input) => gameOf(readInput(input)) === game)
      ? game
      : undefined;
  });
  return shared ?? DEFAULT_GAME;
}

/** The game that is asked for, or else that of the suite. */
export const gameToGrade = async (game: Sources['game'], inputs: string): Promise<Game> =>
  (await Loader.load({ game })).game(() => gameOfSuite(inputs));

/** Grades submissions against a suite, writes every report to `out`, and returns what `results.json` holds. */
export async function grade(options: GradeOptions & Pick<SourceOptions, 'game'>): Promise<GradeResults> {
  const { game, rules, onProgress, onWarning, ...fields } = readOptions(options, OPTIONS);
  const settings = toSettings(rules);
  const ruleArguments = settings.flatMap(({ key, value }) => ['--set', `${key}=${value}`]);
  const course = courseOf(new Fields(fields), { settings, ruleArguments, alsoRead: [], checkerFolder: '.' });
  return buildResults(
    await gradeClass(await gameToGrade(game, course.inputs), course, { onProgress, onWarning }),
  );
}
