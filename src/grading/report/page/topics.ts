import type { Finding } from '../../../core/diagnosis.ts';
import { distinct, groupBy, sumBy } from '../../../core/lists.ts';
import { tidy } from '../../../core/numbers.ts';
import type { Gradebook, Rubric, SubmissionRecord } from '../../gradebook/gradebook.ts';
import { describeDoubt } from '../findings.ts';

/** A finding of one submission, or its similar failures that no finding covers. */
export interface StudentTopic extends Pick<Finding, 'kind' | 'topic' | 'title' | 'cases'> {
  /** The submission's index in the class. */
  readonly recordIndex: number;
  readonly doubt?: string | undefined;
}

/** One mistake, choice on an open rule or symptom, across the class. */
export interface Topic {
  readonly group: 'mistake' | 'open' | 'difference';
  readonly text: string;
  readonly occurrences: readonly StudentTopic[];
  /** The indexes of the submissions that have it. */
  readonly recordIndexes: readonly number[];
  /** The points of the failed cases in which nothing else was seen. */
  readonly points: number;
  /** The points of those that show another topic too, and so are not won back by mending this one. */
  readonly sharedPoints: number;
}

/** The indexes of a submission's failed cases that no finding covers, by their symptom. */
export function groupBySymptom(
  { cases }: Rubric,
  { marks, findings }: SubmissionRecord,
): [string, number[]][] {
  const covered = new Set(findings.flatMap((finding) => finding.cases));
  const left = [...marks.keys()].filter((at) => marks[at]!.symptom && !covered.has(cases[at]!.name));
  return [...groupBy(left, (at) => marks[at]!.symptom!)];
}

const listOccurrences = (rubric: Rubric, record: SubmissionRecord, recordIndex: number): StudentTopic[] => [
  ...record.findings.map((finding) => ({ ...finding, recordIndex, doubt: describeDoubt(finding) })),
  ...groupBySymptom(rubric, record).map(([symptom, indexes]): StudentTopic => ({
    kind: 'difference',
    topic: symptom,
    title: symptom,
    cases: indexes.map((at) => rubric.cases[at]!.name),
    recordIndex,
  })),
];

const chooseGroup = ({ kind }: StudentTopic): Topic['group'] =>
  kind === 'open' || kind === 'difference' ? kind : 'mistake';

/** One submission's failure on one case. */
interface CaseFailure {
  readonly key: string;
  readonly name: string;
}

/** Two findings of one topic may name the same case, which then counts once. */
const listFailures = (occurrences: readonly StudentTopic[]): CaseFailure[] =>
  Array.from(
    new Map(
      occurrences.flatMap(({ recordIndex, cases }) => cases.map((name) => [`${recordIndex} ${name}`, name])),
    ),
    ([key, name]) => ({ key, name }),
  );

const sumAllPoints = ({ points, sharedPoints }: Topic): number => points + sharedPoints;

/** Sorted by the number of submissions and then by the points, most first. */
export function tallyTopics({ rubric, records }: Gradebook): Topic[] {
  const all = records.flatMap((record, recordIndex) => listOccurrences(rubric, record, recordIndex));
  const topics = [...groupBy(all, (one) => `${chooseGroup(one)} ${one.topic}`).values()];
  const claims = groupBy(topics.flatMap(listFailures), ({ key }) => key);
  const isShared = ({ key }: CaseFailure): boolean => claims.get(key)!.length > 1;
  const worth = new Map(rubric.cases.map(({ name, points }) => [name, points]));
  const sumPoints = (failures: readonly CaseFailure[]): number =>
    tidy(sumBy(failures, ({ name }) => worth.get(name)!));
  return topics
    .map((occurrences): Topic => {
      const failures = listFailures(occurrences);
      return {
        group: chooseGroup(occurrences[0]),
        text: occurrences[0].topic,
        occurrences,
        recordIndexes: distinct(occurrences.map(({ recordIndex }) => recordIndex)),
        points: sumPoints(failures.filter((failure) => !isShared(failure))),
        sharedPoints: sumPoints(failures.filter(isShared)),
      };
    })
    .sort((a, b) => b.recordIndexes.length - a.recordIndexes.length || sumAllPoints(b) - sumAllPoints(a));
}
