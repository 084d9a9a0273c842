import { isMap, isNode, isScalar, parseDocument, type Document } from 'yaml';
import * as z from 'zod';
import { InputError, type Place } from './input-error.ts';
import type { RuleValues, Setting } from './rule-table.ts';
import { placeAt, withLineFeeds, type TextFile } from './text-file.ts';
import { grouped } from './wording.ts';
import { describeIssue } from './schema-issue.ts';

export type Path = readonly PropertyKey[];

/** Far above any real scenario, and low enough for the YAML parser to stay within seconds. */
const MAX_DOCUMENT_LENGTH = 4 * 2 ** 20;

/** The `rules` field of a scenario, an experiment or a variant. */
export const ruleValuesSchema = z.record(z.string(), z.union([z.number(), z.string()]));

/** A YAML or JSON file that remembers where each of its values stands. */
export class DataFile {
  readonly file: TextFile;
  readonly data: unknown;
  private readonly document: Document;

  constructor(source: TextFile) {
    const file = (this.file = withLineFeeds(source));
    if (file.text.length > MAX_DOCUMENT_LENGTH) {
      const reason = `longer than the limit of ${grouped(MAX_DOCUMENT_LENGTH)} characters for YAML and JSON`;
      throw new InputError(reason, { file: file.name });
    }
    this.document = parseDocument(file.text, { prettyErrors: false, logLevel: 'silent', stringKeys: true });
    const [error] = this.document.errors;
    if (error) throw new InputError(`not valid YAML or JSON: ${error.message}`, placeAt(file, error.pos[0]));
    // The field is for editors alone.
    if (isMap(this.document.contents)) this.document.delete('$schema');
    try {
      this.data = this.document.toJS() ?? {};
    } catch (failure) {
      throw new InputError(`not valid YAML: ${(failure as Error).message}`, placeAt(file, 0));
    }
  }

  /** Where the value at a path stands, or its key. For a missing value, where the nearest thing around it does. */
  placeOf(path: Path, part: 'key' | 'value' = 'value'): Place {
    const parent: unknown = this.document.getIn(path.slice(0, -1), true);
    const node: unknown =
      part === 'key' && isMap(parent)
        ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
        : this.document.getIn(path, true);
    if (isNode(node) && node.range) return placeAt(this.file, node.range[0]);
    return path.length > 0 ? this.placeOf(path.slice(0, -1)) : placeAt(this.file, 0);
  }

  /** Checks the whole file against a schema. */
  read<Value>(schema: z.ZodType<Value>): Value {
    return validate(schema, this.data, (path, part) => this.placeOf(path, part));
  }

  /** The rule changes that were read from a path, each with its place. */
  settingsAt(path: Path, values: RuleValues = {}): Setting[] {
    return Object.entries(values).map(([key, value]) => ({
      key,
      value,
      place: this.placeOf([...path, key], 'key'),
      valuePlace: this.placeOf([...path, key]),
    }));
  }
}

/** Checks data against a schema, and throws its first fault as an input error. */
export function validate<Value>(
  schema: z.ZodType<Value>,
  data: unknown,
  placeOf: (path: Path, part: 'key' | 'value') => Place | undefined = () => undefined,
): Value {
  const result = schema.safeParse(data, { reportInput: true });
  if (result.success) return result.data;
  // A misspelt field also makes the right one missing, and the misspelling is the cause.
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0]!;
  const { reason, path, part } = describeIssue(issue, schema);
  throw new InputError(reason, placeOf(path, part));
}
