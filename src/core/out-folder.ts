// The one way in which a command writes to its --out folder. A run writes drafts, and then puts them all in place. A
// manifest tells the files of the run before, which go, from the user's, which are never destroyed.
import { accessSync, constants, rmSync, utimesSync } from 'node:fs';
import { dirname } from 'node:path';
import { onExit } from 'signal-exit';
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
import { FolderFiles, listParents } from './folder-files.ts';
import { InputError, type Warn } from './input-error.ts';
import { Lock } from './lock.ts';

const LOCK_FILE = '.lock';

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
  private readonly files: FolderFiles;
  private readonly isInput: (path: string) => boolean;
  private readonly drafts = new Map<string, Draft>();
  private earlier: Manifest | undefined;
  private lock: Lock | undefined;
  private draftFolder: DraftFolder | undefined;

  private constructor(
    private readonly to: Destination,
    private readonly layout: Layout,
  ) {
    this.folder = to.folder;
    this.files = new FolderFiles(to.folder);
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
      const moves = out.files.describeMoves();
      if (moves !== undefined) out.warn(moves);
      await closed;
    }
  }

  warn(message: string): void {
    this.to.onWarning?.(message);
  }

  /** Refuses now, and not after long work, a name that would replace an input or that cannot be written. */
  claim(names: readonly string[]): void {
    refuseToOverwrite(
      names.map((name) => this.files.locate(name)),
      this.to.inputs,
    );
    for (const name of names) {
      const parent = dirname(this.files.locate(this.files.findMissingParent(name) ?? name));
      onPath('write', parent, () => accessSync(parent, constants.W_OK));
      if (this.files.statFile(name)) refuseUnwritable(this.files.locate(name));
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
    this.files.makeSubfolder(name);
    return this.files.locate(name);
  }

  /** Takes a file out of the output at once. */
  withdraw(name: string): void {
    const path = this.files.locate(name);
    if (!statEntry(path)) return;
    if (this.isUnedited(name)) onPath('write', path, () => rmSync(path));
    else this.files.moveAside(name);
  }

  /** Puts the drafts in place of the earlier run's files. All that may be refused, or needs much room, comes first. */
  commit(): void {
    const { earlier, draftFolder, layout } = this;
    if (!draftFolder || !this.lock?.isHeld())
      throw new InputError('was removed, or taken over by another run', { file: this.folder });
    const { names, folders } = this.scan();
    const leftovers = names.filter((name) => this.isLeftover(name));
    const inputs = new Set(leftovers.filter((name) => this.isInput(this.files.locate(name))));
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
    const unchanged = new Set(drafts.filter(({ name, digest }) => this.files.readDigest(name) === digest));
    const changed = drafts.filter((draft) => !unchanged.has(draft));
    for (const draft of [...changed, interim, final]) {
      const old = this.files.statFile(draft.name);
      if (old) draftFolder.prepareToReplace(draft, old.mode);
    }

    if (!earlier) this.withdraw(layout.manifest);
    draftFolder.putInPlace(interim);
    this.sweep(stale, folders);
    for (const draft of drafts) {
      // A disk that ignores case has just lost an unchanged file if its student's name went from Ana to ana.
      if (unchanged.has(draft) && this.files.statFile(draft.name)) {
        touch(this.files.locate(draft.name));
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
    this.lock = await Lock.take(this.files.locate(LOCK_FILE), folder, () => this.files.moveAside(LOCK_FILE));
    this.earlier = readManifest(
      this.files.locate(layout.manifest),
      (name) => !!layout.isReserved?.(name, false),
    );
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

  /**
   * Lists the top and the output's subfolders, but no folder of inputs. Only these names are ever removed, so no
   * manifest can lead outside the folder.
   */
  private scan(): { names: string[]; folders: string[] } {
    const listedFolders = [...(this.earlier?.keys() ?? [])].flatMap((name) => listParents(name).slice(0, 1));
    const tops = new Set([...(this.layout.folders ?? []), ...listedFolders]);
    return this.files.scan(
      (name) => (name.includes('/') || tops.has(name)) && !this.isInput(this.files.locate(name)),
    );
  }

  private isReserved(name: string): boolean {
    return this.layout.isReserved?.(name, this.earlier !== undefined) ?? false;
  }

  private isLeftover(name: string): boolean {
    return !this.drafts.has(name) && (this.earlier?.has(name) === true || this.isReserved(name));
  }

  private isUnedited(name: string): boolean {
    const digest = this.files.readDigest(name);
    return digest !== undefined && this.earlier?.get(name)?.includes(digest) === true;
  }

  /** Clears away what is no part of this run's output, and the folders that held nothing else. */
  private sweep(stale: readonly string[], folders: readonly string[]): void {
    const needed = new Set([...this.drafts.keys()].flatMap(listParents));
    const inTheWay = new Set(stale.filter((name) => this.isReserved(name) || needed.has(name)));
    for (const name of stale) {
      if (inTheWay.has(name) || this.isUnedited(name)) this.withdraw(name);
      else
        this.warn(
          `${this.files.locate(name)} is not part of these results, but stays, since it has been edited`,
        );
    }
    const emptied = new Set([...stale, ...(this.earlier?.keys() ?? [])].flatMap(listParents));
    for (const name of folders)
      if (emptied.has(name) && !needed.has(name)) removeIfEmpty(this.files.locate(name));
  }

  private makeWayFor(name: string): void {
    if (name.includes('/')) this.makeSubfolder(dirname(name));
    if (statEntry(this.files.locate(name)) && !this.isUnedited(name)) this.files.moveAside(name);
  }
}
