import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { makeFolder, writeText } from '../../core/files.ts';
import { markedSchema, type Marked } from '../gradebook/gradebook.ts';

export const digestOf = (content: string | Uint8Array): string => hash('sha256', content);

const entrySchema = z.object({ key: z.string(), marked: markedSchema });

/** The finished submissions, each under a digest of all that decided its marks, so that a run can be resumed. */
export class Journal {
  constructor(private readonly folder: string) {
    makeFolder(folder);
  }

  recall(name: string, key: string): Marked | undefined {
    try {
      const entry = entrySchema.parse(JSON.parse(readFileSync(this.pathOf(name), 'utf8')));
      return entry.key === key ? entry.marked : undefined;
    } catch {
      // A missing or damaged entry only means grading again.
      return undefined;
    }
  }

  keep(name: string, key: string, marked: Marked): void {
    writeText(this.pathOf(name), JSON.stringify({ key, marked }));
  }

  private pathOf(name: string): string {
    return join(this.folder, `${digestOf(name)}.json`);
  }
}
