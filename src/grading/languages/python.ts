import { parse } from 'node:path';
import { folderOf, type Main, type Source } from './language.ts';

/** The leading dots of each module that a file imports, and its first name. */
const MODULES = /^[ \t]*(?:from|import) +(\.*)(\w*)/gm;

/** A file that imports from the package around it is a module of that package, and starts from the folder above. */
export function inItsPackage(main: Main, sources: readonly Source[]): Main {
  const { path, text } = main.source;
  const folders = path.split('/').slice(0, -1);
  const isBeside = (name: string): boolean =>
    sources.some(
      (other) => other.path === `${main.root}${name}.py` || other.path.startsWith(`${main.root}${name}/`),
    );
  const depth = [...text.matchAll(MODULES)]
    .map(([, dots, name]) => {
      if (dots !== '') return folders.length - dots!.length;
      return folders.includes(name!) && !isBeside(name!) ? folders.lastIndexOf(name!) : -1;
    })
    .reduce((least, one) => (one < 0 ? least : Math.min(least, one)), folders.length);
  return {
    source: main.source,
    name: [...folders.slice(depth), parse(path).name].join('.'),
    root: folders
      .slice(0, depth)
      .map((folder) => `${folder}/`)
      .join(''),
  };
}

export const isModule = ({ source, root }: Main): boolean => root !== folderOf(source.path);
