import { isMap, isNode, isScalar, parseDocument } from 'yaml';
import { Fields, type Path } from './fields.ts';
import { InputError, type Place } from './input-error.ts';
import { placeAt, withLineFeeds, type TextFile } from './text-file.ts';
import { grouped } from './wording.ts';

/** Far above any real scenario, and low enough for the YAML parser to stay within seconds. */
const MAX_LENGTH = 4 * 2 ** 20;

/** Reads a YAML or JSON file. */
export function readYaml(source: TextFile): Fields {
  const file = withLineFeeds(source);
  if (file.text.length > MAX_LENGTH) {
    const reason = `longer than the limit of ${grouped(MAX_LENGTH)} characters for YAML and JSON`;
    throw new InputError(reason, { file: file.name });
  }
  const document = parseDocument(file.text, { prettyErrors: false, logLevel: 'silent', stringKeys: true });
  const [error] = document.errors;
  if (error) throw new InputError(`not valid YAML or JSON: ${error.message}`, placeAt(file, error.pos[0]));
  // The field is for editors alone.
  if (isMap(document.contents)) document.delete('$schema');

  function placeOf(path: Path, part: 'key' | 'value' = 'value'): Place {
    const parent: unknown = document.getIn(path.slice(0, -1), true);
    const node: unknown =
      part === 'key' && isMap(parent)
        ? parent.items.find(({ key }) => isScalar(key) && key.value === path.at(-1))?.key
        : document.getIn(path, true);
    if (isNode(node) && node.range) return placeAt(file, node.range[0]);
    return path.length > 0 ? placeOf(path.slice(0, -1)) : placeAt(file, 0);
  }

  try {
    return new Fields(document.toJS() ?? {}, placeOf);
  } catch (failure) {
    throw new InputError(`not valid YAML: ${(failure as Error).message}`, placeAt(file, 0));
  }
}
