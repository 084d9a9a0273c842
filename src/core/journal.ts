import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { digestBytes, formatSealed, parseSealed } from './digest.ts';
import { makeFolder, onPath, removeIfEmpty, statEntry, writeText } from './files.ts';

/** Under --out. The journal of grades outlasts its run, for late submissions; that of games ends with its run. */
export const JOURNAL_FOLDERS = { grades: '.journal', games: '.unfinished' } as const;

/** An entry, the draft of one, the rows of an unfinished run, or a digest that version 0.2 kept of a file. */
const JOURNAL_FILE =
  /^([\da-f]{64}\.json|\.sim-\d+-\w+|per-game\.csv|(gradebook\.csv|feedback\.zip)\.digest)$/;

const nameEntryFile = (name: string): string => `${digestBytes(name)}.json`;

/** Finished pieces of work, each under a digest of all that decided it, so that a run can be resumed. */
export class Journal<Entry> {
  constructor(
    private readonly folder: string,
    private readonly schema: z.ZodType<Entry>,
  ) {
    makeFolder(folder);
  }

  recall(name: string, key: string): Entry | undefined {
    try {
      const { content, isIntact } = parseSealed(readFileSync(join(this.folder, nameEntryFile(name)), 'utf8'));
      const { entry } = z.object({ key: z.literal(key), entry: z.unknown() }).parse(content);
      return isIntact ? this.schema.parse(entry) : undefined;
    } catch {
      // A missing or damaged entry only means doing that work again.
      return undefined;
    }
  }

  /** With no entry, any earlier one is forgotten. */
  keep(name: string, key: string, entry: Entry | undefined): void {
    const path = join(this.folder, nameEntryFile(name));
    if (!entry || statEntry(path)?.isSymbolicLink())
      onPath('write', path, () => rmSync(path, { force: true }));
    if (entry) writeText(path, formatSealed({ key, entry }));
  }
}

/** Removes all of a journal but the entries of these names, and its folder if that leaves it empty. */
export function clearJournal(folder: string, kept: readonly string[] = []): void {
  if (!statEntry(folder)?.isDirectory()) return;
  const keptFiles = new Set(kept.map(nameEntryFile));
  onPath('write', folder, () => {
    for (const entry of readdirSync(folder, { withFileTypes: true }))
      if (entry.isFile() && JOURNAL_FILE.test(entry.name) && !keptFiles.has(entry.name))
        rmSync(join(folder, entry.name));
  });
  removeIfEmpty(folder);
}

/** For a run that has finished: of all that any run saved under --out, only the grades of these students stay. */
export function clearJournals(out: string, students: readonly string[] = []): void {
  clearJournal(join(out, JOURNAL_FOLDERS.grades), students);
  clearJournal(join(out, JOURNAL_FOLDERS.games));
}
