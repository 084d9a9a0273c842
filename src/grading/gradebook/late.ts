import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdtempSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import type { DateTime } from 'luxon';
import type { CsvRow } from '../../core/csv.ts';
import { onPath, readText } from '../../core/files.ts';
import { InputError, located, type Warn } from '../../core/input-error.ts';
import { distinct, given } from '../../core/lists.ts';
import { tidy, type Written } from '../../core/numbers.ts';
import { counted, quote } from '../../core/wording.ts';
import type { StudentSheet } from '../course-systems/course-system.ts';
import { readStudentSheet } from '../course-systems/registry.ts';
import type { LatePenalty } from '../course/extras.ts';
import { assignEntries, type ClassList, type Registered } from './class-list.ts';
import type { Rubric, SubmissionRecord } from './gradebook.ts';
import { describeDoubt, listLabels, tidyName, type Identity } from './matching.ts';
import { cellAt, findOnlyColumn, isBlank } from './sheet.ts';
import { deadlineIn, extended, EXTENSION_FORM, readPeriods } from './times.ts';
import { isOneWithinOther } from './words.ts';

const TIMEOUT_MS = 30_000;

/** The committer's time of a clone's last commit, in ISO form, or nothing if the folder is no clone or has none. */
function readLastCommitTime(folder: string): string | undefined {
  const theirs = resolve(folder, '.git');
  const head = join(theirs, 'HEAD');
  if (!existsSync(head) || !statSync(head).isFile()) return undefined;
  // A clone's config can name programs that even reading a commit runs, so git is shown a repository without it.
  const ours = onPath('write', tmpdir(), () => mkdtempSync(join(tmpdir(), 'sim-git-')));
  try {
    onPath('read', head, () => copyFileSync(head, join(ours, 'HEAD')));
    for (const name of ['objects', 'refs', 'packed-refs']) symlinkSync(join(theirs, name), join(ours, name));
    const { error, stdout } = spawnSync('git', ['--no-replace-objects', 'cat-file', 'commit', 'HEAD'], {
      env: { PATH: process.env.PATH, GIT_DIR: ours, GIT_CONFIG_NOSYSTEM: '1' },
      encoding: 'utf8',
      timeout: TIMEOUT_MS,
    });
    if (error && 'code' in error && error.code === 'ENOENT')
      throw new InputError('the times of the last commits need git, which is not installed');
    const seconds = /^committer .*> (\d{1,11}) [+-]\d+$/m.exec(stdout)?.[1];
    return seconds && new Date(Number(seconds) * 1000).toISOString();
  } finally {
    rmSync(ours, { recursive: true, force: true });
  }
}

type Lateness = SubmissionRecord['late'];

/** A student's time of submission or extension, as the teacher wrote it. */
interface SheetValue extends Identity {
  readonly value: Written;
}

const TIME = /^(submission )?(time|date)$/;
const EXTENSION = /^(extension|(new )?deadline|due( date)?|until)$/;
const UNKNOWN: Lateness = { penalty: null, note: 'The time of submission is not known yet.' };

const parseAmount = (amount: number | string): number =>
  typeof amount === 'number' ? amount : parseFloat(amount);

export const chooseLateUnit = ({ penalty, of = 'maximum' }: LatePenalty): Rubric['lateUnit'] =>
  typeof penalty === 'number' ? 'points' : of;

/** Days go by the calendar, so that the day on which the clocks change is one day. */
function computePenalty(
  time: DateTime,
  deadline: DateTime,
  late: LatePenalty,
): { count: number; penalty: number } {
  const { per = 'day', grace = 0, cap = Infinity } = late;
  const unit = `${per}s` as const;
  const count = time <= deadline.plus({ minutes: grace }) ? 0 : Math.ceil(time.diff(deadline, unit)[unit]);
  return { count, penalty: Math.min(tidy(count * parseAmount(late.penalty)), parseAmount(cap)) };
}

const formatTime = (time: DateTime): string =>
  time.toISO({ includeOffset: false })!.slice(0, 16).replace('T', ' ');

/** A time that can be read in several ways, or a team's several times, count only if all of them cost the same. */
function judgeLateness(
  times: readonly Written[],
  deadline: DateTime,
  extension: Written | undefined,
  late: LatePenalty,
): Lateness {
  const periods = times.map(({ text }) => readPeriods(text, late.zone));
  if (periods.some(({ length }) => length === 0)) return UNKNOWN;
  const moments = periods.flat().flatMap(({ first, last }) => [first, last]);
  const due = extension ? extended(deadline, extension.text)! : deadline;
  const outcomes = moments.map((moment) => computePenalty(moment, due, late));
  if (distinct(outcomes.map(({ penalty }) => penalty)).length !== 1) return UNKNOWN;
  const { count, penalty } = outcomes.reduce((one, other) => (other.count < one.count ? other : one));
  const usesExtension =
    due > deadline && moments.some((moment) => computePenalty(moment, deadline, late).count > 0);
  if (count === 0 && !usesExtension) return undefined;

  const { per = 'day', of = 'maximum', zone } = late;
  const time = distinct(moments.map(formatTime)).length === 1 ? formatTime(moments[0]!) : times[0]!.text;
  const granted = usesExtension && {
    extension: `An extension moved the deadline from ${formatTime(deadline)}.`,
  };
  const dates = `Submitted ${time} and due ${formatTime(due)} (${zone})`;
  if (count === 0) return { penalty, note: `${dates}, which is on time.`, ...granted };
  const share = of === 'maximum' ? 'the maximum score' : 'the points earned';
  const cost = typeof late.penalty === 'number' ? counted(penalty, 'point') : `${penalty}% of ${share}`;
  return {
    penalty,
    note: `${dates}, which counts as ${counted(count, per)} late and costs ${cost}.`,
    ...granted,
  };
}

/** Reads a sheet of students with one thing to say of each. With no header, it is the last cell of each row. */
function readEntries(
  file: string,
  heading: string,
  findColumn: (sheet: StudentSheet) => number | undefined,
): SheetValue[] {
  const sheet = readStudentSheet(readText(file));
  const { header, body, rows } = sheet;
  const column = findColumn(sheet) ?? (header?.cells.length === 2 ? 1 : undefined);
  if (header && column === undefined)
    throw new InputError(`expected a column headed ${quote(heading)}`, header.cells[0]!.place);
  const findValue = (row: CsvRow): Written => cellAt(row, column ?? Math.max(1, row.cells.length - 1));
  const named = new Set(rows.map(({ index }) => index));
  const stray = body
    .filter(({ index }) => !named.has(index))
    .map(findValue)
    .find((value) => !isBlank(value));
  if (stray) throw new InputError(`${quote(stray.text)} is in a row that names no student`, stray.place);
  return rows.map((row) => ({ ...row, value: findValue(row) })).filter(({ value }) => !isBlank(value));
}

const mayBeMeant = ({ label }: SheetValue, student: Registered): boolean =>
  [student, ...student.rows].some(({ names }) => names.some((name) => isOneWithinOther(label, name)));

/** Refuses an entry whose owner is in doubt, since leaving it out would give that student a wrong time. */
function assignValues(
  all: readonly SheetValue[],
  list: ClassList,
  source: string,
  warn: Warn,
): Map<Registered, Written> {
  const { entries, doubts, spare } = assignEntries(list, source, all, ({ value }) => value.text, warn);
  const refuse = (reason: string, { value }: SheetValue): never => {
    throw new InputError(reason, value.place ?? { file: source });
  };
  for (const [student, fitting] of doubts) refuse(describeDoubt(student, fitting), fitting[0]!);
  for (const entry of spare) {
    const student = list.students.find((one) => !entries.has(one) && mayBeMeant(entry, one));
    if (student)
      refuse(
        `${quote(entry.label)} may be ${quote(student.label)}; write the submission's name, or a name or login from the roster`,
        entry,
      );
  }
  if (spare.length > 0) warn(`${source} names ${listLabels(spare)}, whom no submission fits`);
  return new Map([...entries].map(([student, { value }]) => [student, value]));
}

function readTimes({ times, zone }: LatePenalty, list: ClassList, warn: Warn): Map<Registered, Written> {
  if (times === undefined) return new Map();
  const entries = readEntries(
    times,
    'submitted',
    (sheet) => sheet.findTimeColumn() ?? findOnlyColumn(sheet, TIME, 'times'),
  );
  const wrong = entries.find(({ value }) => readPeriods(value.text, zone).length === 0)?.value;
  if (wrong)
    throw new InputError(
      `${quote(wrong.text)} is no time in ${zone}; write it as 2020-01-05 23:50`,
      wrong.place,
    );
  return assignValues(entries, list, times, warn);
}

function readExtensions(
  { extensions = {} }: LatePenalty,
  deadline: DateTime,
  list: ClassList,
  warn: Warn,
): Map<Registered, Written> {
  const isFile = typeof extensions === 'string';
  const entries = isFile
    ? readEntries(extensions, 'extension', (sheet) => findOnlyColumn(sheet, EXTENSION, 'extensions'))
    : Object.entries(extensions).map(([label, text]): SheetValue => ({
        label,
        names: label.includes('@') ? [] : [tidyName(label)],
        logins: label.includes('@') ? [label] : [],
        value: { text },
      }));
  const wrong = entries.find(({ value }) => !extended(deadline, value.text))?.value;
  if (wrong) throw new InputError(`${quote(wrong.text)} is not ${EXTENSION_FORM}`, wrong.place);
  return assignValues(entries, list, isFile ? extensions : 'late.extensions', warn);
}

/** Gives the times of those whom `late.times` leaves out. */
function chooseTimeSource(
  { from, times }: LatePenalty,
  { students, roster }: ClassList,
): (student: Registered) => Written[] {
  if (from === 'commit')
    return ({ submission: { folder } }) => [{ text: (folder && readLastCommitTime(folder)) ?? '' }];
  const column = roster?.findTimeColumn();
  if (column !== undefined) return ({ rows }) => rows.map((row) => cellAt(row, column));
  const timedRoster = 'a --roster with the times, such as a column "submitted"';
  if (from === 'roster') throw new InputError(`late.from needs ${timedRoster}`);
  if (times !== undefined || students.some(({ account }) => account?.isLate !== undefined)) return () => [];
  throw new InputError(
    `late needs the times of submission: give ${timedRoster}, a CSV file as late.times, or "from: commit"`,
  );
}

/** Says for each student of the list what lateness costs. */
export function readLateness(late: LatePenalty, list: ClassList, warn: Warn): Lateness[] {
  const deadline = deadlineIn(late.deadline, late.zone)!;
  const listedTimes = readTimes(late, list, warn);
  const extensions = readExtensions(late, deadline, list, warn);
  const findTimes = chooseTimeSource(late, list);

  function judge(student: Registered, times: readonly Written[]): Lateness {
    const leaveOpen = ({ text, place }: Written, doubt: string, remedy: string): Lateness => {
      warn(located(`${quote(text)} ${doubt}, so the score is not final; ${remedy}`, place));
      return UNKNOWN;
    };
    const who = quote(student.label);
    const extension = extensions.get(student);
    const lateness = judgeLateness(times, deadline, extension, late);
    if (lateness === UNKNOWN) {
      const remedy = 'give it in late.times, as 2020-01-05 23:50:00 +02:00';
      return leaveOpen(times[0]!, `does not tell for certain how late ${who} was`, remedy);
    }
    const [ownDeadline] = given(...student.rows.map((row) => row.ownDeadline));
    if (!lateness || extension || !ownDeadline) return lateness;
    return leaveOpen(ownDeadline, `may give ${who} more time`, 'give it in late.extensions, or "0 days"');
  }

  const untimed: Registered[] = [];
  const all = list.students.map((student) => {
    const listedTime = listedTimes.get(student);
    const times = listedTime ? [listedTime] : findTimes(student).filter((time) => !isBlank(time));
    if (times.length > 0) return judge(student, times);
    if (student.account?.isLate === false) return undefined;
    untimed.push(student);
    return UNKNOWN;
  });
  const flagged = untimed.filter(({ account }) => account?.isLate);
  const unknown = untimed.filter(({ account }) => !account?.isLate);
  const remedy = 'a score is not final until late.times gives the time';
  if (flagged.length > 0)
    warn(`the download marks ${listLabels(flagged)} as LATE, but does not say how late; ${remedy}`);
  if (unknown.length > 0) warn(`no time of submission is known for ${listLabels(unknown)}; ${remedy}`);
  return all;
}
