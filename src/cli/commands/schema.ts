import type { Argv } from 'yargs';
import { experimentSchema } from '../../balance/experiment/schema.ts';
import { GAMES, DEFAULT_GAME } from '../../games/registry.ts';
import { courseFileSchema } from '../../grading/course/file.ts';
import { formatJsonSchema, formatOpenSchema } from '../../reports/json-schema.ts';
import { textOption } from '../options.ts';
import { writeOutput } from '../streams.ts';

const SCHEMAS = {
  scenario: (): string =>
    formatJsonSchema(
      'A scenario for sim run',
      new Map(GAMES.flatMap((game) => (game.scenarioSchema ? [[game, game.scenarioSchema]] : []))),
    ),
  experiment: (): string =>
    formatJsonSchema(
      'An experiment for sim balance',
      new Map(GAMES.map((game) => [game, experimentSchema(game)])),
      DEFAULT_GAME,
    ),
  course: (): string => formatOpenSchema('A course for sim grade', courseFileSchema(), DEFAULT_GAME),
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
        .example('sim schema scenario -o scenario.schema.json', 'For the scenarios of all turn games')
        .example('sim schema experiment -o experiment.schema.json', 'For experiments')
        .example('sim schema course -o course.schema.json', 'For the file of sim grade --course'),
    ({ kind, o }) => writeOutput(o, SCHEMAS[kind](), []),
  );
