import { isUtf8 } from 'node:buffer';
import {
  accessSync,
  constants,
  existsSync,
  lstatSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { onPath } from '../../core/files.ts';
import { InputError } from '../../core/input-error.ts';
import { groupBy } from '../../core/lists.ts';
import { byName } from '../gradebook/gradebook.ts';
import { readableName } from '../programs/tree.ts';
import { BadArchive } from './archives/archive.ts';
import { detectFormat } from './archives/formats.ts';
import { listZip, zipArchive, type ZipEntry } from './archives/zip.ts';
import { isLitter } from './names.ts';

// Paths on the teacher's disk are bytes here, since a string cannot hold a name that is not UTF-8.

const joinBytes = (folder: Buffer, name: Buffer): Buffer => Buffer.concat([folder, Buffer.from('/'), name]);

export const findRealPath = (path: Buffer | string): Buffer | undefined =>
  existsSync(path) ? realpathSync.native(path, 'buffer') : undefined;

/** Node turns each invalid byte of an argument into U+FFFD. This lists the paths that the argument may have been. */
export function resolveArgument(argument: string): Buffer[] {
  const at = argument.lastIndexOf('\ufffd');
  if (at === -1 || existsSync(argument)) return [Buffer.from(argument)];
  const start = argument.lastIndexOf('/', at) + 1;
  const [name] = argument.slice(start).split('/') as [string];
  const rest = Buffer.from(argument.slice(start + name.length));
  const paths = resolveArgument(argument.slice(0, start) || './')
    .filter((parent) => existsSync(parent))
    .flatMap((parent) =>
      readdirSync(parent, 'buffer')
        .filter((child) => child.toString() === name)
        .map((child) => Buffer.concat([parent, child, rest])),
    );
  return paths.length > 0 ? paths.sort((a, b) => a.compare(b)) : [Buffer.from(argument)];
}

const readBaseName = (path: Buffer): string => readableName(basename(path.toString('latin1')));

/** A string that leads to a path: the path itself, or else a link to it in `scratch`. */
export function toStringPath(path: Buffer, scratch: string): string {
  if (isUtf8(path)) return path.toString();
  const link = join(mkdtempSync(join(scratch, 'link-')), 'link');
  symlinkSync(realpathSync.native(path, 'buffer'), link);
  return link;
}

const MAX_CLASS_FILES = 500_000;
/** No source that a person wrote is larger. */
const MAX_TEXT_BYTES = 1 << 20;

/** A file or a folder of the class. */
export type Item = { readonly name: string; readonly isFolder: boolean } & (
  | { readonly path: Buffer }
  /** In the class's zip. The entries' paths start from the item, so a file's own is empty. */
  | { readonly entries: readonly ZipEntry[] }
);

export const readItem = (path: Buffer): Item => ({
  name: readBaseName(path),
  isFolder: existsSync(path) && statSync(path).isDirectory(),
  path,
});

function listZipItems(entries: readonly ZipEntry[]): Item[] {
  const groups = groupBy(entries, ({ path }) => path.split('/', 1)[0]!);
  groups.delete('');
  return [...groups].map(([name, inside]) => ({
    name,
    isFolder: inside.some(({ path, kind }) => path !== name || kind === 'folder'),
    entries: inside.map((entry) => ({ ...entry, path: entry.path.slice(name.length + 1) })),
  }));
}

export function listItems(folder: Item): Item[] {
  if (!folder.isFolder) return [];
  const items =
    'entries' in folder
      ? listZipItems(folder.entries)
      : onPath('read', folder.path.toString(), () => readdirSync(folder.path, 'buffer')).map((name) =>
          readItem(joinBytes(folder.path, name)),
        );
  return items.filter(({ name }) => !isLitter(name)).sort(byName);
}

/** Whether a folder has an item of this name. */
export const holds = (folder: Item, name: string): boolean =>
  'path' in folder
    ? existsSync(joinBytes(folder.path, Buffer.from(name)))
    : folder.entries.some(({ path }) => path === name || path.startsWith(`${name}/`));

export const isLink = (item: Item): boolean => 'path' in item && lstatSync(item.path).isSymbolicLink();

/** The files in a folder at any depth, but for hidden ones. Links are not followed. */
export const listFiles = (folder: Item): Item[] =>
  listItems(folder)
    .filter((item) => !item.name.startsWith('.') && !isLink(item))
    .flatMap((item) => (item.isFolder ? listFiles(item) : item));

/** The text of a file, or '' if it is large or damaged. Damage is reported when the submission is opened. */
export async function readSmallText(file: Item): Promise<string> {
  if ('path' in file) {
    const stats = statSync(file.path, { throwIfNoEntry: false });
    if (!stats?.isFile() || stats.size > MAX_TEXT_BYTES) return '';
    return onPath('read', file.path.toString(), () => readFileSync(file.path, 'utf8'));
  }
  const chunks: Uint8Array[] = [];
  try {
    const small = file.entries.filter(({ path, size }) => path === '' && size <= MAX_TEXT_BYTES);
    await zipArchive(small)(() => (chunk) => chunks.push(chunk));
  } catch (error) {
    if (!(error instanceof BadArchive)) throw error;
  }
  return Buffer.concat(chunks).toString();
}

/** A zip on disk as a folder, or nothing if the item is no zip that can be read. */
export async function openZip(item: Item): Promise<Item | undefined> {
  if (item.isFolder || !('path' in item) || !/\.zip$/i.test(item.name)) return undefined;
  try {
    return { name: item.name, isFolder: true, entries: await listZip(item.path, MAX_CLASS_FILES) };
  } catch {
    return undefined;
  }
}

/** The folder or the zip that `--class` names, as a folder. */
export async function openClass(file: string): Promise<Item> {
  const [path] = resolveArgument(file) as [Buffer];
  const stats = onPath('read', file, () => {
    accessSync(path, constants.R_OK);
    return statSync(path);
  });
  if (stats.isDirectory()) return readItem(path);
  if (!stats.isFile() || (await detectFormat(path)) !== 'zip')
    throw new InputError('is neither a zip nor a folder; unpack it, and name its folder', { file });
  try {
    return { name: basename(file), isFolder: true, entries: await listZip(path, MAX_CLASS_FILES) };
  } catch (error) {
    if (!(error instanceof BadArchive)) throw error;
    throw new InputError(`${error.message}; download it again, or unpack it and name its folder`, { file });
  }
}
