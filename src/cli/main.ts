import yargs, { type Argv } from 'yargs';
import { VERSION } from '../core/version.ts';
import { guardProcess } from '../loader/guard-process.ts';
import { forYargs } from './arguments.ts';
import type { COMMAND_NAMES } from './command-names.ts';
import { balanceCommand } from './commands/balance.ts';
import { casesCommand } from './commands/cases.ts';
import { checkCommand } from './commands/check.ts';
import { compareCommand } from './commands/compare.ts';
import { completionCommand } from './commands/completion.ts';
import { diagnoseCommand } from './commands/diagnose.ts';
import { filesCommand } from './commands/files.ts';
import { gradeCommand } from './commands/grade.ts';
import { inspectCommand } from './commands/inspect.ts';
import { mergeCommand } from './commands/merge.ts';
import { rulesCommand } from './commands/rules.ts';
import { runCommand } from './commands/run.ts';
import { schemaCommand } from './commands/schema.ts';
import { tournamentCommand } from './commands/tournament.ts';
import { reportFailure } from './failure.ts';
import { log, LOG_LEVELS, type LogLevel } from './log.ts';
import { choiceOption } from './options.ts';
import { usageError } from './usage-error.ts';

const COMMANDS: Record<Exclude<(typeof COMMAND_NAMES)[number], 'help'>, (cli: Argv) => Argv> = {
  run: runCommand,
  rules: rulesCommand,
  check: checkCommand,
  grade: gradeCommand,
  diagnose: diagnoseCommand,
  cases: casesCommand,
  balance: balanceCommand,
  compare: compareCommand,
  tournament: tournamentCommand,
  merge: mergeCommand,
  files: filesCommand,
  inspect: inspectCommand,
  schema: schemaCommand,
  completion: completionCommand,
};

/** The parser of every command. Its errors are worded for these arguments. */
export function parserOf(args: readonly string[]): Argv<{ 'log-level': LogLevel | undefined }> {
  const cli = yargs()
    .scriptName('sim')
    .locale('en')
    .parserConfiguration({ 'dot-notation': false, 'parse-numbers': false, 'parse-positional-numbers': false })
    .option('log-level', choiceOption('log-level', 'How much to log to stderr (default: warn)', LOG_LEVELS))
    .version(VERSION)
    .alias('help', 'h')
    .wrap(Math.min(process.stdout.columns || Infinity, 110))
    .strict()
    .exitProcess(false)
    .fail((complaint: string | null, error: Error, usage) => {
      // The types of yargs do not know that this `help` returns the text.
      throw complaint === null ? error : usageError(complaint, args, usage.help() as unknown as string);
    });
  for (const addCommand of Object.values(COMMANDS)) addCommand(cli);
  return cli;
}

export async function main(args: readonly string[]): Promise<void> {
  const cli = parserOf(args)
    .middleware(({ logLevel = 'warn' }) => void (log.level = logLevel))
    // Until a command runs, yargs needs the console for its help.
    .middleware(guardProcess);
  try {
    await cli.parseAsync(forYargs(args));
  } catch (error) {
    reportFailure(error);
  }
}
