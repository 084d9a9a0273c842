import * as z from 'zod';
import { InputError, type Place } from './input-error.ts';
import type { RuleValues, Setting } from './rule-table.ts';
import { describeIssue } from './schema-issue.ts';

export type Path = readonly PropertyKey[];

/** Where the value at a path stands, or its key. For a missing value, where the nearest thing around it does. */
export type PlaceOf = (path: Path, part?: 'key' | 'value') => Place | undefined;

/** The `rules` field of a scenario, an experiment or a variant. */
export const ruleValuesSchema = z.record(z.string(), z.union([z.number(), z.string()]));

/** Data from a file, from flags or from a library call, with the place of each value where it has one. */
export class Fields {
  constructor(
    readonly data: unknown,
    readonly placeOf: PlaceOf = () => undefined,
  ) {}

  /** Checks the data against a schema, and throws its first fault as an input error. */
  read<Value>(schema: z.ZodType<Value>): Value {
    const result = schema.safeParse(this.data, { reportInput: true });
    if (result.success) return result.data;
    // A misspelt field also makes the right one missing, and the misspelling is the cause.
    const { issues } = result.error;
    const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]!;
    const { reason, path, part } = describeIssue(issue, schema);
    throw new InputError(reason, this.placeOf(path, part));
  }

  /** These fields, of which `other` replaces those that it gives a value. */
  overriddenBy(other: Fields): Fields {
    const given = Object.entries(other.read(z.looseObject({}))).filter(([, value]) => value !== undefined);
    const findSource = ([first]: Path): Fields => (given.some(([field]) => field === first) ? other : this);
    this.read(z.object({}));
    return new Fields({ ...(this.data as object), ...Object.fromEntries(given) }, (path, part) =>
      findSource(path).placeOf(path, part),
    );
  }

  /** The rule changes that were read from a path, each with its place. */
  settingsAt(path: Path, values: RuleValues = {}): Setting[] {
    const { placeOf } = this;
    // Finding a place reads the file up to it, so that is left until an error needs it.
    return Object.entries(values).map(([key, value]) => ({
      key,
      value,
      get place() {
        return placeOf([...path, key], 'key');
      },
      get valuePlace() {
        return placeOf([...path, key]);
      },
    }));
  }
}
