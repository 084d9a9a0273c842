// Turns the rows of a table of options into flags, in the form that both yargs and the quick start read.
import type { Options } from 'yargs';
import { InputError } from '../core/input-error.ts';
import { readNumber } from '../core/numbers.ts';
import { describeOption, toDashed, type Option, type OptionTable, type ValueForm } from '../core/options.ts';
import { unknown } from '../core/wording.ts';

/** A flag whose value `coerce` reads from text. Yargs alone would take `--jobs two` as NaN, and a repeat as a list. */
interface ValueFlag extends Pick<Options, 'choices' | 'string' | 'number' | 'nargs'> {
  readonly coerce: (given: string | string[]) => unknown;
}

type Flag = (ValueFlag | { readonly type: 'boolean' }) & Pick<Options, 'describe' | 'demandOption' | 'group'>;

/** By name, without the leading dashes. */
export type Flags = Readonly<Record<string, Flag>>;

export const toFlagName = (name: string, { flag }: Option): string => flag ?? toDashed(name);

export const isDemanded = ({ required }: Option): boolean =>
  required === true || required === 'onCommandLine';

function parseValue(name: string, form: ValueForm, text: string): unknown {
  if (text === '' && !('mayBeEmpty' in form && form.mayBeEmpty))
    throw new InputError(`--${name} needs a value`);
  switch (form.kind) {
    case 'number':
      return readNumber({ text }, `--${name}`, form.range);
    case 'choice':
      if (form.choices.includes(text.toLowerCase())) return text.toLowerCase();
      throw new InputError(unknown(`--${name}`, text, form.choices));
    case 'text':
      return form.parse ? form.parse(text) : text;
    default:
      return text;
  }
}

function buildFlag(name: string, option: Option): Flag {
  const { form } = option.type;
  const describe = describeOption(option, 'flag');
  const common = { describe, demandOption: isDemanded(option), group: option.heading };
  if (form.kind === 'switch') {
    const hint = option.default === true ? `; turned off by --no-${name}` : '';
    return { ...common, describe: describe + hint, type: 'boolean' };
  }
  const withValue = { ...common, string: true, nargs: 1 };
  if (form.kind === 'list')
    return { ...withValue, describe: `${describe} (repeatable)`, coerce: (given) => [given].flat() };
  return {
    ...withValue,
    // This only labels the flag in the help: beside `string`, yargs still hands over the text as it was typed.
    number: form.kind === 'number',
    ...(form.kind === 'choice' && { choices: form.choices }),
    coerce(given) {
      if (Array.isArray(given)) throw new InputError(`--${name} is given more than once`);
      return parseValue(name, form, given);
    },
  };
}

export function buildFlags(table: OptionTable): Flags {
  const flags = Object.entries(table)
    .filter(([, { positional, type }]) => !positional && type.form.kind !== 'data')
    .map(([name, option]): [string, Flag] => {
      const flag = toFlagName(name, option);
      return [flag, buildFlag(flag, option)];
    });
  return Object.fromEntries(flags);
}
