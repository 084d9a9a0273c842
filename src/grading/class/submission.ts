import type { CourseSystemName } from '../course-systems/names.ts';

/** Who a course system says a submission is from. */
export interface Account {
  readonly system: CourseSystemName;
  /** The number that the download gives the student or the team. */
  readonly id: string;
  /** As the download spells it: `Ana Pop`, `Participant` or `popana`. */
  readonly person: string;
  /** Only from a course system that marks late work, which it does without saying how late. */
  readonly isLate?: boolean;
}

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
