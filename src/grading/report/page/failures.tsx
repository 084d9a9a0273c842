import type { JSX } from 'preact';
import { counted } from '../../../core/wording.ts';
import { printable } from '../../../reports/printable.ts';
import type { Gradebook, RubricCase } from '../../gradebook/gradebook.ts';
import { commandsFor, headlineOf } from '../account.ts';
import { cardOf, type CaseTally, type Failure } from './tally.ts';

function FailureCard({
  gradebook: { rubric, records },
  one,
  failure,
}: {
  gradebook: Gradebook;
  one: RubricCase;
  failure: Failure;
}): JSX.Element {
  const { id, mark, places } = failure;
  const commands = mark.mismatch ? commandsFor(rubric, one, mark.mismatch) : [];
  return (
    <article id={id}>
      <h3>
        {printable(one.name)} <b class={`failed ${mark.verdict}`}>{mark.verdict}</b>
      </h3>
      <p>
        {headlineOf(mark)} {mark.mismatch && <span class="muted">(- expected, + submitted)</span>}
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
              <a href={`#${cardOf(place)}`}>{printable(records[place]!.name)}</a>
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
  const folds = tallies.map(({ at, failures, failureOf }) => (
    <details>
      <summary>
        {printable(gradebook.rubric.cases[at]!.name)}{' '}
        <span class="muted">
          {failureOf.size} failed{failures.length > 1 && `, in ${failures.length} ways`}
        </span>
      </summary>
      {failures.map((failure) => (
        <FailureCard gradebook={gradebook} one={gradebook.rubric.cases[at]!} failure={failure} />
      ))}
    </details>
  ));
  return <div class="panel folds">{folds}</div>;
}
