import type { Warn } from '../../core/input-error.ts';
import { distinct, given, groupBy } from '../../core/lists.ts';
import { listed, quote } from '../../core/wording.ts';
import type { Account, Submission } from '../class/submission.ts';
import { folded, splitWords } from './words.ts';

/** What a sheet or a submission says of who someone is. */
export interface Identity {
  /** What messages call them. */
  readonly label: string;
  /** Whole names, as `tidyName` writes them. */
  readonly names: readonly string[];
  /** Logins, addresses and numbers. */
  readonly logins: readonly string[];
  /** True on a sheet with a column of logins. A name of one word is only a first name there, and no login fits it. */
  readonly hasLogin?: boolean;
  /** A folder's name without the assignment's: `apop` for `hw-apop`. It counts only if no whole name fits a row. */
  readonly shortNames?: readonly string[] | undefined;
  readonly account?: Account | undefined;
}

export interface Matches<Row> {
  /** The students who have one row, and share it with nobody. */
  readonly rows: ReadonlyMap<Identity, Row>;
  /** The matched students whose name is spelled differently in their row. */
  readonly loose: readonly Identity[];
  /** The students who fit several rows, or a row that fits another student as well. */
  readonly doubts: ReadonlyMap<Identity, readonly Row[]>;
  /** The rows that fit nobody. */
  readonly spare: readonly Row[];
}

/** `Pop,  Ana` as `Ana Pop`. The comma tells which name is the last. */
export const tidyName = (name: string): string =>
  name
    .normalize()
    .replace(/^([^,]+),([^,]+)$/, '$2 $1')
    .replace(/\s+/g, ' ')
    .trim();

export function listLabels(identities: readonly Identity[]): string {
  return listed(distinct(identities.map(({ label }) => quote(label))), 'and');
}

const listPrefixes = (name: string): string[] =>
  [...name.matchAll(/[-_](?=.)/g)].map(({ index }) => name.slice(0, index + 1));

/** The beginning that most folders share is the assignment's name, and what follows it a login: `hw-1-apop`. */
export function identifySubmissions(submissions: readonly Submission[]): Identity[] {
  const prefixes = submissions.flatMap(({ name, account }) => (account ? [] : listPrefixes(name)));
  const counts = groupBy(prefixes, (prefix) => prefix);
  const needed = Math.max(
    2,
    (submissions.length + 1) / 2,
    ...[...counts.values()].map(({ length }) => length),
  );
  return submissions.map(({ name, account }) => {
    const shared = account ? [] : listPrefixes(name).filter((prefix) => counts.get(prefix)!.length >= needed);
    const names = distinct(given(name, account?.person).map(tidyName));
    const shortNames = shared.map((prefix) => tidyName(name.slice(prefix.length)));
    return { label: name, account, names, shortNames, logins: [] };
  });
}

const MOST_WORDS = 8;

/** An identity with the spellings by which it is compared. */
interface Spelled<One> {
  readonly one: One;
  readonly exact: readonly string[];
  /** Without capitals, accents and punctuation. An address is also the login before its `@`. */
  readonly plain: readonly string[];
  /** Made from the names in `plain` and not the logins, in which the order of the words matters. */
  readonly plainNames: readonly string[];
  /** `Ana Pop` as `pop ana`, `popana` and `anapop`. */
  readonly turned: readonly string[];
}

function turn(name: string): string[] {
  const words = splitWords(name);
  if (words.length > MOST_WORDS || /\d/.test(name)) return [];
  const orders = words.map((_, at) => [...words.slice(at), ...words.slice(0, at)]);
  return orders.flatMap((order) => [order.join(' '), order.join('')]);
}

function spell<One extends Identity>(one: One): Spelled<One> {
  const names = one.names.filter((name) => !one.hasLogin || splitWords(name).length > 1);
  const logins = one.logins.flatMap((login) => [login, login.split('@')[0]!]);
  const foldAll = (texts: readonly string[]): string[] => texts.map(folded).filter((text) => text !== '');
  return {
    one,
    exact: distinct([...one.names, ...one.logins]),
    plain: foldAll([...names, ...logins]),
    plainNames: foldAll(names),
    turned: names.flatMap(turn),
  };
}

/** A student and a row that may be the same person. */
interface PossibleMatch<Row> {
  readonly student: Identity;
  readonly row: Row;
  /** The names and logins that both spell alike. A loose fit has none. */
  readonly shared: readonly string[];
  /** True if they fit only with the words of a name in another order, or run together. */
  readonly isTurned: boolean;
}

const overlap = (some: readonly string[], others: readonly string[]): boolean =>
  some.some((text) => others.includes(text));

function findFits<Row extends Identity>(
  students: readonly Identity[],
  rows: readonly Row[],
): PossibleMatch<Row>[] {
  const spelledRows = rows.map(spell);
  const fitAs = (one: Identity, names: readonly string[]): PossibleMatch<Row>[] => {
    const student = spell({ ...one, names });
    return spelledRows.flatMap((row) => {
      const shared = student.exact.filter((text) => row.exact.includes(text));
      const isStraight = shared.length > 0 || overlap(student.plain, row.plain);
      // Only one side is run together at a time, or `Li Nan` would be `Lin An`.
      const fits =
        isStraight || overlap(student.turned, row.plainNames) || overlap(row.turned, student.plainNames);
      return fits ? { student: one, row: row.one, shared, isTurned: !isStraight } : [];
    });
  };
  return students.flatMap((student) => {
    const whole = fitAs(student, student.names);
    return whole.length > 0 || !student.shortNames?.length ? whole : fitAs(student, student.shortNames);
  });
}

/** An exact fit beats a loose one, and a name with an address beats that name alone. */
const beats = <Row>(one: PossibleMatch<Row>, other: PossibleMatch<Row>): boolean =>
  one.shared.length > other.shared.length && other.shared.every((text) => one.shared.includes(text));

/** Pairs a student with a row if their fit beats every other fit of that student and of that row. */
export function match<Row extends Identity>(
  students: readonly Identity[],
  rows: readonly Row[],
): Matches<Row> {
  const fits = findFits(students, rows);
  const [byStudent, byRow] = [groupBy(fits, ({ student }) => student), groupBy(fits, ({ row }) => row)];
  const findRivals = (fit: PossibleMatch<Row>): PossibleMatch<Row>[] =>
    [...byStudent.get(fit.student)!, ...byRow.get(fit.row)!].filter((other) => other !== fit);
  const best = fits.filter((fit) => findRivals(fit).every((rival) => beats(fit, rival)));

  // If some names had to be turned round, their order cannot tell `Ion Marin` from `Marin Ion`.
  const isOrderUnsure = best.some(({ isTurned }) => isTurned);
  const restsOnOrder = (fit: PossibleMatch<Row>): boolean =>
    !overlap(fit.shared, fit.row.logins) && findRivals(fit).some(({ isTurned }) => isTurned);
  const chosen = best.filter((fit) => !isOrderUnsure || !restsOnOrder(fit));

  const paired = new Map(chosen.map(({ student, row }) => [student, row]));
  const taken = new Set(paired.values());
  const unsettled = [...byStudent].filter(
    ([student, theirs]) => !paired.has(student) && theirs.some(({ row }) => !taken.has(row)),
  );
  const doubts = new Map(unsettled.map(([student, theirs]) => [student, theirs.map(({ row }) => row)]));
  const doubted = new Set([...doubts.values()].flat());
  return {
    rows: paired,
    loose: chosen.filter(({ shared }) => shared.length === 0).map(({ student }) => student),
    doubts,
    spare: rows.filter((row) => !taken.has(row) && !doubted.has(row)),
  };
}

/** Why a student is given none of these rows. */
export function describeDoubt(student: Identity, rows: readonly Identity[]): string {
  const fit =
    rows.length > 1 ? `fits ${rows.length} entries` : `fits ${listLabels(rows)}, but so does another student`;
  return `${quote(student.label)} ${fit}; tell them apart by a login, an address or the submission's name`;
}

/** Lists the loose pairs for the teacher to check. */
export function warnOfLoose(source: string, { rows, loose }: Matches<Identity>, warn: Warn): void {
  const pairs = loose.map((student) => `${quote(student.label)} as ${quote(rows.get(student)!.label)}`);
  if (pairs.length > 0) warn(`${source} spells some names in another way; took ${listed(pairs, 'and')}`);
}
