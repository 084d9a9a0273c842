import * as z from 'zod';
import { listed, quote, unknown } from './wording.ts';

interface Fault {
  readonly reason: string;
  readonly path: readonly PropertyKey[];
  readonly part: 'key' | 'value';
}

const TYPE_NAMES: Partial<Record<string, string>> = {
  array: 'a list',
  boolean: 'true or false',
  int: 'a whole number',
  number: 'a number',
  object: 'a set of `name: value` fields',
  record: 'a set of `name: value` fields',
  string: 'text',
};

/** The fields that a schema allows at a path. */
function listFieldsAt(schema: z.core.$ZodType | undefined, path: readonly PropertyKey[]): string[] {
  if (schema instanceof z.ZodOptional || schema instanceof z.ZodDefault || schema instanceof z.ZodNullable) {
    return listFieldsAt(schema.unwrap(), path);
  }
  if (schema instanceof z.ZodArray) return listFieldsAt(schema.element, path.slice(1));
  if (schema instanceof z.ZodRecord) return listFieldsAt(schema.valueType, path.slice(1));
  if (!(schema instanceof z.ZodObject)) return [];
  const shape = schema.shape as z.core.$ZodShape;
  return path.length === 0 ? Object.keys(shape) : listFieldsAt(shape[String(path[0])], path.slice(1));
}

function shown(value: unknown): string {
  if (typeof value === 'string') return quote(value);
  if (typeof value === 'number' || typeof value === 'boolean') return String(value);
  if (value === null) return 'empty';
  return Array.isArray(value) ? 'a list' : 'a set of fields';
}

function explainIssue(issue: z.core.$ZodIssue, name: string): string {
  if (issue.input === undefined && issue.code !== 'custom') return `${name} is missing`;
  switch (issue.code) {
    case 'invalid_type':
      return `${name} must be ${TYPE_NAMES[issue.expected] ?? issue.expected}, not ${shown(issue.input)}`;
    case 'invalid_value':
      return typeof issue.input === 'string'
        ? unknown(name, issue.input, issue.values.map(String))
        : `${name} must be one of ${issue.values.map(String).join(', ')}, not ${shown(issue.input)}`;
    case 'too_small':
      return bound(issue, name, issue.inclusive ? 'at least' : 'above', issue.minimum);
    case 'too_big':
      return bound(issue, name, issue.inclusive ? 'at most' : 'below', issue.maximum);
    case 'invalid_union': {
      const types = issue.errors.flat().map((one) => one.code === 'invalid_type' && TYPE_NAMES[one.expected]);
      return types.length > 0 && types.every((type) => typeof type === 'string')
        ? `${name} must be ${listed([...new Set(types)])}, not ${shown(issue.input)}`
        : `${name} cannot be ${shown(issue.input)}`;
    }
    default:
      return `${name}: ${issue.message}`;
  }
}

function bound({ input }: z.core.$ZodIssue, name: string, relation: string, limit: number | bigint): string {
  if (Array.isArray(input)) return `${name} must list ${relation} ${limit}, not ${input.length}`;
  if (typeof input === 'string') return `the length of ${name} must be ${relation} ${limit}`;
  return `${name} must be ${relation} ${limit}, not ${shown(input)}`;
}

/** Puts a schema's complaint in the words of the person who wrote the file. */
export function describeIssue(issue: z.core.$ZodIssue, schema: z.ZodType): Fault {
  // A value that has the outer shape of one alternative is at fault further in.
  const inner = issue.code === 'invalid_union' && issue.errors.flat().find(({ path }) => path.length > 0);
  if (inner) return describeIssue({ ...inner, path: [...issue.path, ...inner.path] }, schema);
  if (issue.code === 'unrecognized_keys') {
    const key = issue.keys[0]!;
    return {
      reason: unknown('field', key, listFieldsAt(schema, issue.path)),
      path: [...issue.path, key],
      part: 'key',
    };
  }
  const field = issue.path.findLast((step) => typeof step === 'string') ?? 'the file';
  const isEntry = typeof issue.path.at(-1) === 'number' && issue.code !== 'invalid_value';
  const name = isEntry ? `an entry of ${field}` : field;
  return { reason: explainIssue(issue, name), path: issue.path, part: 'value' };
}
