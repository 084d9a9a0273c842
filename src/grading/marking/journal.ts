import * as z from 'zod';
import { markedSchema } from '../gradebook/gradebook.ts';

export { digestOf } from '../../core/digest.ts';

export const entrySchema = z.object({ path: z.string(), marked: markedSchema });

/** A submission's marks, and the path of the plan that gave them. */
export type JournalEntry = z.infer<typeof entrySchema>;
