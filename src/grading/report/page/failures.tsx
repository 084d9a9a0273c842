import type { JSX } from 'preact';
import { counted } from '../../../core/wording.ts';
import { printable } from '../../../reports/printable.ts';
import type { Rubric, RubricCase, Gradebook } from '../../gradebook/gradebook.ts';
import { commandsFor, headlineOf, outOf } from '../account.ts';
import { failuresOf } from '../grades.ts';
import { scored } from '../../gradebook/score.ts';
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

export function Submissions({ rubric, records }: Gradebook): JSX.Element {
  const cards = records.map((record, place) => {
    const { name, score, maxScore, diagnosis } = scored(rubric, record);
    const { obstacle } = record;
    return (
      <article id={`s${place}`}>
        <h3>
          {printable(name)}: {outOf(score, maxScore)}
        </h3>
        <p class="muted">{failuresOf(record) || 'Every case passed.'}</p>
        {obstacle && <p>{obstacle.reason}</p>}
        {obstacle?.log && <pre>{obstacle.log}</pre>}
        {diagnosis && <p>{diagnosis.message}</p>}
        {diagnosis && <p class="muted">It explains: {printable(diagnosis.cases.join(', '))}.</p>}
      </article>
    );
  });
  return (
    <details class="panel">
      <summary>Diagnoses and build messages of {counted(records.length, 'submission')}</summary>
      {cards}
    </details>
  );
}
