import type { Argv } from 'yargs';
import { COMMAND_NAMES } from '../command-names.ts';
import { examples } from '../examples.ts';
import { print } from '../streams.ts';
// The script of yargs knows no default command, and offers flags where a path belongs.
import script from './completion.sh?raw';

export const completionCommand = (cli: Argv): Argv =>
  cli.command(
    'completion',
    'Print a script that completes commands and flags in bash or zsh',
    (command) =>
      command.example(
        examples({
          'Add this line to ~/.bashrc or ~/.zshrc': 'source <(sim completion)',
        }),
      ),
    () => print(script.replace('COMMAND_NAMES', COMMAND_NAMES.join('|'))),
  );
