import { fileHost } from '../core/file-host.ts';
import { InputError } from '../core/input-error.ts';
import { PATH, TEXT } from '../core/options.ts';
import { unknown } from '../core/wording.ts';
import { findGameByName } from '../games/registry.ts';
import { defineCommand } from './command.ts';
import { readSettings, RULE_OPTIONS } from './rule-options.ts';
import { GAME_WITH_FILES_OPTION } from './shared-options.ts';

export const inspectCommand = defineCommand({
  name: 'inspect',
  summary: "Check a file of a game's content, and show what it holds",
  options: {
    game: GAME_WITH_FILES_OPTION,
    option: { type: TEXT, help: 'The option that would name the file', positional: true, required: true },
    file: { type: PATH, help: 'The file, or - for stdin (default: the standard one)', positional: true },
    ...RULE_OPTIONS,
  },
  examples: {
    "Check magic cards, and show each card's info": 'sim inspect duel magics cards.txt',
    'Show the standard weapons': 'sim inspect quest weapons',
  },
  run(options, { print, readInput, warn }) {
    const { sideFiles } = findGameByName(options.game);
    const sideFile = sideFiles.find(({ option }) => option === options.option.toLowerCase());
    if (!sideFile) {
      const names = sideFiles.map(({ option }) => option);
      throw new InputError(unknown('option', options.option, names));
    }
    const file = options.file === undefined ? sideFile.standard : readInput(options.file);
    print(sideFile.inspect(file, fileHost(file.name, warn), readSettings(options)));
  },
});
