import { besideFile, readText } from './files.ts';
import type { Host } from './game.ts';
import { located } from './input-error.ts';

export interface FileHost extends Host {
  /** The side files read so far, which no output may replace. */
  readonly paths: readonly string[];
}

/** A host that reads side files from beside the file that names them, and gives each warning once. */
export function fileHost(owner: string, onWarning?: (message: string) => void): FileHost {
  const paths: string[] = [];
  const warned = new Set<string>();
  return {
    paths,
    read(path) {
      paths.push(besideFile(owner, path));
      return readText(paths.at(-1)!);
    },
    warn(message, place) {
      const warning = located(message, place);
      if (!warned.has(warning)) onWarning?.(warning);
      warned.add(warning);
    },
  };
}
