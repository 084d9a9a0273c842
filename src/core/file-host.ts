import { besideFile, readText } from './files.ts';
import type { Host } from './game-input.ts';
import { located, onceEach, type Warn } from './input-error.ts';
import type { TextFile } from './text-file.ts';

export interface FileHost extends Host {
  /** The side files read so far, which no output may replace. */
  readonly paths: readonly string[];
}

/** A host that reads side files from beside the file that names them, and gives each warning once. */
export function fileHost(owner: string, onWarning?: Warn): FileHost {
  const paths: string[] = [];
  // The rule table and the game both ask for a file, which may be a pipe.
  const files = new Map<string, TextFile>();
  const warn = onceEach(onWarning);
  return {
    paths,
    read(path) {
      if (!files.has(path)) {
        paths.push(besideFile(owner, path));
        files.set(path, readText(paths.at(-1)!));
      }
      return files.get(path)!;
    },
    warn: (message, place) => warn(located(message, place)),
  };
}
