import type { JSX } from 'preact';
import { printable } from '../../../reports/printable.ts';
import type { Rubric, RubricCase } from '../../gradebook/gradebook.ts';
import { commandsFor, headlineOf } from '../account.ts';
import type { CaseTally, Failure } from './tally.ts';

function FailureCard({
  rubric,
  one,
  failure,
}: {
  rubric: Rubric;
  one: RubricCase;
  failure: Failure;
}): JSX.Element {
  const { id, mark, names } = failure;
  const commands = mark.mismatch ? commandsFor(rubric, one, mark.mismatch) : [];
  return (
    <article id={id}>
      <h3>
        {printable(one.name)} <b class={mark.verdict}>{mark.verdict}</b>
      </h3>
      <p class="muted">{printable(names.join(', '))}</p>
      <p>
        {headlineOf(mark)} {mark.mismatch && <span class="muted">(- expected, + submitted)</span>}
      </p>
      {mark.mismatch && <pre class="diff">{mark.mismatch.diff}</pre>}
      {mark.log !== undefined && <pre>{mark.log}</pre>}
      {commands.length > 0 && <pre>{printable(commands.join('\n'))}</pre>}
    </article>
  );
}

/** Each diff once, under its case, with all who share it. */
export function FailuresByCase({
  rubric,
  tallies,
}: {
  rubric: Rubric;
  tallies: readonly CaseTally[];
}): JSX.Element {
  const folds = tallies.map(({ at, failures, failureOf }) => (
    <details>
      <summary>
        {printable(rubric.cases[at]!.name)}{' '}
        <span class="muted">
          {failureOf.size} failed{failures.length > 1 && `, ${failures.length} ways`}
        </span>
      </summary>
      {failures.map((failure) => (
        <FailureCard rubric={rubric} one={rubric.cases[at]!} failure={failure} />
      ))}
    </details>
  ));
  return <div class="panel folds">{folds}</div>;
}
