import { buildExperimentSchema } from '../balance/experiment/fields.ts';
import type { Game } from '../core/game.ts';
import { InputError } from '../core/input-error.ts';
import { oneOf, PATH } from '../core/options.ts';
import { DEFAULT_GAME, GAMES } from '../games/registry.ts';
import { buildCourseSchema } from '../grading/course/file.ts';
import { withLoader } from '../loader/loader.ts';
import { formatJsonSchema, formatOpenSchema } from '../reports/json.ts';
import { defineCommand } from './command.ts';
import { SOURCE_OPTIONS } from './shared-options.ts';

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
      new Map((own ? [own] : GAMES).map((game) => [game, buildExperimentSchema(game)])),
      own ?? DEFAULT_GAME,
    ),
  course: (own?: Game): string =>
    formatOpenSchema('A course for sim grade', buildCourseSchema(), own ?? DEFAULT_GAME),
};

export const schemaCommand = defineCommand({
  name: 'schema',
  summary: 'Print the JSON Schema with which an editor completes a file',
  options: {
    kind: {
      type: oneOf(['scenario', 'experiment', 'course']),
      help: 'The kind of file',
      positional: true,
      required: true,
    },
    o: { type: PATH, help: 'Where the schema goes (default: stdout)' },
    game: SOURCE_OPTIONS.game,
  },
  examples: {
    'For the scenarios of all turn games': 'sim schema scenario -o scenario.schema.json',
    'For experiments': 'sim schema experiment -o experiment.schema.json',
    'For the file of sim grade --course': 'sim schema course -o course.schema.json',
  },
  run: ({ kind, o, game }, { writeOutput }) =>
    withLoader({ game }, (loader) => {
      const own = game === undefined ? undefined : loader.game(() => DEFAULT_GAME);
      if (kind === 'scenario' && own && !own.scenarioSchema)
        throw new InputError(`${own.title} has no scenarios`);
      writeOutput(o, SCHEMAS[kind](own), loader.paths);
    }),
});
