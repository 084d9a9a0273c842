import * as z from 'zod';
import { Fields, ruleValuesSchema } from '../core/fields.ts';
import { fileHost } from '../core/file-host.ts';
import { readText } from '../core/files.ts';
import type { Game } from '../core/game.ts';
import { given } from '../core/lists.ts';
import { PATH, type OptionType } from '../core/options.ts';
import type { RuleSources } from '../core/rule-table.ts';
import { readYaml } from '../core/yaml.ts';
import { DEFAULT_GAME, GAMES } from '../games/registry.ts';
import { Loader } from '../loader/loader.ts';
import { formatRules } from '../reports/csv.ts';
import { defineCommand } from './command.ts';
import { readSettings, RULE_OPTIONS } from './rule-options.ts';
import { SOURCE_OPTIONS } from './shared-options.ts';

const GAME: OptionType<string> = { form: { kind: 'text', suggestions: GAMES.map(({ name }) => name) } };

/** The rules and side files that a scenario, an experiment or a report names. A report has them under `options`. */
function readRuleSources(fields: Fields, { sideFiles, experimentOptions }: Game): Omit<RuleSources, 'host'> {
  const shape: z.core.$ZodShape = experimentOptions.shape;
  const names = sideFiles.flatMap(({ option, otherOptions = [] }) => [option, ...otherOptions]);
  const files = z.object(Object.fromEntries(names.map((option) => [option, shape[option]!])));
  const { rules, options } = fields.read(
    z.object({ rules: ruleValuesSchema.optional(), options: files.optional() }),
  );
  return { settings: fields.settingsAt(['rules'], rules), options: options ?? fields.read(files) };
}

export const rulesCommand = defineCommand({
  name: 'rules',
  summary: "Print a game's rule table as CSV, ready for --rules",
  options: {
    game: {
      type: GAME,
      help: `${SOURCE_OPTIONS.game.help} (default: ${DEFAULT_GAME.name})`,
      positional: true,
    },
    o: { type: PATH, help: 'Where the table goes (default: stdout)' },
    for: { type: PATH, help: 'A scenario or an experiment, whose content and rules to show' },
    ...RULE_OPTIONS,
  },
  examples: {
    "Write League's table, to edit in a spreadsheet": 'sim rules -o rules.csv',
    'Print it with one change': 'sim rules --set knight.hp=800',
    'Include the keys of your own cards': 'sim rules --for game.yaml',
  },
  async run(options, { writeOutput }) {
    const loader = await Loader.load({ game: options.game });
    const fields = options.for === undefined ? new Fields({}) : readYaml(readText(options.for));
    const game = loader.findExperimentGame(fields);
    const own = readRuleSources(fields, game);
    const settings = [...own.settings, ...readSettings(options)];
    const host = fileHost(options.for ?? '.');
    const table = game.rules.forRun({ ...own, settings, host });
    const inputs = given(options.rules, options.for, ...host.paths, ...loader.paths);
    writeOutput(options.o, formatRules(table, table.resolve(settings)), inputs);
  },
});
