import { besideFile, readText } from './files.ts';
import type { Host } from './game-input.ts';
import { located } from './input-error.ts';
import { onceEach } from './warnings.ts';

export interface FileHost extends Host {
  /** The side files read so far, which no output may replace. */
  readonly paths: readonly string[];
}

/** A host that reads side files from beside the file that names them, and gives each warning once. */
export function fileHost(owner: string, onWarning?: (message: string) => void): FileHost {
  const paths: string[] = [];
  const warn = onceEach(onWarning);
  return {
    paths,
    read(path) {
      paths.push(besideFile(owner, path));
      return readText(paths.at(-1)!);
    },
    warn: (message, place) => warn(located(message, place)),
  };
}
