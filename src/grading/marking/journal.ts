import { hash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import * as z from 'zod';
import { makeFolder, writeText } from '../../core/files.ts';
import { recordSchema, type SubmissionRecord } from '../gradebook/gradebook.ts';

export const digestOf = (content: string | Uint8Array): string => hash('sha256', content);

const entrySchema = z.object({ key: z.string(), record: recordSchema });

/** The finished submissions, each under a digest of all that decided its marks, so that a run can be resumed. */
export class Journal {
  constructor(private readonly folder: string) {
    makeFolder(folder);
  }

  recall(name: string, key: string): SubmissionRecord | undefined {
    try {
      const entry = entrySchema.parse(JSON.parse(readFileSync(this.pathOf(name), 'utf8')));
      return entry.key === key ? entry.record : undefined;
    } catch {
      // A missing or damaged entry only means grading again.
      return undefined;
    }
  }

  keep(record: SubmissionRecord, key: string): void {
    writeText(this.pathOf(record.name), JSON.stringify({ key, record }));
  }

  private pathOf(name: string): string {
    return join(this.folder, `${digestOf(name)}.json`);
  }
}
