import { isCommandName } from '../command-names.ts';
import type { OptionTable } from '../options.ts';
import type { RunArguments } from './options.ts';

const FLAG = /^(?:-(\w)|--(\w[\w-]+)(?:=(.*))?)$/s;

/** yargs takes the quotes off a value. */
const isPlain = (word: string): boolean => /^(-$|[^-'"])/.test(word);

/** The paths, and the words that were given for each flag. */
function split(words: readonly string[], table: OptionTable): [string[], Map<string, string[]>] | undefined {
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
 * Reads the arguments of `sim run` as they are commonly written, since loading yargs takes longer than most games.
 * For any other spelling, and for every mistake, it gives nothing, and leaves them to yargs.
 */
export function readQuickly(args: readonly string[], table: OptionTable): RunArguments | undefined {
  const [paths, values] = split(args[0] === 'run' ? args.slice(1) : args, table) ?? [];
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
