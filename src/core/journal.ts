import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { digestOf, formatSealed, parseSealed } from './digest.ts';
import { makeFolder, writeText } from './files.ts';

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
      const { content, isIntact } = parseSealed(readFileSync(this.pathOf(name), 'utf8'));
      const { entry } = z.object({ key: z.literal(key), entry: z.unknown() }).parse(content);
      return isIntact ? this.schema.parse(entry) : undefined;
    } catch {
      // A missing or damaged entry only means doing that work again.
      return undefined;
    }
  }

  /** With no entry, any earlier one is forgotten. */
  keep(name: string, key: string, entry: Entry | undefined): void {
    if (entry) writeText(this.pathOf(name), formatSealed({ key, entry }));
    else rmSync(this.pathOf(name), { force: true });
  }

  private pathOf(name: string): string {
    return join(this.folder, `${digestOf(name)}.json`);
  }
}
