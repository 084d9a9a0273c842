// Builds the parser of the command line from the commands' tables.
import yargs, { type Argv, type PositionalOptions } from 'yargs';
import type { Command, CommandGroup } from '../commands/command.ts';
import { InputError } from '../core/input-error.ts';
import { describeOption, toDashed, type Option, type OptionTable } from '../core/options.ts';
import { VERSION } from '../core/version.ts';
import { listed, nearMiss, quote, unknown } from '../core/wording.ts';
import { COMMAND_NAMES, isCommandName } from './command-names.ts';
import { COMMANDS } from './commands.ts';
import { buildFlags, isDemanded, toFlagName } from './flags.ts';
import { LOG_OPTIONS, terminal } from './terminal.ts';

/** The parser of every command. Its errors are worded for these arguments. */
export function buildParser(args: readonly string[]): Argv {
  const cli = yargs()
    .scriptName('sim')
    .locale('en')
    .parserConfiguration({ 'dot-notation': false, 'parse-numbers': false, 'parse-positional-numbers': false })
    .options(buildFlags(LOG_OPTIONS))
    .version(VERSION)
    .alias('help', 'h')
    .wrap(Math.min(process.stdout.columns || Infinity, 110))
    .strict()
    .exitProcess(false)
    .fail((complaint: string | null, error: Error, usage) => {
      // The types of yargs do not know that this `help` returns the text.
      throw complaint === null ? error : rewordComplaint(complaint, args, usage.help() as unknown as string);
    });
  const isCompleting = args.includes('--get-yargs-completions');
  for (const command of Object.values(COMMANDS)) {
    if ('commands' in command) addGroup(cli, command, isCompleting);
    else addCommand(cli, command, isCompleting);
  }
  return cli;
}

function addGroup(
  cli: Argv,
  { name, summary, commands, examples }: CommandGroup,
  isCompleting: boolean,
): void {
  cli.command(name, summary, (group) => {
    for (const command of commands) addCommand(group, command, isCompleting);
    const names = commands.map((command) => command.name);
    group.demandCommand(1, `name what to do: ${listed(names)}`).example(formatExamples(examples));
  });
}

function addCommand(cli: Argv, command: Command, isCompleting: boolean): void {
  const { options, examples } = command;
  const positionals = Object.entries(options)
    .filter(([, { positional }]) => positional)
    .map(([name, option]) => [toFlagName(name, option), option] as const);
  const usage = [command.name, ...positionals.map(([name, option]) => formatPositional(name, option))].join(
    ' ',
  );
  cli.command(
    command === COMMANDS.run ? [usage, '$0'] : usage,
    command.summary,
    (parser) => {
      for (const [name, option] of positionals) {
        parser.positional(name, buildPositional(option, isCompleting));
        // Without this, yargs takes a lone `-` for a flag.
        if (option.type.form.kind === 'path') parser.nargs(name, 1);
      }
      return parser.options(buildFlags(options)).example(formatExamples(examples));
    },
    (parsed) => command.run(collectValues(options, parsed), terminal),
  );
}

function formatPositional(name: string, option: Option): string {
  const word = option.type.form.kind === 'list' ? `${name}..` : name;
  return isDemanded(option) ? `<${word}>` : `[${word}]`;
}

function buildPositional(option: Option, isCompleting: boolean): PositionalOptions {
  const { form } = option.type;
  return {
    type: 'string',
    describe: describeOption(option, 'flag'),
    ...(form.kind === 'list' && { array: true }),
    ...(form.kind === 'choice' && { choices: form.choices, coerce: form.parse }),
    // Yargs suggests only choices, and would refuse any other word if it had them outside of completion.
    ...(form.kind === 'text' && isCompleting && { choices: form.suggestions }),
  };
}

/** Each example gets a line of its own. Beside its description, yargs would fold a long one so that it cannot be copied. */
const formatExamples = (examples: Command['examples']): [string][] =>
  Object.entries(examples).flatMap(([purpose, command]): [string][] => [[`# ${purpose}`], [command]]);

/** The parsed values under their names in the table. Yargs gives an empty list for positionals that were left out. */
function collectValues(table: OptionTable, parsed: Record<string, unknown>): Record<string, unknown> {
  return Object.fromEntries(
    Object.entries(table).map(([name, option]) => {
      const value = parsed[toFlagName(name, option)];
      return [name, Array.isArray(value) && value.length === 0 ? undefined : value];
    }),
  );
}

const SWITCHES = Object.values(COMMANDS)
  .flatMap((command) => ('commands' in command ? command.commands : [command]))
  .flatMap(({ options }) => Object.entries(options))
  .filter(([, { type }]) => type.form.kind === 'switch')
  .map(([name, option]) => toFlagName(name, option))
  .concat('help', 'h', 'version');

function rewriteSwitch(word: string): string {
  const [, flag = '', value = ''] = /^--?([^=]+)=(.*)$/s.exec(word) ?? [];
  if (!SWITCHES.includes(toDashed(flag))) return word;
  if (/^(true|yes|on|1)$/i.test(value)) return `--${flag}=true`;
  if (/^(false|no|off|0|)$/i.test(value)) return `--${flag}=false`;
  throw new InputError(`--${flag} is a switch, so its value must be yes or no, not ${quote(value)}`);
}

/** A word after `--` that yargs would take for a flag, a switch's value or a command can only be a path. */
const rewritePath = (word: string): string =>
  /^(-.|true$|false$)/s.test(word) || isCommandName(word) ? `./${word}` : word;

/**
 * Rewrites what yargs misreads: it knows `help` only as the last word, drops the words after `--`, and takes any value
 * of a switch but `true` for no.
 */
export function rewriteForYargs(args: readonly string[]): string[] {
  if (args[0] === 'help') return [...args.slice(1), '--help'];
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return [...args.slice(0, end).map(rewriteSwitch), ...args.slice(end + 1).map(rewritePath)];
}

/** Rewords a complaint of yargs like `sim`'s other errors. `help` is that of the command, and lists its flags. */
function rewordComplaint(complaint: string, args: readonly string[], help: string): InputError {
  const [first = ''] = args;
  const hint = `see "sim ${isCommandName(first) ? `${first} ` : ''}--help"`;
  const stray = /^Unknown arguments?: ([^,]+)/.exec(complaint)?.[1];
  if (stray === undefined) {
    const reason = complaint
      .replace(/^Not enough non-option arguments.*/, () => `expected "${help.split('\n', 1)[0]!}"`)
      .replace(/^Invalid values:.*Given: (.*), Choices: (.*)/s, 'expected one of $2, but found $1')
      .replace(
        /^Not enough arguments following: (.*)/,
        (_, flag: string) => `${addDashes(flag)} needs a value`,
      )
      .replace(
        /^Missing required arguments?: (.*)/,
        (_, flags: string) => `missing ${flags.split(', ').map(addDashes).join(', ')}`,
      );
    return new InputError(reason.endsWith('?') ? reason : `${reason}; ${hint}`);
  }
  if (!isCommandName(first) && nearMiss(first, COMMAND_NAMES)) {
    return new InputError(unknown('command', first, COMMAND_NAMES));
  }
  if (args.includes(stray)) return new InputError(`unexpected ${quote(stray)}; ${hint}`);
  const near = nearMiss(stray, help.match(/(?<=--)[a-z-]+/g) ?? []);
  return new InputError(
    `unknown option ${quote(addDashes(stray))}; ${near ? `did you mean "--${near}"?` : hint}`,
  );
}

const addDashes = (flag: string): string => `${flag.length === 1 ? '-' : '--'}${flag}`;
