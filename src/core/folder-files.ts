// Looks at what lies in an --out folder, and moves aside what is in the way. No link is ever followed. A name is a
// path inside the folder, such as `feedback/ana/junit.xml`.
import { mkdirSync, readdirSync, renameSync, type Stats } from 'node:fs';
import { dirname, join } from 'node:path';
import { digestFile } from './digest.ts';
import { makeFolder, onPath, statEntry } from './files.ts';
import { unlessRefused } from './input-error.ts';
import { listFirst } from './wording.ts';

/** `sim check` and `sim grade` look for no case in a folder whose name starts with `_`. */
const ASIDE_PREFIX = '_moved-aside-';

/** `a` and `a/b` for `a/b/c`. */
export const listParents = (name: string): string[] =>
  [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));

export class FolderFiles {
  private readonly movedAside: string[] = [];
  private asideFolder: string | undefined;

  constructor(private readonly folder: string) {}

  locate(name: string): string {
    return join(this.folder, name);
  }

  /** The first folder on the way to a name that is missing, or is really a file or a link. */
  findMissingParent(name: string): string | undefined {
    return listParents(name).find((folder) => !statEntry(this.locate(folder))?.isDirectory());
  }

  /** Undefined unless the name leads through no link to a regular file. */
  statFile(name: string): Stats | undefined {
    const stats = this.findMissingParent(name) === undefined ? statEntry(this.locate(name)) : undefined;
    return stats?.isFile() ? stats : undefined;
  }

  readDigest(name: string): string | undefined {
    return this.statFile(name) && unlessRefused(() => digestFile(this.locate(name)));
  }

  /** The names at the top and in the subfolders that may be entered, with each folder after those inside it. */
  scan(mayEnter: (name: string) => boolean): { names: string[]; folders: string[] } {
    const [names, folders]: [string[], string[]] = [[], []];
    const walk = (prefix: string): void => {
      const path = this.locate(prefix);
      for (const entry of unlessRefused(() => onPath('read', path, () => readdirSync(path).sort())) ?? []) {
        const name = prefix + entry;
        const stats = unlessRefused(() => statEntry(this.locate(name)));
        if (!stats?.isDirectory()) {
          if (stats) names.push(name);
        } else if (mayEnter(name)) {
          walk(`${name}/`);
          folders.push(name);
        }
      }
    };
    walk('');
    return { names, folders };
  }

  /** Makes a real subfolder, and moves aside any file or link that had its name. */
  makeSubfolder(name: string): void {
    for (const folder of [...listParents(name), name]) {
      const path = this.locate(folder);
      const stats = statEntry(path);
      if (stats?.isDirectory()) continue;
      if (stats) this.moveAside(folder);
      onPath('write', path, () => mkdirSync(path));
    }
  }

  /** Each run moves things to a new folder, so that nothing there is replaced, handed out or read as a result. */
  moveAside(name: string): void {
    for (let number = 1; this.asideFolder === undefined; number++) {
      const folder = this.locate(`${ASIDE_PREFIX}${number}`);
      if (!statEntry(folder)) this.asideFolder = folder;
    }
    const target = join(this.asideFolder, name);
    makeFolder(dirname(target));
    onPath('write', this.locate(name), () => renameSync(this.locate(name), target));
    this.movedAside.push(name);
  }

  /** Tells the user what was moved aside, if anything was. */
  describeMoves(): string | undefined {
    if (this.movedAside.length === 0) return undefined;
    // Names at the top come first, since a teacher's own work is most likely among them.
    const names = this.movedAside.toSorted((a, b) => listParents(a).length - listParents(b).length);
    const subject = names.length === 1 ? 'it was' : 'they were';
    return `moved ${listFirst(names)} to ${this.asideFolder!}, since ${subject} in the way, and edited or not on sim's list of its own files`;
  }
}
