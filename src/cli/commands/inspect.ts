import type { Argv } from 'yargs';
import { fileHost } from '../../core/file-host.ts';
import { InputError } from '../../core/input-error.ts';
import { unknown } from '../../core/wording.ts';
import { gameNamed } from '../../games/registry.ts';
import { examples } from '../examples.ts';
import { warn } from '../log.ts';
import { RULE_OPTIONS, settingsFrom } from '../options.ts';
import { GAME_WITH_FILES } from '../game-options.ts';
import { print, readInput } from '../streams.ts';

export const inspectCommand = (cli: Argv): Argv =>
  cli.command(
    'inspect <game> <option> [file]',
    "Check a file of a game's content, and show what it holds",
    (command) =>
      command
        .positional('game', GAME_WITH_FILES)
        .positional('option', {
          type: 'string',
          demandOption: true,
          describe: 'The option that would name the file',
        })
        .positional('file', {
          type: 'string',
          describe: 'The file, or - for stdin (default: the standard one)',
        })
        .nargs('file', 1)
        .options(RULE_OPTIONS)
        .example(
          examples({
            "Check magic cards, and show each card's info": 'sim inspect duel magics cards.txt',
            'Show the standard weapons': 'sim inspect quest weapons',
          }),
        ),
    (args) => {
      const files = gameNamed(args.game).sideFiles;
      const kind = files.find(({ option }) => option === args.option.toLowerCase());
      if (!kind)
        throw new InputError(
          unknown(
            'option',
            args.option,
            files.map(({ option }) => option),
          ),
        );
      const file = args.file === undefined ? kind.standard : readInput(args.file);
      print(kind.inspect(file, fileHost(file.name, warn), settingsFrom(args)));
    },
  );
