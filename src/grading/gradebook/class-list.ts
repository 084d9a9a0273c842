import type { Warn } from '../../core/input-error.ts';
import { distinct, given } from '../../core/lists.ts';
import type { Submission } from '../class/submission.ts';
import type { StudentRow, StudentSheet } from '../course-systems/course-system.ts';
import { match, warnOfLoose, type Identity } from './matching.ts';

/** A submission, with what the roster says of its authors. */
export interface Registered extends Identity {
  readonly submission: Submission;
  /** Its rows on the roster: none, one, or one for each member of a team. */
  readonly rows: readonly StudentRow[];
}

/** Everyone whom a sheet of marks, times or extensions may name. */
export interface ClassList {
  readonly students: readonly Registered[];
  readonly roster: StudentSheet | undefined;
}

export interface Assigned<Entry> {
  readonly entries: ReadonlyMap<Registered, Entry>;
  /** The students with several entries that may be theirs, or with one that fits somebody else too. */
  readonly doubts: ReadonlyMap<Registered, readonly Entry[]>;
  /** The entries that fit nobody in the class. */
  readonly spare: readonly Entry[];
}

/** A student goes by all names of their submission and of their row. A team goes by its own and by each member's. */
function listIdentities(student: Registered): Identity[] {
  const [row, second] = student.rows;
  if (!row || second) return [student, ...student.rows];
  const { label, shortNames } = student;
  return [{ label, shortNames, names: distinct([...student.names, ...row.names]), logins: row.logins }];
}

/**
 * Gives each student their entry of a sheet. A team may have several if they agree in what `describe` returns.
 * Students with no submission take part too, so that their entries go to no namesake.
 */
export function assignEntries<Entry extends Identity>(
  { students, roster }: ClassList,
  source: string,
  all: readonly Entry[],
  describe: (entry: Entry) => string,
  warn: Warn,
): Assigned<Entry> {
  const identities = new Map(students.map((student) => [student, listIdentities(student)]));
  const owned = new Set(students.flatMap(({ rows }) => rows));
  // The row of a submission that is in doubt would only compete with that submission.
  const unplaced = match(
    students.filter(({ rows }) => rows.length === 0),
    roster?.rows.filter((row) => !owned.has(row)) ?? [],
  );
  const matches = match([...[...identities.values()].flat(), ...unplaced.spare], all);
  warnOfLoose(source, matches, warn);

  const entries = new Map<Registered, Entry>();
  const doubts = new Map<Registered, readonly Entry[]>();
  for (const [student, theirs] of identities) {
    const found = theirs.flatMap((identity) => given(matches.rows.get(identity)));
    const doubted = theirs.flatMap((identity) => matches.doubts.get(identity) ?? []);
    if (doubted.length > 0 || distinct(found.map(describe)).length > 1)
      doubts.set(student, distinct([...found, ...doubted]));
    else if (found[0]) entries.set(student, found[0]);
  }
  return { entries, doubts, spare: matches.spare };
}
