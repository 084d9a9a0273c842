import type { Argv } from 'yargs';
import { gameNamed, GAMES, MAIN_GAME } from '../../games/registry.ts';
import { formatRules } from '../../reports/rule-sheet.ts';
import { gameOption, given, RULE_OPTIONS, settingsFrom, textOption } from '../options.ts';
import { writeOutput } from '../streams.ts';

export const rulesCommand = (cli: Argv): Argv =>
  cli.command(
    'rules [game]',
    "Print a game's rule table as CSV, ready for --rules",
    (command) =>
      command
        .positional('game', gameOption(GAMES, `The game (default: ${MAIN_GAME.name})`))
        .options({ o: textOption('o', 'Where the table goes (default: stdout)'), ...RULE_OPTIONS })
        .example('sim rules -o rules.csv', "Write League's table, to edit in a spreadsheet")
        .example('sim rules --set knight.hp=800', 'Print it with one change'),
    (args) => {
      const { rules } = gameNamed(args.game ?? MAIN_GAME.name);
      writeOutput(args.o, formatRules(rules, rules.resolve(settingsFrom(args))), given(args.rules));
    },
  );
