// An option is one row of a table. `cli/flags.ts` makes the row's flag, and `option-schemas.ts` checks its value in a
// file or a library call. This file loads no library, since the quick start of `sim run` needs it.
import type * as z from 'zod';
import type { NumberRange } from './numbers.ts';
import type { RuleValues } from './rule-table.ts';

/** How a value is written. A `list` is a flag that may be repeated, and `data` has no flag. */
export type ValueForm =
  | { readonly kind: 'switch' | 'list' | 'rules' | 'data' }
  | { readonly kind: 'number'; readonly range: NumberRange }
  | {
      readonly kind: 'choice';
      readonly choices: readonly string[];
      /** Reads a positional argument before it is looked up among the choices. */
      readonly parse?: (text: string) => string;
    }
  | {
      readonly kind: 'text' | 'path';
      readonly mayBeEmpty?: boolean;
      readonly parse?: (text: string) => unknown;
      /** What a shell offers to complete it with. */
      readonly suggestions?: readonly string[];
    };

/** The type of an option: `Data` in a file or a library call, and `Flag` on the command line. */
export interface OptionType<Data = unknown, Flag = Data> {
  readonly form: ValueForm;
  /**
   * Checks the data, where the form alone does not describe it. `path` is the schema for a path inside the data.
   * @internal The library's declarations leave this out, so that they need no zod.
   */
  readonly schema?: (path: z.ZodType<string, string>) => z.ZodType;
  /** Never set. It only carries the two types. */
  readonly values?: { readonly data: Data; readonly flag: Flag };
}

export const SWITCH: OptionType<boolean> = { form: { kind: 'switch' } };
export const TEXT: OptionType<string> = { form: { kind: 'text' } };
export const TEXT_OR_EMPTY: OptionType<string> = { form: { kind: 'text', mayBeEmpty: true } };
/** A path in a file starts at that file's folder. */
export const PATH: OptionType<string> = { form: { kind: 'path' } };
export const LIST: OptionType<readonly string[]> = { form: { kind: 'list' } };
/** Changes to the rule table by key, or the path of a rule file on the command line. */
export const RULES: OptionType<RuleValues, string> = { form: { kind: 'rules' } };

export const numberWithin = (range: NumberRange): OptionType<number> => ({ form: { kind: 'number', range } });

export const countUpTo = (max: number): OptionType<number> => numberWithin({ kind: 'whole', min: 1, max });

export const oneOf = <const Choice extends string>(choices: readonly Choice[]): OptionType<Choice> => ({
  form: { kind: 'choice', choices },
});

export const parsedWith = <Value>(parse: (text: string) => Value): OptionType<Value> => ({
  form: { kind: 'text', parse },
});

/** Names, which a flag separates with commas. */
export const NAMES: OptionType<readonly string[]> = {
  form: { kind: 'text', parse: (text) => text.split(',').map((name) => name.trim()) },
};

export interface Option {
  readonly type: OptionType;
  /** Shown by `--help`, in the JSON Schema and in the library's declarations. */
  readonly help: string;
  /** Replaces `help` in the last two, where a file or a library call writes the value in another way than the flag. */
  readonly dataHelp?: string;
  /** A value is added to the help. A function's result differs by machine, so the help must describe it. */
  readonly default?: string | number | boolean | (() => unknown);
  /** With `flagOrField`, a file may give the value. With `onCommandLine`, a library call may leave it out. */
  readonly required?: true | 'flagOrField' | 'onCommandLine';
  /** Its name on the command line, if that is not the row's name with dashes. */
  readonly flag?: string;
  /** Positional arguments are read in the table's order. */
  readonly positional?: true;
  /** The heading under which `--help` lists it, in place of "Options". */
  readonly heading?: string;
  readonly notInLibrary?: true;
}

/** Options by their names in code and in the library. */
export type OptionTable = Readonly<Record<string, Option>>;

/** The names of the rows that have these traits. */
export type RowsWith<Table, Traits> = {
  [Name in keyof Table]: Table[Name] extends Traits ? Name : never;
}[keyof Table];

/** Where a value comes from: a file or a library call, or the command line. */
type ValueSource = 'data' | 'flag';
type RowValue<Row extends Option, From extends ValueSource> = NonNullable<Row['type']['values']>[From];

/** A table's values from one source or from either, of which those named in `Present` are never missing. */
export type OptionValues<
  Table extends OptionTable,
  From extends ValueSource = ValueSource,
  Present = never,
> = {
  readonly [Name in keyof Table as Name extends Present ? Name : never]: RowValue<Table[Name], From>;
} & {
  readonly [Name in keyof Table as Name extends Present ? never : Name]?:
    RowValue<Table[Name], From> | undefined;
};

export type FlagValues<Table extends OptionTable> = OptionValues<
  Table,
  'flag',
  RowsWith<Table, { required: true | 'onCommandLine' }>
>;

export type LibraryOptions<Table extends OptionTable> = OptionValues<
  Omit<Table, RowsWith<Table, { notInLibrary: true }>>,
  'data',
  RowsWith<Table, { required: true | 'flagOrField' }>
>;

type Defaults<Table extends OptionTable> = {
  readonly [Name in RowsWith<Table, { default: unknown }>]: RowValue<Table[Name], 'data'>;
};

/** `buildTimeout` as `build-timeout`. */
export const toDashed = (name: string): string =>
  name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);

/** The help of an option, with its default. */
export function describeOption(
  option: Pick<Option, 'help' | 'dataHelp' | 'default'>,
  source: ValueSource,
): string {
  const { default: value } = option;
  const help = (source === 'data' ? option.dataHelp : undefined) ?? option.help;
  if (value === undefined || typeof value === 'function') return help;
  const shown = typeof value === 'boolean' ? (value ? 'on' : 'off') : value;
  return `${help} (default: ${shown})`;
}

export function fillDefaults<Table extends OptionTable, Values extends object>(
  table: Table,
  values: Values,
): Values & Defaults<Table> {
  const filled = { ...values } as Record<string, unknown>;
  for (const [name, { default: value }] of Object.entries(table))
    if (value !== undefined) filled[name] ??= typeof value === 'function' ? value() : value;
  return filled as Values & Defaults<Table>;
}

/** The values of one table's options, out of those of a larger table. */
export const pickValues = (table: OptionTable, values: object): Record<string, unknown> =>
  Object.fromEntries(Object.keys(table).map((name) => [name, (values as Record<string, unknown>)[name]]));

/** The flag of the first of a table's options that has a value, such as `--build-timeout`. */
export function findGivenFlag(table: OptionTable, values: object): string | undefined {
  const [name] = Object.entries(pickValues(table, values)).find(([, value]) => value !== undefined) ?? [];
  return name && `--${table[name]!.flag ?? toDashed(name)}`;
}
