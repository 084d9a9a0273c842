// Does the common forms of `sim run` without yargs, since loading yargs takes longer than most games.
import { buildRunOptions, openRun, type OpenedRun, type RunValues } from '../../commands/run/open.ts';
import type { Runner } from '../../core/game.ts';
import { isCommandName } from '../command-names.ts';
import { reportFailure } from '../failure.ts';
import { buildFlags, type Flags } from '../flags.ts';
import { printLog, readInput, writeOutput } from '../streams.ts';

/** Does a `sim run`, and returns whether it has. If not, it has touched nothing. */
export type QuickRun = (args: readonly string[]) => boolean;

const FLAG = /^(?:-(\w)|--(\w[\w-]+)(?:=(.*))?)$/s;

/** Yargs takes the quotes off a value, so a quoted one is left to it. */
const isPlain = (word: string): boolean => /^(-$|[^-'"])/.test(word);

/** The paths, and the words that were given for each flag. */
function splitWords(words: readonly string[], table: Flags): [string[], Map<string, string[]>] | undefined {
  const paths: string[] = [];
  const values = new Map<string, string[]>();
  for (let at = 0; at < words.length; at++) {
    const word = words[at]!;
    if (!word.startsWith('-') || word === '-') {
      paths.push(word);
      continue;
    }
    const [, letter, flag = letter ?? '', attached] = FLAG.exec(word) ?? [];
    if (!Object.hasOwn(table, flag)) return undefined;
    const isSwitch = 'type' in table[flag]!;
    if (isSwitch && (attached !== undefined || /^(true|false)$/.test(words[at + 1] ?? ''))) return undefined;
    const value = isSwitch ? 'true' : (attached ?? words[++at] ?? '');
    if (!isPlain(value)) return undefined;
    values.set(flag, [...(values.get(flag) ?? []), value]);
  }
  return [paths, values];
}

/**
 * Reads the arguments of `sim run` as they are commonly written. For any other spelling, and for every mistake, it
 * returns undefined, which leaves them to yargs.
 */
export function readQuickly(args: readonly string[], table: Flags): RunValues | undefined {
  const [paths, values] = splitWords(args[0] === 'run' ? args.slice(1) : args, table) ?? [];
  if (!paths || !values || paths.length > 2 || paths.includes('')) return undefined;
  const [input, output] = paths;
  if (isCommandName(input ?? '') || (output === 'help' && values.size > 0)) return undefined;
  try {
    const flags = [...values].map(([flag, words]): [string, unknown] => {
      const option = table[flag]!;
      return [flag, 'type' in option || option.coerce(words.length === 1 ? words[0]! : words)];
    });
    return { ...Object.fromEntries(flags), input, output };
  } catch {
    return undefined;
  }
}

/** `canPlay` picks the runs that `play` can do, if it cannot do all. */
export function createQuickRun(
  games: readonly Runner[],
  play: (run: OpenedRun) => void,
  canPlay: (options: RunValues) => boolean = () => true,
): QuickRun {
  return (args) => {
    const options = readQuickly(args, buildFlags(buildRunOptions(games)));
    if (!options || !canPlay(options)) return false;
    try {
      play(openRun(games, options, { readInput, writeOutput, warn: (message) => printLog('warn', message) }));
    } catch (error) {
      reportFailure(error);
    }
    return true;
  };
}
