import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { onPath, readBytes } from '../../core/files.ts';
import { isScenarioPath } from '../../core/game-input.ts';
import { unlessRefused } from '../../core/input-error.ts';
import { given } from '../../core/lists.ts';
import { decode } from '../../core/text-file.ts';
import { readYaml } from '../../core/yaml.ts';
import { isFolder } from './inputs.ts';
import { findFilesFolder } from './kattis.ts';

const GOES_ON = /^[./]?[\p{L}\p{N}_-]/u;

/** Whether a text holds a path whole: `_maps/cove.txt` holds neither `_maps` nor `_maps/cove`. */
function holdsPath(text: string, path: string): boolean {
  for (let at = text.indexOf(path); at !== -1; at = text.indexOf(path, at + 1)) {
    const after = text.slice(at + path.length, at + path.length + 2);
    if (!/\w/.test(text.charAt(at - 1)) && !GOES_ON.test(after)) return true;
  }
  return false;
}

/** Each object is visited once, since YAML's aliases can repeat one without end. */
function stringsIn(data: unknown, seen = new Set<object>()): string[] {
  if (typeof data === 'string') return [data];
  if (!(data instanceof Object) || seen.has(data)) return [];
  seen.add(data);
  return Object.entries(data)
    .flat()
    .flatMap((child) => stringsIn(child, seen));
}

/** In a scenario, a path may be spelled with escapes, and a comment names nothing. */
function textOf(path: string, content: Buffer): string {
  const data = isScenarioPath(path) ? unlessRefused(() => readYaml(decode(path, content)).data) : undefined;
  return data === undefined ? content.toString() : stringsIn(data).join('\n');
}

const entriesOf = (folder: string): string[] => onPath('read', folder, () => readdirSync(folder)).sort();

/** The files under `name` that a text names, by their own paths or by that of a folder around them. */
function namedFiles(folder: string, name: string, text: string, isInNamed = false): string[] {
  if (!isInNamed && !text.includes(name)) return [];
  const [path, isNamed] = [join(folder, name), isInNamed || holdsPath(text, name)];
  if (!isFolder(path)) return isNamed ? [path] : [];
  return entriesOf(path).flatMap((entry) => namedFiles(folder, `${name}/${entry}`, text, isNamed));
}

/**
 * What lies beside the inputs under names that start with `_` may hold answers, so a case gets only what it names.
 * It also gets all of its own folder `NAME.files`.
 */
export class SideFiles {
  private readonly entries = new Map<string, string[]>();
  private readonly contents = new Map<string, Buffer>();

  /** Every case gets the side files that `command` names. */
  constructor(
    private readonly command = '',
    private readonly read = readBytes,
  ) {}

  /** The paths and contents of an input and of its side files. */
  withInput(input: string): (readonly [string, Buffer])[] {
    const content = this.read(input);
    const folder = dirname(input);
    const entries = this.entries.get(folder) ?? entriesOf(folder).filter((name) => name.startsWith('_'));
    this.entries.set(folder, entries);
    const text = entries.length === 0 ? '' : `${this.command}\n${textOf(input, content)}`;
    const named = [
      ...entries.flatMap((name) => namedFiles(folder, name, text)),
      ...given(findFilesFolder(input)).flatMap((name) => namedFiles(folder, name, text, true)),
    ];
    for (const path of named) if (!this.contents.has(path)) this.contents.set(path, this.read(path));
    return [[input, content], ...named.map((path) => [path, this.contents.get(path)!] as const)];
  }

  /** The files right beside the inputs that none has named. */
  unused(): string[] {
    return [...this.entries]
      .flatMap(([folder, names]) => names.map((name) => join(folder, name)))
      .filter((path) => !this.contents.has(path) && unlessRefused(() => !isFolder(path)));
  }
}
