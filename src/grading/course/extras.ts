import * as z from 'zod';

export interface ManualMarks {
  readonly file: string;
}

export interface LatePenalty {
  readonly deadline: string;
}

export const manualField = (path: z.ZodType<string, string>): z.ZodType<ManualMarks> =>
  z.strictObject({ file: path });

export const lateField = (_path: z.ZodType<string, string>): z.ZodType<LatePenalty> =>
  z.strictObject({ deadline: z.string() });
