import type { JSX } from 'preact';
import { counted } from '../../../core/wording.ts';
import { printable } from '../../../reports/printable.ts';
import type { Gradebook, Mark, RubricCase, SubmissionRecord } from '../../gradebook/gradebook.ts';
import { listViewCommands, describeFailure } from '../feedback.ts';

/** One way of failing a case, and all who failed it in just that way. */
export interface SharedFailure {
  /** The failure's anchor in the page. */
  readonly id: string;
  readonly mark: Mark;
  /** The indexes of the submissions that share the failure. */
  readonly places: number[];
}

export interface CaseTally {
  /** The case's place in the rubric. */
  readonly at: number;
  /** How many ran it and failed, not counting the grader's own faults. */
  readonly failed: number;
  /** The most common first. */
  readonly failures: readonly SharedFailure[];
  readonly failureByRecord: ReadonlyMap<SubmissionRecord, SharedFailure>;
}

/** The anchor of a submission's card, by its place in the class. */
export const toCardId = (place: number): string => `s${place}`;

export function tallyCases({ rubric, records }: Gradebook): CaseTally[] {
  return rubric.cases.map((_, at) => {
    const alike = new Map<string, SharedFailure>();
    const failureByRecord = new Map<SubmissionRecord, SharedFailure>();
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
      failureByRecord.set(record, failure);
      if (mark.verdict !== 'grader-error') failed++;
    }
    return { at, failed, failures: [...alike.values()].sort(byHeadcount), failureByRecord };
  });
}

const byHeadcount = (a: SharedFailure, b: SharedFailure): number => b.places.length - a.places.length;

function FailureCard({
  gradebook: { rubric, records },
  one,
  failure,
}: {
  gradebook: Gradebook;
  one: RubricCase;
  failure: SharedFailure;
}): JSX.Element {
  const { id, mark, places } = failure;
  const commands = mark.mismatch ? listViewCommands(rubric, one, mark.mismatch) : [];
  return (
    <article id={id}>
      <h3>
        {printable(one.name)} <b class={`failed ${mark.verdict}`}>{mark.verdict}</b>
      </h3>
      <p>
        {describeFailure(mark)} {mark.mismatch && <span class="muted">(- expected, + submitted)</span>}
      </p>
      {mark.mismatch && <pre class="diff">{mark.mismatch.diff}</pre>}
      {mark.judgeMessage !== undefined && <pre>For the teacher only: {mark.judgeMessage}</pre>}
      {mark.log !== undefined && <pre>{mark.log}</pre>}
      {commands.length > 0 && <pre>{printable(commands.join('\n'))}</pre>}
      <details>
        <summary>{counted(places.length, 'submission')} failed in just this way</summary>
        <ul class="links">
          {places.map((place) => (
            <li>
              <a href={`#${toCardId(place)}`}>{printable(records[place]!.name)}</a>
            </li>
          ))}
        </ul>
      </details>
    </article>
  );
}

/** Each diff once, under its case, with all who share it. */
export function FailuresByCase({
  gradebook,
  tallies,
}: {
  gradebook: Gradebook;
  tallies: readonly CaseTally[];
}): JSX.Element {
  const folds = tallies.map(({ at, failures, failureByRecord }) => (
    <details>
      <summary>
        {printable(gradebook.rubric.cases[at]!.name)}{' '}
        <span class="muted">
          {failureByRecord.size} failed{failures.length > 1 && `, in ${failures.length} ways`}
        </span>
      </summary>
      {failures.map((failure) => (
        <FailureCard gradebook={gradebook} one={gradebook.rubric.cases[at]!} failure={failure} />
      ))}
    </details>
  ));
  return <div class="panel folds">{folds}</div>;
}
