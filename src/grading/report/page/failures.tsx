import type { JSX } from 'preact';
import { given } from '../../../core/lists.ts';
import { counted } from '../../../core/wording.ts';
import { printable } from '../../../reports/printable.ts';
import type { Gradebook, Mark, RubricCase, SubmissionRecord } from '../../gradebook/gradebook.ts';
import { describeFailure, listViewCommands, NO_ELEMENT } from '../feedback.ts';
import { Log, nameCase, StudentLinks, toCaseId } from './widgets.tsx';

/** One way of failing a case, and all who failed it in just that way. */
export interface SharedFailure {
  /** The failure's anchor in the page. */
  readonly id: string;
  readonly mark: Mark;
  /** The indexes of the submissions that share the failure. */
  readonly recordIndexes: number[];
}

export interface CaseTally {
  /** The case's index in the rubric. */
  readonly at: number;
  /** How many ran it and failed, not counting the grader's own faults. */
  readonly failed: number;
  /** The most common first. */
  readonly failures: readonly SharedFailure[];
  readonly failureByRecord: ReadonlyMap<SubmissionRecord, SharedFailure>;
}

export function tallyCases({ rubric, records }: Gradebook): CaseTally[] {
  return rubric.cases.map((_, at) => {
    const alike = new Map<string, SharedFailure>();
    const failureByRecord = new Map<SubmissionRecord, SharedFailure>();
    let failed = 0;
    for (const [recordIndex, record] of records.entries()) {
      const mark = record.marks[at]!;
      if (mark.verdict === 'passed' || record.obstacle) continue;
      const key = JSON.stringify([
        mark.verdict,
        mark.reason,
        mark.judgeMessage,
        mark.log,
        mark.mismatch?.diff,
        mark.element,
      ]);
      const failure = alike.get(key) ?? { id: `${toCaseId(at)}-${alike.size}`, mark, recordIndexes: [] };
      failure.recordIndexes.push(recordIndex);
      alike.set(key, failure);
      failureByRecord.set(record, failure);
      if (mark.verdict !== 'grader-error') failed++;
    }
    return { at, failed, failures: [...alike.values()].sort(byHeadcount), failureByRecord };
  });
}

const byHeadcount = (a: SharedFailure, b: SharedFailure): number =>
  b.recordIndexes.length - a.recordIndexes.length;

const Sides = ({ expected = NO_ELEMENT, actual = NO_ELEMENT }: NonNullable<Mark['element']>): JSX.Element => (
  <div class="sides">
    <figure>
      <figcaption class="muted">Expected</figcaption>
      <pre>{printable(expected)}</pre>
    </figure>
    <figure>
      <figcaption class="muted">Submitted</figcaption>
      <pre>{printable(actual)}</pre>
    </figure>
  </div>
);

function FailureCard({
  gradebook: { rubric, records },
  one,
  failure,
}: {
  gradebook: Gradebook;
  one: RubricCase;
  failure: SharedFailure;
}): JSX.Element {
  const { id, mark, recordIndexes } = failure;
  const commands = mark.mismatch ? listViewCommands(rubric, one, mark.mismatch) : [];
  return (
    <article id={id}>
      <h3>
        {nameCase(one)} <b class={`failed ${mark.verdict}`}>{mark.verdict}</b>{' '}
        <span class="muted">{counted(one.points, 'point')}</span>
      </h3>
      <p>
        {printable(describeFailure(mark))}{' '}
        {mark.mismatch && <span class="muted">(- expected, + submitted)</span>}
      </p>
      {mark.mismatch && <pre class="diff">{mark.mismatch.diff}</pre>}
      {mark.element && <Sides {...mark.element} />}
      {mark.judgeMessage !== undefined && <pre>For the teacher only: {mark.judgeMessage}</pre>}
      {mark.log !== undefined && <Log label="It printed" text={mark.log} />}
      {commands.length > 0 && <pre>{printable(commands.join('\n'))}</pre>}
      <details>
        <summary>{counted(recordIndexes.length, 'submission')} failed in just this way</summary>
        <StudentLinks records={records} recordIndexes={recordIndexes} />
      </details>
    </article>
  );
}

function CaseFailures({ gradebook, tally }: { gradebook: Gradebook; tally: CaseTally }): JSX.Element {
  const { rubric, records } = gradebook;
  const { at, failed, failures, failureByRecord } = tally;
  const one = rubric.cases[at]!;
  const ways = failures.filter(({ mark }) => mark.verdict !== 'grader-error').length;
  const ungraded = failureByRecord.size - failed;
  const facts = given(
    counted(one.points, 'point'),
    `${failed} failed${ways > 1 ? `, in ${ways} ways` : ''}`,
    ungraded > 0 ? `the grader failed on ${ungraded}` : undefined,
  ).join('; ');
  return (
    <details>
      <summary>
        {nameCase(one)} <span class="muted">{facts}</span>
      </summary>
      <div id={toCaseId(at)}>
        <h3 hidden>
          {nameCase(one)}: {facts}
        </h3>
        <StudentLinks
          records={records}
          recordIndexes={failures.flatMap(({ recordIndexes }) => recordIndexes).sort((a, b) => a - b)}
          findFailure={(recordIndex) => failureByRecord.get(records[recordIndex]!)!.id}
        />
        {failures.map((failure) => (
          <FailureCard gradebook={gradebook} one={one} failure={failure} />
        ))}
      </div>
    </details>
  );
}

/** Under each case, who failed it, and each diff once with all who share it. */
export const FailuresByCase = ({
  gradebook,
  tallies,
}: {
  gradebook: Gradebook;
  tallies: readonly CaseTally[];
}): JSX.Element => (
  <div class="panel folds">
    {tallies.map((tally) => (
      <CaseFailures gradebook={gradebook} tally={tally} />
    ))}
  </div>
);
