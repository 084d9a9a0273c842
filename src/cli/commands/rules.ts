import type { Argv } from 'yargs';
import * as z from 'zod';
import { ruleValuesSchema, Fields } from '../../core/fields.ts';
import { fileHost } from '../../core/file-host.ts';
import { readText } from '../../core/files.ts';
import type { Game } from '../../core/game.ts';
import { given } from '../../core/lists.ts';
import type { RuleSources } from '../../core/rule-table.ts';
import { readYaml } from '../../core/yaml.ts';
import { DEFAULT_GAME, GAMES } from '../../games/registry.ts';
import { Loader } from '../../loader/loader.ts';
import { formatRules } from '../../reports/rule-sheet.ts';
import { examples } from '../examples.ts';
import { RULE_OPTIONS, settingsFrom, textOption } from '../options.ts';
import { GAME_OPTION } from '../source-options.ts';
import { writeOutput } from '../streams.ts';

/** The rules and the side files of a scenario, an experiment's baseline, or a report, whose options stand apart. */
function sourcesIn(fields: Fields, { sideFiles, experimentOptions }: Game): Omit<RuleSources, 'host'> {
  const shape: z.core.$ZodShape = experimentOptions.shape;
  const files = z.object(Object.fromEntries(sideFiles.map(({ option }) => [option, shape[option]!])));
  const { rules, options } = fields.read(
    z.object({ rules: ruleValuesSchema.optional(), options: files.optional() }),
  );
  return { settings: fields.settingsAt(['rules'], rules), options: options ?? fields.read(files) };
}

export const rulesCommand = (cli: Argv): Argv =>
  cli.command(
    'rules [game]',
    "Print a game's rule table as CSV, ready for --rules",
    (command) =>
      command
        .positional('game', {
          type: 'string',
          // Outside of completion, choices would refuse a module's path.
          ...(process.argv.includes('--get-yargs-completions') && { choices: GAMES.map(({ name }) => name) }),
          describe: `${GAME_OPTION.describe} (default: ${DEFAULT_GAME.name})`,
        })
        .options({
          o: textOption('o', 'Where the table goes (default: stdout)'),
          for: textOption('for', 'A scenario or an experiment, whose content and rules to show'),
          ...RULE_OPTIONS,
        })
        .example(
          examples({
            "Write League's table, to edit in a spreadsheet": 'sim rules -o rules.csv',
            'Print it with one change': 'sim rules --set knight.hp=800',
            'Include the keys of your own cards': 'sim rules --for game.yaml',
          }),
        ),
    async (args) => {
      const loader = await Loader.load({ game: args.game });
      const fields = args.for === undefined ? new Fields({}) : readYaml(readText(args.for));
      const game = loader.gameIn(fields);
      const own = sourcesIn(fields, game);
      const settings = [...own.settings, ...settingsFrom(args)];
      const host = fileHost(args.for ?? '.');
      const table = game.rules.forRun({ ...own, settings, host });
      writeOutput(
        args.o,
        formatRules(table, table.resolve(settings)),
        given(args.rules, args.for, ...host.paths, ...loader.paths),
      );
    },
  );
