import { accessSync, constants, existsSync, lstatSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { basename } from 'node:path';
import { onPath } from '../../core/files.ts';
import { InputError } from '../../core/input-error.ts';
import { groupBy } from '../../core/lists.ts';
import { byName } from '../gradebook/gradebook.ts';
import { formatOf } from './archives/archive.ts';
import { BadArchive } from './archives/entry.ts';
import { listZip, zipArchive, type ZipEntry } from './archives/zip.ts';
import { isLitter } from './file-names.ts';
import { childOf, nameAt, pathsMeantBy } from './paths.ts';

const MAX_CLASS_FILES = 500_000;
/** No source that a person wrote is larger. */
const MAX_TEXT_BYTES = 1 << 20;

/** A file or a folder of the class. */
export type Item = { readonly name: string; readonly isFolder: boolean } & (
  | { readonly path: Buffer }
  /** In the class's zip. The entries' paths start from the item, so a file's own is empty. */
  | { readonly entries: readonly ZipEntry[] }
);

export const itemAt = (path: Buffer): Item => ({
  name: nameAt(path),
  isFolder: existsSync(path) && statSync(path).isDirectory(),
  path,
});

function itemsInZip(entries: readonly ZipEntry[]): Item[] {
  const groups = groupBy(entries, ({ path }) => path.split('/', 1)[0]!);
  groups.delete('');
  return [...groups].map(([name, inside]) => ({
    name,
    isFolder: inside.some(({ path, kind }) => path !== name || kind === 'folder'),
    entries: inside.map((entry) => ({ ...entry, path: entry.path.slice(name.length + 1) })),
  }));
}

export function itemsIn(folder: Item): Item[] {
  if (!folder.isFolder) return [];
  const items =
    'entries' in folder
      ? itemsInZip(folder.entries)
      : onPath('read', folder.path.toString(), () => readdirSync(folder.path, 'buffer')).map((name) =>
          itemAt(childOf(folder.path, name)),
        );
  return items.filter(({ name }) => !isLitter(name)).sort(byName);
}

/** Whether a folder has an item of each of these names. */
export const holds = (folder: Item, ...names: string[]): boolean =>
  names.every((name) =>
    'path' in folder
      ? existsSync(childOf(folder.path, Buffer.from(name)))
      : folder.entries.some(({ path }) => path === name || path.startsWith(`${name}/`)),
  );

export const isLink = (item: Item): boolean => 'path' in item && lstatSync(item.path).isSymbolicLink();

/** The files in a folder at any depth, but for hidden ones. Links are not followed. */
export const listFiles = (folder: Item): Item[] =>
  itemsIn(folder)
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
export async function classItem(file: string): Promise<Item> {
  const [path] = pathsMeantBy(file) as [Buffer];
  const stats = onPath('read', file, () => {
    accessSync(path, constants.R_OK);
    return statSync(path);
  });
  if (stats.isDirectory()) return itemAt(path);
  if (!stats.isFile() || (await formatOf(path)) !== 'zip')
    throw new InputError('is neither a zip nor a folder; unpack it, and name its folder', { file });
  try {
    return { name: basename(file), isFolder: true, entries: await listZip(path, MAX_CLASS_FILES) };
  } catch (error) {
    if (!(error instanceof BadArchive)) throw error;
    throw new InputError(`${error.message}; download it again, or unpack it and name its folder`, { file });
  }
}
