import { writeFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { remove, restore } from './scratch.ts';

/** The folder of a program's copy in which the program looks for its input. Its other files stay as they are. */
export class InputFolder {
  /** `stale` names the files that the first case must not find there, such as the student's copy of the suite. */
  constructor(
    private readonly copy: string,
    private readonly folder: string,
    private stale: readonly string[] = [],
  ) {}

  /** Puts a case's files in place of the last one's. */
  lay(files: ReadonlyMap<string, string | Uint8Array>): void {
    for (const name of this.stale) this.vacate(name);
    this.stale = [...files.keys()];
    for (const [name, content] of files) writeFileSync(this.vacate(name), content, { flag: 'wx' });
  }

  /** Frees the path of a file. A link on the way to it is replaced, since it could lead out of the copy. */
  private vacate(name: string): string {
    const inCopy = join(this.folder, name);
    let folder = this.copy;
    for (const part of dirname(inCopy).split('/')) restore((folder = join(folder, part)));
    const path = join(folder, basename(inCopy));
    remove(Buffer.from(path));
    return path;
  }
}
