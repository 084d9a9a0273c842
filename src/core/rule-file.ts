import { readTable } from './csv.ts';
import { InputError } from './input-error.ts';
import type { Setting } from './rule-table.ts';
import type { TextFile } from './text-file.ts';
import { quote } from './wording.ts';

/** Reads `key,value` rows. */
export function readRuleFile(file: TextFile): Setting[] {
  const lines = new Map<string, number | undefined>();
  return readTable(file, ['key', 'value'], { headerOptional: true }).map(({ key, value }) => {
    const earlier = lines.get(key.text.toLowerCase());
    if (earlier !== undefined)
      throw new InputError(`${quote(key.text)} is already set on line ${earlier}`, key.place);
    lines.set(key.text.toLowerCase(), key.place.line);
    return { key: key.text, value: value.text, place: key.place, valuePlace: value.place };
  });
}
