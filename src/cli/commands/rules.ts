import type { Argv } from 'yargs';
import { given } from '../../core/lists.ts';
import { gameNamed, GAMES, DEFAULT_GAME } from '../../games/registry.ts';
import { formatRules } from '../../reports/rule-sheet.ts';
import { gamePositional } from '../game-options.ts';
import { RULE_OPTIONS, settingsFrom, textOption } from '../options.ts';
import { writeOutput } from '../streams.ts';

export const rulesCommand = (cli: Argv): Argv =>
  cli.command(
    'rules [game]',
    "Print a game's rule table as CSV, ready for --rules",
    (command) =>
      command
        .positional('game', gamePositional(GAMES, `The game (default: ${DEFAULT_GAME.name})`))
        .options({ o: textOption('o', 'Where the table goes (default: stdout)'), ...RULE_OPTIONS })
        .example('sim rules -o rules.csv', "Write League's table, to edit in a spreadsheet")
        .example('sim rules --set knight.hp=800', 'Print it with one change'),
    (args) => {
      const settings = settingsFrom(args);
      const table = gameNamed(args.game ?? DEFAULT_GAME.name).rules.forRun({ settings });
      writeOutput(args.o, formatRules(table, table.resolve(settings)), given(args.rules));
    },
  );
