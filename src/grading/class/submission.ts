import * as z from 'zod';

/** Who a course system says a submission is from. */
export const accountSchema = z.object({
  system: z.enum(['moodle', 'canvas']),
  /** Moodle's participant number, or Canvas's user id. */
  id: z.string(),
  /** As the download spells it: `Ana Pop`, `Participant` or `popana`. */
  person: z.string(),
  /** Canvas marks a late submission, but does not say how late. */
  isLate: z.boolean(),
});

export type Account = z.infer<typeof accountSchema>;

/** Why no case can be run, in words that a student can act on. */
export interface Obstacle {
  readonly reason: string;
  /** An excerpt of what a command printed. */
  readonly log: string;
}

/** A submission's files, which nobody may write to. */
export interface Opened {
  readonly folder: string;
  /** What was done to get at them, as sentences for the teacher and the student. */
  readonly notes: readonly string[];
}

export interface Submission {
  /** Unique in the class, and fit to name a folder. */
  readonly name: string;
  readonly account?: Account | undefined;
  /** Where it lies, if it is a folder of the teacher's. */
  readonly folder?: string | undefined;
  /** Unpacks into an empty folder, where that is needed. It throws only for a fault of the machine. */
  open(scratch: string): Promise<Opened | Obstacle>;
}
