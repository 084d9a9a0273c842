import type { Gradebook, Mark, SubmissionRecord } from '../../gradebook/gradebook.ts';

/** One way of failing a case, and all who failed it in just that way. */
export interface Failure {
  /** Its anchor in the page. */
  readonly id: string;
  readonly mark: Mark;
  /** In the class. */
  readonly places: number[];
}

export interface CaseTally {
  /** The case's place in the rubric. */
  readonly at: number;
  /** How many ran it and failed, not counting the grader's own faults. */
  readonly failed: number;
  /** The most common first. */
  readonly failures: readonly Failure[];
  readonly failureOf: ReadonlyMap<SubmissionRecord, Failure>;
}

/** The anchor of a submission's card, by its place in the class. */
export const cardOf = (place: number): string => `s${place}`;

export function tallyCases({ rubric, records }: Gradebook): CaseTally[] {
  return rubric.cases.map((_, at) => {
    const alike = new Map<string, Failure>();
    const failureOf = new Map<SubmissionRecord, Failure>();
    let failed = 0;
    for (const [place, record] of records.entries()) {
      const mark = record.marks[at]!;
      if (mark.verdict === 'passed' || record.obstacle) continue;
      const key = JSON.stringify([
        mark.verdict,
        mark.reason,
        mark.judgeMessage,
        mark.log,
        mark.mismatch?.diff,
      ]);
      const failure = alike.get(key) ?? { id: `c${at}-${alike.size}`, mark, places: [] };
      failure.places.push(place);
      alike.set(key, failure);
      failureOf.set(record, failure);
      if (mark.verdict !== 'grader-error') failed++;
    }
    return { at, failed, failures: [...alike.values()].sort(byHeadcount), failureOf };
  });
}

const byHeadcount = (a: Failure, b: Failure): number => b.places.length - a.places.length;
