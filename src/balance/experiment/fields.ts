import { Fields } from '../../core/fields.ts';
import { readText } from '../../core/files.ts';
import { InputError, type Place } from '../../core/input-error.ts';
import { readNumber, type Written } from '../../core/numbers.ts';
import type { RuleValue } from '../../core/rule-table.ts';
import { quote } from '../../core/wording.ts';
import { readYaml } from '../../core/yaml.ts';
import type { CommonFields } from './schema.ts';

/** The fields of an experiment file, if there is one, of which `given` replaces some. */
export function readExperimentFields(path: string | undefined, given: Fields): Fields {
  if (path === undefined) return new Fields({}).overriddenBy(given);
  const file = readText(path);
  const fields = readYaml(file);
  if (file.text.trim() === '')
    throw new InputError('the file is empty; expected the fields of an experiment', fields.placeOf([]));
  if (Object.hasOwn(fields.data as object, 'seats')) {
    const reason = 'this is a scenario, which `sim run` plays; an experiment has `bots` in place of `seats`';
    throw new InputError(reason, fields.placeOf(['seats'], 'key'));
  }
  return fields.overriddenBy(given);
}

/** The texts of a field that holds one text or a list of them, each with its place. */
export const listTexts = (fields: Fields, field: string, given: string | readonly string[] = []): Written[] =>
  [given].flat().map((text, at) => ({ text, place: fields.placeOf([field, at]) }));

/** What a `sweep`, `tune` or `aim` gives for one key. */
export interface Entry {
  readonly key: string;
  readonly value: RuleValue | readonly RuleValue[];
  readonly place: Place | undefined;
  readonly valuePlace: Place | undefined;
}

const isTexts = (given: unknown): given is string | readonly string[] =>
  typeof given === 'string' || Array.isArray(given);

export function entriesOf(fields: Fields, field: 'sweep' | 'tune' | 'aim'): Entry[] {
  const given = (fields.data as CommonFields)[field] ?? [];
  if (!isTexts(given)) {
    return Object.entries(given).map(([key, value]) => ({
      key,
      value,
      place: fields.placeOf([field, key], 'key'),
      valuePlace: fields.placeOf([field, key]),
    }));
  }
  return listTexts(fields, field, given).map(({ text, place }) => {
    const at = text.indexOf('=');
    if (at < 1) throw new InputError(`expected a key, "=" and its values, but found ${quote(text)}`, place);
    return { key: text.slice(0, at).trim(), value: text.slice(at + 1), place, valuePlace: place };
  });
}

/** Reads a share, written as a fraction or as a percentage. */
export function readShare({ text, place }: Written, what: string, min: number, max: number): number {
  const number = text.replace(/%\s*$/, '');
  const scale = number === text ? 1 : 100;
  const range = { kind: 'fraction', min: min * scale, max: max * scale } as const;
  return (
    readNumber(
      { text: number, place },
      `${what}, as ${scale === 1 ? 'a fraction' : 'a percentage'},`,
      range,
    ) / scale
  );
}

/** Refuses a key that stands twice among a field's entries. */
export function refuseRepeats(keys: readonly string[], entries: readonly Entry[]): void {
  const at = keys.findIndex((key, index) => keys.indexOf(key) < index);
  if (at !== -1) throw new InputError(`${keys[at]!} is given twice`, entries[at]!.place);
}
