import { isUtf8 } from 'node:buffer';
import { existsSync, mkdtempSync, readdirSync, realpathSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { readableName } from '../programs/tree.ts';

// Paths on the teacher's disk are bytes here, since a string cannot hold a name that is not UTF-8.

export const childOf = (folder: Buffer, name: Buffer): Buffer =>
  Buffer.concat([folder, Buffer.from('/'), name]);

export const realPathOf = (path: Buffer | string): Buffer | undefined =>
  existsSync(path) ? realpathSync.native(path, 'buffer') : undefined;

/** Node reads each byte of an argument that is not UTF-8 as U+FFFD. These are the paths that it may have been. */
export function pathsMeantBy(argument: string): Buffer[] {
  const at = argument.lastIndexOf('\ufffd');
  if (at === -1 || existsSync(argument)) return [Buffer.from(argument)];
  const start = argument.lastIndexOf('/', at) + 1;
  const [name] = argument.slice(start).split('/') as [string];
  const rest = Buffer.from(argument.slice(start + name.length));
  const paths = pathsMeantBy(argument.slice(0, start) || './')
    .filter((parent) => existsSync(parent))
    .flatMap((parent) =>
      readdirSync(parent, 'buffer')
        .filter((child) => child.toString() === name)
        .map((child) => Buffer.concat([parent, child, rest])),
    );
  return paths.length > 0 ? paths.sort((a, b) => a.compare(b)) : [Buffer.from(argument)];
}

export const nameAt = (path: Buffer): string => readableName(basename(path.toString('latin1')));

/** A string that leads to a path: the path itself, or else a link to it in `scratch`. */
export function reach(path: Buffer, scratch: string): string {
  if (isUtf8(path)) return path.toString();
  const link = join(mkdtempSync(join(scratch, 'link-')), 'link');
  symlinkSync(realpathSync.native(path, 'buffer'), link);
  return link;
}
