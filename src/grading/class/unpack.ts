import { lstatSync, mkdtempSync, readdirSync, renameSync, rmSync, type Stats } from 'node:fs';
import { basename, dirname, extname, join } from 'node:path';
import { distinct } from '../../core/lists.ts';
import type { LanguageName } from '../course/limits.ts';
import { extract, formatOf, openArchive, survey } from './archives/archive.ts';
import { BadArchive, type Entry } from './archives/entry.ts';
import type { Usage } from './archives/quota.ts';
import { ARCHIVE_ENDING, isArchive, isSource } from './file-names.ts';
import { listFolder } from './folders.ts';
import { freeName, someOf } from './names.ts';
import type { Obstacle } from './submission.ts';

const MAX_NESTING = 3;
const MAX_ARCHIVES = 20;

/** Folders that tools fill, in which nothing is the student's own work. */
const isToolsFile = (path: string): boolean => /(^|\/)(\.[^/]+|node_modules|site-packages)\//.test(path);

export const archivesAmong = (files: readonly string[]): string[] =>
  files.filter((file) => isArchive(file) && !isToolsFile(file));

/** A submission of one file with no ending may be an archive too. */
export const lacksEnding = (files: readonly string[]): boolean =>
  files.length === 1 && extname(files[0]!) === '';

const typeAt = (path: string): Stats | undefined => lstatSync(path, { throwIfNoEntry: false });

/** Moves all that one folder holds into another, whose own files stay as they are. */
function merge(from: string, to: string): void {
  for (const name of readdirSync(from)) {
    const [source, target] = [join(from, name), join(to, name)];
    const present = typeAt(target);
    if (!present) renameSync(source, target);
    else if (present.isDirectory() && typeAt(source)!.isDirectory()) merge(source, target);
  }
}

export function linksNote(entries: readonly Entry[]): string[] {
  const links = entries.filter(({ kind }) => kind === 'link').map(({ path }) => path);
  return links.length === 0 ? [] : [`Links are not unpacked: ${someOf(links)}.`];
}

/** Opens those archives in a copy of a submission that may hold the work. */
export class Unpacker {
  readonly notes: string[] = [];
  private readonly seen = new Set<string>();
  private tried = 0;
  private readonly unopened: string[] = [];
  private readonly failures: { file: string; error: BadArchive }[] = [];

  constructor(
    private readonly folder: string,
    /** Where an archive is unpacked first, so that a damaged one leaves nothing in the submission. */
    private readonly scratch: string,
    private readonly language: LanguageName | undefined,
    private usage: Usage,
  ) {}

  /** An archive that cannot be opened is an obstacle only if no sources are found without it. */
  async unpackAll(): Promise<Obstacle | undefined> {
    for (let depth = 1; ; depth++) {
      const entries = await listFolder(this.folder);
      const files = entries.filter(({ type }) => type.isFile()).map(({ name }) => name);
      const sources = this.countSources(files);
      const archives = (await this.archivesIn(files)).filter((file) => !this.seen.has(file));
      if (archives.length === 0) return this.finish(sources);
      for (const file of archives) await this.tryArchive(file, depth, sources, archives.length === 1);
    }
  }

  private countSources(files: readonly string[]): number {
    return files.filter((file) => isSource(file, this.language) && !isToolsFile(file)).length;
  }

  private async archivesIn(files: readonly string[]): Promise<string[]> {
    if (lacksEnding(files) && (await formatOf(join(this.folder, files[0]!)))) return [...files];
    const depthOf = (file: string): number => file.split('/').length;
    return archivesAmong(files).sort((a, b) => depthOf(a) - depthOf(b));
  }

  private async tryArchive(file: string, depth: number, sources: number, isOnly: boolean): Promise<void> {
    this.seen.add(file);
    try {
      // Only --language tells copies apart. A teacher's own build might compile them all as one.
      if (sources > 0 && !this.language) return void this.unopened.push(file);
      if (depth > MAX_NESTING)
        throw new BadArchive(`lies inside ${MAX_NESTING} other archives`, 'Pack the sources in one zip.');
      if (++this.tried > MAX_ARCHIVES)
        throw new BadArchive(`is past the limit of ${MAX_ARCHIVES} archives`, 'Pack the sources in one zip.');
      await this.unpack(file, sources, isOnly && sources === 0);
    } catch (error) {
      if (!(error instanceof BadArchive)) throw error;
      this.failures.push({ file, error });
    }
  }

  private async unpack(file: string, sources: number, isTheWork: boolean): Promise<void> {
    const path = join(this.folder, file);
    const archive = await openArchive(path);
    const { entries, usage } = await survey(archive, this.usage);
    // With fewer sources than lie outside it, it is an old copy, a part of one, or the course's tests.
    if (this.countSources(entries.map((entry) => entry.path)) < sources) return void this.unopened.push(file);

    this.usage = usage;
    const unpacked = mkdtempSync(join(this.scratch, 'archive-'));
    await extract(archive, unpacked);
    const parent = dirname(path);
    // Beside other files it may be data that the program reads. Alone, it would only hide a wrapping folder.
    if (this.language !== undefined || readdirSync(parent).length === 1) {
      rmSync(path);
      this.seen.delete(file);
    }
    if (isTheWork) {
      merge(unpacked, parent);
      this.notes.push(`Unpacked ${someOf([file])}.`);
    } else {
      const stem = basename(file).replace(ARCHIVE_ENDING, '') || 'archive';
      const name = freeName(stem, (other) => typeAt(join(parent, other)) !== undefined);
      const [inner, second] = readdirSync(unpacked, { withFileTypes: true });
      renameSync(inner?.isDirectory() && !second ? join(unpacked, inner.name) : unpacked, join(parent, name));
      this.notes.push(`Unpacked ${someOf([file])} into ${someOf([join(dirname(file), name)])}.`);
    }
    this.notes.push(...linksNote(entries));
  }

  private finish(sources: number): Obstacle | undefined {
    const [failure] = this.failures;
    if (failure && sources === 0)
      return {
        reason: `${someOf([failure.file])} ${failure.error.message}. ${failure.error.advice}`,
        log: '',
      };
    for (const message of distinct(this.failures.map(({ error }) => error.message))) {
      const files = this.failures.filter(({ error }) => error.message === message).map(({ file }) => file);
      this.notes.push(`Did not unpack ${someOf(files)}: ${files.length > 1 ? 'each' : 'it'} ${message}.`);
    }
    if (this.unopened.length > 0)
      this.notes.push(`Did not unpack ${someOf(this.unopened)}: the sources lie outside.`);
    return undefined;
  }
}
