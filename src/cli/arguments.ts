import { InputError } from '../core/input-error.ts';
import { quote } from '../core/wording.ts';
import { GAMES } from '../games/registry.ts';
import { flagOf } from '../grading/course/fields.ts';
import { isCommandName } from './command-names.ts';
import { COURSE_OPTIONS } from './course-options.ts';

const SWITCHES = [
  ...['help', 'h', 'version', 'update', 'partial', 'strength', 'per-game', 'all'],
  ...Object.entries(COURSE_OPTIONS).flatMap(([flag, option]) => ('type' in option ? [flag] : [])),
  ...GAMES.flatMap(({ inputOptions, runOptions }) => Object.entries({ ...inputOptions, ...runOptions }))
    .filter(([, { range }]) => !range)
    .map(([flag]) => flag),
];

function readSwitch(word: string): string {
  const [, flag = '', value = ''] = /^--?([^=]+)=(.*)$/s.exec(word) ?? [];
  if (!SWITCHES.includes(flagOf(flag))) return word;
  if (/^(true|yes|on|1)$/i.test(value)) return `--${flag}=true`;
  if (/^(false|no|off|0|)$/i.test(value)) return `--${flag}=false`;
  throw new InputError(`--${flag} is a switch, so its value must be yes or no, not ${quote(value)}`);
}

/** A word after `--` that yargs would take for a flag, a switch's value or a command can only be a path. */
const asPath = (word: string): string =>
  /^(-.|true$|false$)/s.test(word) || isCommandName(word) ? `./${word}` : word;

/** Rewrites what yargs misreads: it drops the words after `--`, and takes a switch's every value but `true` for no. */
export function forYargs(args: readonly string[]): string[] {
  const end = args.includes('--') ? args.indexOf('--') : args.length;
  return [...args.slice(0, end).map(readSwitch), ...args.slice(end + 1).map(asPath)];
}
