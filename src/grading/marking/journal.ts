import { hash } from 'node:crypto';
import { readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { makeFolder, writeText } from '../../core/files.ts';
import { markedSchema } from '../gradebook/gradebook.ts';

export const digestOf = (content: string | Uint8Array): string => hash('sha256', content);

const entrySchema = z.object({ path: z.string(), marked: markedSchema });
const fileSchema = z.object({ key: z.string(), entry: entrySchema });

/** A submission's marks, and the path of the plan that gave them. */
export type JournalEntry = z.infer<typeof entrySchema>;

/** The finished submissions, each under a digest of all that decided its marks, so that a run can be resumed. */
export class Journal {
  constructor(private readonly folder: string) {
    makeFolder(folder);
  }

  recall(name: string, key: string): JournalEntry | undefined {
    try {
      const file = fileSchema.parse(JSON.parse(readFileSync(this.pathOf(name), 'utf8')));
      return file.key === key ? file.entry : undefined;
    } catch {
      // A missing or damaged entry only means grading again.
      return undefined;
    }
  }

  /** With no entry, any earlier one is forgotten. */
  keep(name: string, key: string, entry: JournalEntry | undefined): void {
    if (entry) writeText(this.pathOf(name), JSON.stringify({ key, entry }));
    else rmSync(this.pathOf(name), { force: true });
  }

  private pathOf(name: string): string {
    return join(this.folder, `${digestOf(name)}.json`);
  }
}
