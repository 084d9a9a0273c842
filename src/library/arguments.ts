import * as z from 'zod';
import { Fields } from '../core/fields.ts';
import { InputError } from '../core/input-error.ts';
import type { RuleValues } from '../core/rule-table.ts';
import { nearMiss, unknown } from '../core/wording.ts';

/** An object whose own fields are the entries. A `Map` or a list would pass for an empty one. */
export const byName = <Value>(): z.ZodType<Readonly<Record<string, Value>>> =>
  z.custom<Readonly<Record<string, Value>>>(
    (value) => typeof value === 'object' && value !== null && !(Symbol.iterator in value || 'then' in value),
    'must be an object of `name: value` fields',
  );

/** The rule table judges the values. */
export const RULES: z.ZodType<RuleValues | undefined> = byName<RuleValues[string]>().optional();

/** A game module. Callers have always been free to pass a name here, which the input itself decides. */
export const MODULE = z
  .unknown()
  .optional()
  .transform((game) => (game instanceof Object ? game : undefined));

export const callback = <Callback>(): z.ZodType<Callback> =>
  z.custom<Callback>((value) => typeof value === 'function', 'must be a function');

export const ON_PROGRESS = callback<(done: number, total: number) => void>().optional();
export const ON_WARNING = callback<(message: string) => void>().optional();

/** Checks one argument of a library call, which errors call `name`. */
export function readArgument<Value>(name: string, value: unknown, schema: z.ZodType<Value>): Value {
  if (ArrayBuffer.isView(value))
    throw new InputError(`${name} is bytes; decode it first, as toString() does`);
  return new Fields({ [name]: value }).read(z.object({ [name]: schema }))[name]!;
}

/** Checks a call's options. A near miss of one is refused; any other field is the caller's own, and is passed over. */
export function readOptions<Shape extends z.ZodRawShape>(
  options: unknown,
  shape: Shape,
): z.output<z.ZodObject<Shape>> {
  const given = readArgument('options', options, byName());
  const names = Object.keys(shape);
  // `games` and `name` are words of their own, and no slips.
  const spellable = names.filter((name) => name !== 'game');
  const slip = Object.keys(given).find(
    (name) => given[name] !== undefined && !names.includes(name) && nearMiss(name, spellable) !== undefined,
  );
  if (slip !== undefined) throw new InputError(unknown('option', slip, names));
  // Callers have always been free to write null for an option that they leave out.
  return new Fields(Object.fromEntries(names.map((name) => [name, given[name] ?? undefined]))).read(
    z.object(shape),
  );
}
