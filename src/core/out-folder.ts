// The one way in which a command writes to its --out folder. A run writes drafts, and then puts them all in place. A
// manifest tells the files of the run before, which go, from the user's, which are never destroyed.
import {
  accessSync,
  constants,
  mkdirSync,
  readdirSync,
  renameSync,
  rmSync,
  utimesSync,
  type Stats,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { onExit } from 'signal-exit';
import { digestFile } from './digest.ts';
import {
  DraftFolder,
  formatManifest,
  readManifest,
  type Content,
  type Draft,
  type Manifest,
} from './drafts.ts';
import {
  isAmong,
  makeFolder,
  onPath,
  refuseToOverwrite,
  refuseUnwritable,
  removeIfEmpty,
  statEntry,
} from './files.ts';
import { InputError, unlessRefused, type Warn } from './input-error.ts';
import { Lock } from './lock.ts';
import { grouped, listed } from './wording.ts';

const LOCK_FILE = '.lock';
/** `sim check` and `sim grade` look for no case in a folder whose name starts with `_`. */
const ASIDE_PREFIX = '_moved-aside-';
const MOST_NAMES_LISTED = 5;

/** The manifest of the commands that write a report. Each of them replaces the results of any other. */
export const RESULTS_MANIFEST = '.written.json';

export interface Destination {
  readonly folder: string;
  /** The files and folders that the run reads, which it may neither replace nor remove. */
  readonly inputs: readonly string[];
  readonly onWarning?: Warn | undefined;
}

/** What a command keeps in its folder. A name is a path inside that folder, such as `feedback/ana/junit.xml`. */
export interface Layout {
  /** The name of the manifest. Commands with different manifests leave each other's files alone. */
  readonly manifest: string;
  /** The subfolders that may hold reserved names. */
  readonly folders?: readonly string[];
  /**
   * True if a file of this name would be taken for part of the output, and so is in the way even when the run does
   * not write it. Without a manifest, only its name can show that a file is left from an earlier run.
   */
  readonly isReserved?: (name: string, hasManifest: boolean) => boolean;
}

/** `a` and `a/b` for `a/b/c`. */
const listParents = (name: string): string[] =>
  [...name.matchAll(/\//g)].map(({ index }) => name.slice(0, index));

function listSome(names: readonly string[]): string {
  const more = names.length - MOST_NAMES_LISTED;
  return listed(
    [...names.slice(0, MOST_NAMES_LISTED), ...(more > 0 ? [`${grouped(more)} more`] : [])],
    'and',
  );
}

/** `make` goes by the time of an output. */
function touch(path: string): void {
  try {
    utimesSync(path, new Date(), new Date());
  } catch {
    // Only a file's owner may set its time, and the content is right as it is.
  }
}

export class OutFolder {
  readonly folder: string;
  private readonly isInput: (path: string) => boolean;
  private readonly drafts = new Map<string, Draft>();
  private readonly movedAside: string[] = [];
  private earlier: Manifest | undefined;
  private lock: Lock | undefined;
  private draftFolder: DraftFolder | undefined;
  private asideFolder: string | undefined;

  private constructor(
    private readonly to: Destination,
    private readonly layout: Layout,
  ) {
    this.folder = to.folder;
    this.isInput = isAmong(to.inputs);
  }

  /** Lends out a folder, and keeps other runs out of it. Its output stays as it was unless `use` calls `commit`. */
  static async open<Result>(
    to: Destination,
    layout: Layout,
    use: (out: OutFolder) => Promise<Result> | Result,
  ): Promise<Result> {
    const out = new OutFolder(to, layout);
    const forget = onExit(() => out.release());
    try {
      await out.acquire();
      return await use(out);
    } finally {
      forget();
      out.release();
      const closed = out.lock?.close();
      out.reportMoves();
      await closed;
    }
  }

  warn(message: string): void {
    this.to.onWarning?.(message);
  }

  /** Refuses now, and not after long work, a name that would replace an input or that cannot be written. */
  claim(names: readonly string[]): void {
    refuseToOverwrite(
      names.map((name) => this.locate(name)),
      this.to.inputs,
    );
    for (const name of names) {
      const parent = dirname(this.locate(this.findMissingParent(name) ?? name));
      onPath('write', parent, () => accessSync(parent, constants.W_OK));
      if (this.statFile(name)) refuseUnwritable(this.locate(name));
    }
  }

  /** The file appears when the run commits. */
  write(name: string, content: Content): void {
    this.add(this.draftFolder!.write(name, content));
  }

  /** Takes a file that is ready elsewhere in this folder. */
  add(draft: Draft): void {
    if (draft.name.split('/').includes('..')) throw new Error(`${draft.name} is outside the folder`);
    this.drafts.set(draft.name, draft);
  }

  /** Gives the path of a real subfolder, and moves aside any file or link that had its name. */
  makeSubfolder(name: string): string {
    for (const folder of [...listParents(name), name]) {
      const path = this.locate(folder);
      const stats = statEntry(path);
      if (stats?.isDirectory()) continue;
      if (stats) this.moveAside(folder);
      onPath('write', path, () => mkdirSync(path));
    }
    return this.locate(name);
  }

  /** Takes a file out of the output at once. */
  withdraw(name: string): void {
    const path = this.locate(name);
    if (!statEntry(path)) return;
    if (this.isUnedited(name)) onPath('write', path, () => rmSync(path));
    else this.moveAside(name);
  }

  /** Puts the drafts in place of the earlier run's files. All that may be refused, or needs much room, comes first. */
  commit(): void {
    const { earlier, draftFolder, layout } = this;
    if (!draftFolder || !this.lock?.isHeld())
      throw new InputError('was removed, or taken over by another run', { file: this.folder });
    const { files, folders } = this.scan();
    const leftovers = files.filter((name) => this.isLeftover(name));
    const inputs = new Set(leftovers.filter((name) => this.isInput(this.locate(name))));
    const stale = leftovers.filter((name) => !inputs.has(name));
    const drafts = [...this.drafts.keys()].sort().map((name) => this.drafts.get(name)!);
    this.claim([...this.drafts.keys(), ...stale]);

    const written: Manifest = new Map([
      ...[...(earlier ?? [])].filter(([name]) => inputs.has(name)),
      ...drafts.map(({ name, digest }) => [name, [digest]] as const),
    ]);
    // If this run is killed half way, the next one knows both the old files and the new ones for its own.
    const interim = draftFolder.write(layout.manifest, formatManifest(earlier ?? new Map(), written));
    const final = draftFolder.write(layout.manifest, formatManifest(written));
    // Replacing a file waits for the disk, and most of a class's thousands of files are the same as last time.
    const unchanged = new Set(drafts.filter(({ name, digest }) => this.readDigest(name) === digest));
    const changed = drafts.filter((draft) => !unchanged.has(draft));
    for (const draft of [...changed, interim, final]) {
      const old = this.statFile(draft.name);
      if (old) draftFolder.prepareToReplace(draft, old.mode);
    }

    if (!earlier) this.withdraw(layout.manifest);
    draftFolder.putInPlace(interim);
    this.sweep(stale, folders);
    for (const draft of drafts) {
      // A disk that ignores case has just lost an unchanged file if its student's name went from Ana to ana.
      if (unchanged.has(draft) && this.statFile(draft.name)) {
        touch(this.locate(draft.name));
      } else {
        this.makeWayFor(draft.name);
        draftFolder.putInPlace(draft);
      }
    }
    draftFolder.putInPlace(final);
  }

  private async acquire(): Promise<void> {
    const { folder, layout } = this;
    makeFolder(folder);
    this.lock = await Lock.take(this.locate(LOCK_FILE), folder, () => this.moveAside(LOCK_FILE));
    this.earlier = readManifest(this.locate(layout.manifest), (name) => !!layout.isReserved?.(name, false));
    this.claim([layout.manifest]);
    this.draftFolder = new DraftFolder(folder);
  }

  private release(): void {
    try {
      this.draftFolder?.remove();
      this.lock?.release();
    } catch {
      // The next run clears both away, and this error would hide the one that ended this run.
    }
  }

  private locate(name: string): string {
    return join(this.folder, name);
  }

  /** The first folder on the way to a name that is missing, or is really a file or a link. */
  private findMissingParent(name: string): string | undefined {
    return listParents(name).find((folder) => !statEntry(this.locate(folder))?.isDirectory());
  }

  /** Undefined unless the name leads through no link to a regular file. */
  private statFile(name: string): Stats | undefined {
    const stats = this.findMissingParent(name) === undefined ? statEntry(this.locate(name)) : undefined;
    return stats?.isFile() ? stats : undefined;
  }

  private readDigest(name: string): string | undefined {
    return this.statFile(name) && unlessRefused(() => digestFile(this.locate(name)));
  }

  /**
   * The names at the top and in the output's subfolders, with each folder after those inside it. Links and folders of
   * inputs are not entered. Only these names are ever removed, so no manifest can lead outside the folder.
   */
  private scan(): { files: string[]; folders: string[] } {
    const listedFolders = [...(this.earlier?.keys() ?? [])].flatMap((name) => listParents(name).slice(0, 1));
    const tops = new Set([...(this.layout.folders ?? []), ...listedFolders]);
    const [files, folders]: [string[], string[]] = [[], []];
    const walk = (prefix: string): void => {
      const path = this.locate(prefix);
      for (const entry of unlessRefused(() => onPath('read', path, () => readdirSync(path).sort())) ?? []) {
        const name = prefix + entry;
        const stats = unlessRefused(() => statEntry(this.locate(name)));
        if (!stats?.isDirectory()) {
          if (stats) files.push(name);
        } else if ((prefix !== '' || tops.has(name)) && !this.isInput(this.locate(name))) {
          walk(`${name}/`);
          folders.push(name);
        }
      }
    };
    walk('');
    return { files, folders };
  }

  private isReserved(name: string): boolean {
    return this.layout.isReserved?.(name, this.earlier !== undefined) ?? false;
  }

  private isLeftover(name: string): boolean {
    return !this.drafts.has(name) && (this.earlier?.has(name) === true || this.isReserved(name));
  }

  private isUnedited(name: string): boolean {
    const digest = this.readDigest(name);
    return digest !== undefined && this.earlier?.get(name)?.includes(digest) === true;
  }

  /** Clears away what is no part of this run's output, and the folders that held nothing else. */
  private sweep(stale: readonly string[], folders: readonly string[]): void {
    const needed = new Set([...this.drafts.keys()].flatMap(listParents));
    const inTheWay = new Set(stale.filter((name) => this.isReserved(name) || needed.has(name)));
    for (const name of stale) {
      if (inTheWay.has(name) || this.isUnedited(name)) this.withdraw(name);
      else
        this.warn(`${this.locate(name)} is not part of these results, but stays, since it has been edited`);
    }
    const emptied = new Set([...stale, ...(this.earlier?.keys() ?? [])].flatMap(listParents));
    for (const name of folders) if (emptied.has(name) && !needed.has(name)) removeIfEmpty(this.locate(name));
  }

  private makeWayFor(name: string): void {
    if (name.includes('/')) this.makeSubfolder(dirname(name));
    if (statEntry(this.locate(name)) && !this.isUnedited(name)) this.moveAside(name);
  }

  /** Each run moves things to a new folder, so that nothing there is replaced, handed out or read as a result. */
  private moveAside(name: string): void {
    for (let number = 1; this.asideFolder === undefined; number++) {
      const folder = this.locate(`${ASIDE_PREFIX}${number}`);
      if (!statEntry(folder)) this.asideFolder = folder;
    }
    const target = join(this.asideFolder, name);
    makeFolder(dirname(target));
    onPath('write', this.locate(name), () => renameSync(this.locate(name), target));
    this.movedAside.push(name);
  }

  private reportMoves(): void {
    if (this.asideFolder === undefined || this.movedAside.length === 0) return;
    // Those at the top come first, since a teacher's own work is most likely among them.
    const names = this.movedAside.toSorted((a, b) => listParents(a).length - listParents(b).length);
    const subject = names.length === 1 ? 'it was' : 'they were';
    this.warn(
      `moved ${listSome(names)} to ${this.asideFolder}, since ${subject} in the way, and edited or not on sim's list of its own files`,
    );
  }
}
