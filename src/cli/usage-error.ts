import { InputError } from '../core/input-error.ts';
import { nearMiss, quote, unknown } from '../core/wording.ts';
import { COMMAND_NAMES, isCommandName } from './command-names.ts';

/** Rewords a complaint of yargs like `sim`'s other errors. `help` is that of the command, and lists its flags. */
export function usageError(complaint: string, args: readonly string[], help: string): InputError {
  const [first = ''] = args;
  const hint = `see "sim ${isCommandName(first) ? `${first} ` : ''}--help"`;
  const stray = /^Unknown arguments?: ([^,]+)/.exec(complaint)?.[1];
  if (stray === undefined) {
    const reason = complaint
      .replace(/^Not enough non-option arguments.*/, () => `expected "${help.split('\n', 1)[0]!}"`)
      .replace(/^Invalid values:.*Given: (.*), Choices: (.*)/s, 'expected one of $2, but found $1')
      .replace(/^Not enough arguments following: (.*)/, (_, flag: string) => `${dashed(flag)} needs a value`)
      .replace(
        /^Missing required arguments?: (.*)/,
        (_, flags: string) => `missing ${flags.split(', ').map(dashed).join(', ')}`,
      );
    return new InputError(reason.endsWith('?') ? reason : `${reason}; ${hint}`);
  }
  if (!isCommandName(first) && nearMiss(first, COMMAND_NAMES)) {
    return new InputError(unknown('command', first, COMMAND_NAMES));
  }
  if (args.includes(stray)) return new InputError(`unexpected ${quote(stray)}; ${hint}`);
  const near = nearMiss(stray, help.match(/(?<=--)[a-z-]+/g) ?? []);
  return new InputError(
    `unknown option ${quote(dashed(stray))}; ${near ? `did you mean "--${near}"?` : hint}`,
  );
}

const dashed = (flag: string): string => `${flag.length === 1 ? '-' : '--'}${flag}`;
