import { distinct, given } from '../../core/lists.ts';
import type { Account, Submission } from '../class/submission.ts';
import { folded, wordsOf } from './words.ts';

/** What a sheet or a submission says of who someone is. */
export interface Identity {
  /** What messages call them. */
  readonly label: string;
  readonly account?: Pick<Account, 'system' | 'id'> | undefined;
  /** Whole names, logins, addresses and numbers. */
  readonly names: readonly string[];
  /** A first name, a last name or the end of a folder's name, which counts only where no whole name fits. */
  readonly parts: readonly string[];
}

export interface Matches<Row> {
  /** For the students who have one row, and share it with nobody. */
  readonly rowOf: ReadonlyMap<Identity, Row>;
  /** For those who fit several rows, or a row that fits another student as well. */
  readonly doubts: ReadonlyMap<Identity, readonly Row[]>;
  /** The rows that fit nobody. */
  readonly spare: readonly Row[];
}

const prefixesOf = (name: string): string[] =>
  [...name.matchAll(/[-_](?=.)/g)].map(({ index }) => name.slice(0, index + 1));

/** A beginning that most folders share is the assignment's name, as in `<assignment>-<login>`. */
export function identitiesOf(submissions: readonly Submission[]): Identity[] {
  const sharing = indexOf(submissions, ({ name }) => prefixesOf(name));
  return submissions.map(({ name, account }) => {
    if (account) {
      const names = [
        name,
        account.person,
        ...(account.system === 'moodle' ? [`Participant ${account.id}`] : []),
      ];
      return { label: name, account, names, parts: [] };
    }
    const shared = prefixesOf(name).filter((prefix) => sharing(prefix).length > submissions.length / 2);
    return { label: name, names: [name], parts: shared.map((prefix) => name.slice(prefix.length)) };
  });
}

function indexOf<Item>(items: readonly Item[], keysOf: (item: Item) => string[]): (key: string) => Item[] {
  const index = new Map<string, Item[]>();
  for (const item of items)
    for (const key of new Set(keysOf(item))) {
      if (index.has(key)) index.get(key)!.push(item);
      else if (key !== '') index.set(key, [item]);
    }
  return (key) => index.get(key) ?? [];
}

const MOST_WORDS = 8;

/** `Ana Pop` as `anapop` and `popana`, which is how Canvas writes it. */
function runTogether(name: string): string[] {
  const words = wordsOf(name);
  if (words.length > MOST_WORDS || /[\d@]/.test(name)) return [];
  return words.map((_, at) => [...words.slice(at), ...words.slice(0, at)].join(''));
}

const inAnyOrder = (name: string): string => wordsOf(name).sort().join(' ');

const firstFound = <Row>(lists: readonly Row[][]): Row[] => lists.find(({ length }) => length > 0) ?? [];

/** Finds the rows that have a name, in the strictest spelling in which any has it. */
function finderOf<Row>(
  rows: readonly Row[],
  namesOf: (row: Row) => readonly string[],
): (name: string) => Row[] {
  const by = (spell: (name: string) => string | string[]): ((key: string) => Row[]) =>
    indexOf(rows, (row) => namesOf(row).flatMap(spell));
  const [exact, plain, unordered, joined] = [
    by((name) => name.normalize()),
    by(folded),
    by(inAnyOrder),
    by(runTogether),
  ];
  return (name) =>
    firstFound([
      exact(name.normalize()),
      plain(folded(name)),
      unordered(inAnyOrder(name)),
      // Only one side may be run together, or `Li Nan` would be `Lin An`.
      distinct([...joined(folded(name)), ...runTogether(name).flatMap(plain)]),
    ]);
}

interface Claim<Row> {
  readonly student: Identity;
  readonly rows: readonly Row[];
  /** How many of the student's names point to them, so that an address can tell two namesakes apart. */
  readonly weight: number;
}

function claimsOf<Row extends Identity>(students: readonly Identity[], rows: readonly Row[]): Claim<Row>[] {
  const byId = indexOf(rows, ({ account }) => given(account?.id));
  const byName = finderOf(rows, ({ names }) => names);
  const byPart = finderOf(rows, ({ parts }) => parts);
  return students.map((student) => {
    const { label, account, names, parts } = student;
    if (account && account.system === rows[0]?.account?.system)
      return { student, rows: byId(account.id), weight: Infinity };
    const known = names.filter((name) => byName(name).length > 0);
    if (known.length > 0) {
      const hits = known.map(byName);
      const agreed = hits.reduce((some, others) => some.filter((row) => others.includes(row)));
      const weight = distinct(known.map(inAnyOrder)).length;
      return { student, rows: firstFound([agreed, distinct(hits.flat())]), weight };
    }
    // A number beside a name may be of another list, so the course system's counts only where it stands alone.
    const numbered = byName(account?.id ?? '').filter((row) => row.names.length === 1);
    return {
      student,
      rows: firstFound([...parts.map(byName), ...[label, ...parts].map(byPart), numbered]),
      weight: 1,
    };
  });
}

/** Pairs students with rows: by the course system's number where both have one, and else by name. */
export function match<Row extends Identity>(
  students: readonly Identity[],
  rows: readonly Row[],
): Matches<Row> {
  const claims = claimsOf(students, rows);
  const claimsOn = new Map(rows.map((row): [Row, Claim<Row>[]] => [row, []]));
  for (const claim of claims) for (const row of claim.rows) claimsOn.get(row)!.push(claim);

  const rowOf = new Map<Identity, Row>();
  const doubts = new Map<Identity, readonly Row[]>();
  for (const { student, rows: claimed, weight } of claims) {
    const rivalsFor = (row: Row): Claim<Row>[] =>
      claimsOn.get(row)!.filter((claim) => claim.student !== student);
    const [row, ...others] = claimed;
    if (!row) continue;
    if (others.length > 0) doubts.set(student, claimed);
    else if (rivalsFor(row).every((rival) => rival.weight < weight)) rowOf.set(student, row);
    else if (rivalsFor(row).every((rival) => rival.weight <= weight)) doubts.set(student, claimed);
  }
  return { rowOf, doubts, spare: rows.filter((row) => claimsOn.get(row)!.length === 0) };
}
