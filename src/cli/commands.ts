import { balanceCommand } from '../commands/balance.ts';
import { casesCommands } from '../commands/cases.ts';
import { checkCommand } from '../commands/check.ts';
import { defineCommand, type Command, type CommandGroup } from '../commands/command.ts';
import { compareCommand } from '../commands/compare.ts';
import { diagnoseCommand } from '../commands/diagnose.ts';
import { filesCommand } from '../commands/files.ts';
import { gradeCommand } from '../commands/grade.ts';
import { inspectCommand } from '../commands/inspect.ts';
import { mergeCommand } from '../commands/merge.ts';
import { rulesCommand } from '../commands/rules.ts';
import { runCommand } from '../commands/run/command.ts';
import { schemaCommand } from '../commands/schema.ts';
import { tournamentCommand } from '../commands/tournament.ts';
import { COMMAND_NAMES } from './command-names.ts';
// The script that yargs offers knows no default command, and suggests flags where a path belongs.
import script from './completion.sh?raw';

const completionCommand = defineCommand({
  name: 'completion',
  summary: 'Print a script that completes commands and flags in bash or zsh',
  options: {},
  examples: { 'Add this line to ~/.bashrc or ~/.zshrc': 'source <(sim completion)' },
  run: (_options, { print }) => print(script.replace('COMMAND_NAMES', COMMAND_NAMES.join('|'))),
});

/** In the order of `sim --help`. */
export const COMMANDS: Record<Exclude<(typeof COMMAND_NAMES)[number], 'help'>, Command | CommandGroup> = {
  run: runCommand,
  rules: rulesCommand,
  check: checkCommand,
  grade: gradeCommand,
  diagnose: diagnoseCommand,
  cases: casesCommands,
  balance: balanceCommand,
  compare: compareCommand,
  tournament: tournamentCommand,
  merge: mergeCommand,
  files: filesCommand,
  inspect: inspectCommand,
  schema: schemaCommand,
  completion: completionCommand,
};
