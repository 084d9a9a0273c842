import type { Argv } from 'yargs';
import { experimentSchema } from '../../balance/experiment/schema.ts';
import type { Game } from '../../core/game.ts';
import { InputError } from '../../core/input-error.ts';
import { GAMES, DEFAULT_GAME } from '../../games/registry.ts';
import { courseFileSchema } from '../../grading/course/file.ts';
import { withLoader } from '../../loader/loader.ts';
import { formatJsonSchema, formatOpenSchema } from '../../reports/json-schema.ts';
import { examples } from '../examples.ts';
import { textOption } from '../options.ts';
import { GAME_OPTION } from '../source-options.ts';
import { writeOutput } from '../streams.ts';

/** `own` is the one game to describe, in place of all that are built in. */
const SCHEMAS = {
  scenario: (own?: Game): string =>
    formatJsonSchema(
      'A scenario for sim run',
      new Map(
        (own ? [own] : GAMES).flatMap((game) => (game.scenarioSchema ? [[game, game.scenarioSchema]] : [])),
      ),
      own,
    ),
  experiment: (own?: Game): string =>
    formatJsonSchema(
      'An experiment for sim balance',
      new Map((own ? [own] : GAMES).map((game) => [game, experimentSchema(game)])),
      own ?? DEFAULT_GAME,
    ),
  course: (own?: Game): string =>
    formatOpenSchema('A course for sim grade', courseFileSchema(), own ?? DEFAULT_GAME),
};

export const schemaCommand = (cli: Argv): Argv =>
  cli.command(
    'schema <kind>',
    'Print the JSON Schema with which an editor completes a file',
    (command) =>
      command
        .positional('kind', {
          choices: ['scenario', 'experiment', 'course'] as const,
          demandOption: true,
          describe: 'The kind of file',
        })
        .option('o', textOption('o', 'Where the schema goes (default: stdout)'))
        .option('game', GAME_OPTION)
        .example(
          examples({
            'For the scenarios of all turn games': 'sim schema scenario -o scenario.schema.json',
            'For experiments': 'sim schema experiment -o experiment.schema.json',
            'For the file of sim grade --course': 'sim schema course -o course.schema.json',
          }),
        ),
    ({ kind, o, game }) =>
      withLoader({ game }, (loader) => {
        const own = game === undefined ? undefined : loader.game(() => DEFAULT_GAME);
        if (kind === 'scenario' && own && !own.scenarioSchema)
          throw new InputError(`${own.title} has no scenarios`);
        writeOutput(o, SCHEMAS[kind](own), loader.paths);
      }),
  );
