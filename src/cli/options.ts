import type { Options } from 'yargs';
import { readText } from '../core/files.ts';
import type { Options as GameOptions } from '../core/game-input.ts';
import type { GameOption } from '../core/game.ts';
import { InputError } from '../core/input-error.ts';
import { readNumber, type NumberRange } from '../core/numbers.ts';
import { readRuleFile } from '../core/rule-file.ts';
import type { Setting } from '../core/rule-table.ts';
import { quote, unknown } from '../core/wording.ts';

/** An option whose value is read from text. Yargs alone would take `--jobs two` as NaN, and a repeat as a list. */
export interface ValueOption<Value> extends Pick<Options, 'choices' | 'string' | 'number' | 'nargs'> {
  readonly describe: string;
  readonly coerce: (given: string | string[]) => Value;
}

export interface SwitchOption {
  readonly type: 'boolean';
  readonly describe: string;
}

/** By flag, without its dashes. */
export type OptionTable = Readonly<Record<string, ValueOption<unknown> | SwitchOption>>;

export function valueOption<Value>(
  flag: string,
  describe: string,
  read: (text: string) => Value,
): ValueOption<Value> {
  const coerce = (given: string | string[]): Value => {
    if (Array.isArray(given)) throw new InputError(`--${flag} is given more than once`);
    if (given === '') throw new InputError(`--${flag} needs a value`);
    return read(given);
  };
  return { describe, string: true, nargs: 1, coerce };
}

export const textOption = (flag: string, describe: string): ValueOption<string> =>
  valueOption(flag, describe, (text) => text);

export const numberOption = (flag: string, describe: string, range: NumberRange): ValueOption<number> => ({
  ...valueOption(flag, describe, (text) => readNumber({ text }, `--${flag}`, range)),
  // This only labels the flag in the help: beside `string`, yargs still hands over the text as it was typed.
  number: true,
});

export function choiceOption<const Choice extends string>(
  flag: string,
  describe: string,
  choices: readonly Choice[],
): ValueOption<Choice> {
  const read = (text: string): Choice => {
    const chosen = choices.find((choice) => choice === text.toLowerCase());
    if (chosen === undefined) throw new InputError(unknown(`--${flag}`, text, choices));
    return chosen;
  };
  return { ...valueOption(flag, describe, read), choices };
}

export const repeatableOption = (describe: string): ValueOption<string[]> => ({
  describe: `${describe} (repeatable)`,
  string: true,
  nargs: 1,
  coerce: (given) => [given].flat(),
});

export const switchOption = (describe: string): SwitchOption => ({ type: 'boolean', describe });

/** The flags for options that games declare, and a way to pick their values out of the parsed arguments. */
export function flagsFor(declarations: readonly Readonly<Record<string, GameOption>>[]): {
  flags: OptionTable;
  valuesIn: (args: GameOptions) => GameOptions;
} {
  const flags = declarations.flatMap((declared) =>
    Object.entries(declared).map(([flag, { description, range }]): [string, OptionTable[string]] => [
      flag,
      range ? numberOption(flag, description, range) : switchOption(description),
    ]),
  );
  return {
    flags: Object.fromEntries(flags),
    valuesIn: (args) => Object.fromEntries(flags.map(([flag]) => [flag, args[flag]])),
  };
}

export const RULE_OPTIONS = {
  rules: textOption('rules', 'A CSV file of key,value rows that change the rules'),
  set: repeatableOption('One rule change as key=value; wins over --rules'),
};

function readSetting(text: string): Setting {
  const place = { file: '--set' };
  const at = text.indexOf('=');
  if (at < 1) throw new InputError(`expected key=value, but found ${quote(text)}`, place);
  return { key: text.slice(0, at), value: text.slice(at + 1), place };
}

/** The changes asked for by `RULE_OPTIONS`, in rising precedence. */
export function settingsFrom({
  rules,
  set = [],
}: {
  rules?: string | undefined;
  set?: string[] | undefined;
}): Setting[] {
  return [...(rules === undefined ? [] : readRuleFile(readText(rules))), ...set.map(readSetting)];
}
