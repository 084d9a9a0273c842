import type { Argv } from 'yargs';
import { given } from '../../core/lists.ts';
import { DEFAULT_GAME, GAMES } from '../../games/registry.ts';
import { Loader } from '../../loader/loader.ts';
import { formatRules } from '../../reports/rule-sheet.ts';
import { RULE_OPTIONS, settingsFrom, textOption } from '../options.ts';
import { GAME_OPTION } from '../source-options.ts';
import { writeOutput } from '../streams.ts';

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
        .options({ o: textOption('o', 'Where the table goes (default: stdout)'), ...RULE_OPTIONS })
        .example('sim rules -o rules.csv', "Write League's table, to edit in a spreadsheet")
        .example('sim rules --set knight.hp=800', 'Print it with one change'),
    async (args) => {
      const loader = await Loader.load({ game: args.game });
      const settings = settingsFrom(args);
      const table = loader.game(() => DEFAULT_GAME).rules.forRun({ settings });
      writeOutput(args.o, formatRules(table, table.resolve(settings)), given(args.rules, ...loader.paths));
    },
  );
