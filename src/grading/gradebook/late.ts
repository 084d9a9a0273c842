import type { DateTime } from 'luxon';
import { InputError, located } from '../../core/input-error.ts';
import { distinct } from '../../core/lists.ts';
import { tidy, type Written } from '../../core/numbers.ts';
import type { Warn } from '../../core/warnings.ts';
import { counted, quote } from '../../core/wording.ts';
import type { Submission } from '../class/submission.ts';
import type { LatePenalty } from '../course/extras.ts';
import type { Rubric, SubmissionRecord } from './gradebook.ts';
import { lastCommitOf } from './last-commit.ts';
import type { Identity } from './matching.ts';
import { cellAt, isBlank } from './sheet-layout.ts';
import { namesOf, type StudentRow, type StudentTable } from './student-table.ts';
import { readExtensions, readTimes, timeColumnOf } from './time-sheets.ts';
import { deadlineIn, extended, periodsOf } from './times.ts';

type Lateness = SubmissionRecord['late'];

export interface Registered extends Identity {
  readonly submission: Submission;
  /** On the roster. */
  readonly row: StudentRow | undefined;
}

const UNKNOWN: Lateness = { penalty: null, note: 'The time of submission is not known yet.' };

const numberOf = (amount: number | string): number =>
  typeof amount === 'number' ? amount : parseFloat(amount);

export const lateUnitOf = ({ penalty, of = 'maximum' }: LatePenalty): Rubric['lateUnit'] =>
  typeof penalty === 'number' ? 'points' : of;

/** Days go by the calendar, so that the day on which the clocks change is one day. */
function latenessAt(
  time: DateTime,
  deadline: DateTime,
  late: LatePenalty,
): { count: number; penalty: number } {
  const { per = 'day', grace = 0, cap = Infinity } = late;
  const unit = `${per}s` as const;
  const count = time <= deadline.plus({ minutes: grace }) ? 0 : Math.ceil(time.diff(deadline, unit)[unit]);
  return { count, penalty: Math.min(tidy(count * numberOf(late.penalty)), numberOf(cap)) };
}

const shown = (time: DateTime): string =>
  time.toISO({ includeOffset: false })!.slice(0, 16).replace('T', ' ');

/** A time that can be read in several ways counts only if all of them cost the same. */
function latenessOf(written: Written, deadline: DateTime, late: LatePenalty): Lateness {
  const moments = periodsOf(written.text, late.zone).flatMap(({ first, last }) => [first, last]);
  const outcomes = moments.map((moment) => latenessAt(moment, deadline, late));
  if (distinct(outcomes.map(({ penalty }) => penalty)).length !== 1) return UNKNOWN;
  const { count, penalty } = outcomes.reduce((one, other) => (other.count < one.count ? other : one));
  if (count === 0) return undefined;
  const { per = 'day', of = 'maximum', zone } = late;
  const time = distinct(moments.map(shown)).length === 1 ? shown(moments[0]!) : written.text;
  const share = of === 'maximum' ? 'the maximum score' : 'the points earned';
  const cost = typeof late.penalty === 'number' ? counted(penalty, 'point') : `${penalty}% of ${share}`;
  const dates = `Submitted ${time} and due ${shown(deadline)} (${zone})`;
  return { penalty, note: `${dates}, which counts as ${counted(count, per)} late and costs ${cost}.` };
}

/** Gives the time of those whom `times` leaves out. */
function sourceOf(
  { from, times }: LatePenalty,
  students: readonly Registered[],
  roster: StudentTable | undefined,
): (student: Registered) => Written | undefined {
  if (from === 'commit')
    return ({ submission: { folder } }) => ({ text: (folder && lastCommitOf(folder)) ?? '' });
  const column = roster && timeColumnOf(roster);
  if (column !== undefined) return ({ row }) => row && cellAt(row, column);
  if (from === 'roster')
    throw new InputError('late.from needs a --roster with a column "submitted", or Moodle\'s worksheet');
  if (times !== undefined || students.some(({ submission }) => submission.account?.system === 'canvas'))
    return () => undefined;
  throw new InputError(
    'late needs the times of submission: give Moodle\'s worksheet as --roster, a CSV file as late.times, or "from: commit"',
  );
}

/** Says for each of `students` what lateness costs. `absent` are on the roster with no submission. */
export function readLateness(
  late: LatePenalty,
  students: readonly Registered[],
  absent: readonly Identity[],
  roster: StudentTable | undefined,
  warn: Warn,
): Lateness[] {
  const everyone = [...students, ...absent];
  const deadline = deadlineIn(late.deadline, late.zone)!;
  const times = readTimes(late, everyone, warn);
  const extensions = readExtensions(late, deadline, everyone, warn);
  const timeOf = sourceOf(late, students, roster);
  const [untimed, flagged]: [Registered[], Registered[]] = [[], []];
  const all = students.map((student) => {
    const time = times.get(student) ?? timeOf(student);
    const { account } = student.submission;
    if (!time || isBlank(time)) {
      if (account?.system === 'canvas' && !account.isLate) return undefined;
      (account?.isLate ? flagged : untimed).push(student);
      return UNKNOWN;
    }
    const extension = extensions.get(student);
    const lateness = latenessOf(time, extension ? extended(deadline, extension.text)! : deadline, late);
    if (lateness === UNKNOWN) {
      const doubt = `${quote(time.text)} does not tell for certain how late ${quote(student.label)} was`;
      warn(
        located(
          `${doubt}, so the score is not final; give it in late.times, as 2020-01-05 23:50:00 +02:00`,
          time.place,
        ),
      );
    }
    return lateness;
  });
  const remedy = 'a score is not final until late.times gives the time';
  if (flagged.length > 0)
    warn(`Canvas marks ${namesOf(flagged)} as LATE, but does not say how late; ${remedy}`);
  if (untimed.length > 0) warn(`no time of submission is known for ${namesOf(untimed)}; ${remedy}`);
  return all;
}
