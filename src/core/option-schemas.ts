// Checks the values that a file or a library call gives for a table of options.
import * as z from 'zod';
import { Fields } from './fields.ts';
import { InputError } from './input-error.ts';
import type { NumberRange } from './numbers.ts';
import {
  describeOption,
  type LibraryOptions,
  type Option,
  type OptionTable,
  type OptionType,
  type OptionValues,
} from './options.ts';
import { nearMiss, unknown } from './wording.ts';

export type PathSchema = z.ZodType<string, string>;
type SchemaSource<Data> = z.ZodType<Data> | ((path: PathSchema) => z.ZodType<Data>);

export const textSchema = z.string().min(1);

export const rangeSchema = ({ kind, min, max }: NumberRange): z.ZodNumber =>
  (kind === 'whole' ? z.int() : z.number()).min(min).max(max);

/** An object whose own fields are the entries. A `Map` or a list would pass for an empty one, and is refused. */
export const plainObjectSchema = <Value>(): z.ZodType<Readonly<Record<string, Value>>> =>
  z.custom<Readonly<Record<string, Value>>>(
    (value) => typeof value === 'object' && value !== null && !(Symbol.iterator in value || 'then' in value),
    'must be an object of `name: value` fields',
  );

export const functionSchema = <Callback>(): z.ZodType<Callback> =>
  z.custom<Callback>((value) => typeof value === 'function', 'must be a function');

/** A type that is written as `flagType` on the command line, and as the schema says in a file or a library call. */
export const flagOrData = <Flag, Data>(
  flagType: OptionType<unknown, Flag>,
  schema: SchemaSource<Data>,
): OptionType<Data, Flag> => ({
  form: flagType.form,
  schema: typeof schema === 'function' ? schema : () => schema,
});

/** A type that has no flag. */
export const dataOnly = <Data>(schema: SchemaSource<Data>): OptionType<Data, never> =>
  flagOrData<never, Data>({ form: { kind: 'data' } }, schema);

function buildTypeSchema({ form, schema }: OptionType, path: PathSchema): z.ZodType {
  if (schema) return schema(path);
  switch (form.kind) {
    case 'switch':
      return z.boolean();
    case 'number':
      return rangeSchema(form.range);
    case 'choice':
      return z.enum(form.choices);
    case 'text':
      return form.mayBeEmpty ? z.string() : textSchema;
    case 'path':
      return path;
    case 'list':
      return z.array(z.string());
    case 'rules':
      // The rule table judges the values.
      return plainObjectSchema();
    case 'data':
      return z.unknown();
  }
}

function buildFieldSchema(option: Option, path: PathSchema): z.ZodType {
  const schema = buildTypeSchema(option.type, path);
  return (option.required === true ? schema : schema.optional()).describe(describeOption(option, 'data'));
}

/** The schema of each option as a field of a file. It fills in no default, so that what was given can be told. */
export const buildShape = (table: OptionTable, path: PathSchema = textSchema): Record<string, z.ZodType> =>
  Object.fromEntries(Object.entries(table).map(([name, option]) => [name, buildFieldSchema(option, path)]));

/** Checks the fields that a table names, and passes over any others. */
export const readFields = <Table extends OptionTable>(
  fields: Fields,
  table: Table,
): OptionValues<Table, 'data'> => fields.read(z.object(buildShape(table)));

/** Checks one argument of a library call, which errors call `name`. */
export function readArgument<Value>(name: string, value: unknown, schema: z.ZodType<Value>): Value {
  if (ArrayBuffer.isView(value))
    throw new InputError(`${name} is bytes; decode it first, as toString() does`);
  return new Fields({ [name]: value }).read(z.object({ [name]: schema }))[name]!;
}

/** Building a schema takes longer than a small game, and a caller may play thousands. */
const CALL_SCHEMAS = new WeakMap<OptionTable, z.ZodObject>();

function findCallSchema(table: OptionTable): z.ZodObject {
  if (!CALL_SCHEMAS.has(table)) {
    const rows = Object.entries(table).filter(([, { notInLibrary }]) => !notInLibrary);
    CALL_SCHEMAS.set(table, z.object(buildShape(Object.fromEntries(rows))));
  }
  return CALL_SCHEMAS.get(table)!;
}

/**
 * Checks the options of a library call, and returns a field for each one that the library takes. A near miss of an
 * option's name is refused. Any other field is the caller's own, and is passed over.
 */
export function readOptions<Table extends OptionTable>(
  options: unknown,
  table: Table,
): LibraryOptions<Table> {
  const given = readArgument('options', options, plainObjectSchema());
  const schema = findCallSchema(table);
  const names = Object.keys(schema.shape);
  // `games` and `name` are words of their own, and not misspellings of `game`.
  const spellable = names.filter((name) => name !== 'game');
  const misspelt = Object.keys(given).find(
    (name) => given[name] !== undefined && !names.includes(name) && nearMiss(name, spellable) !== undefined,
  );
  if (misspelt !== undefined) throw new InputError(unknown('option', misspelt, names));
  // JavaScript callers often write null for an option that they leave out.
  const fields = new Fields(Object.fromEntries(names.map((name) => [name, given[name] ?? undefined])));
  return fields.read(schema) as LibraryOptions<Table>;
}
