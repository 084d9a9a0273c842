import type { JSX } from 'preact';
import { counted } from '../../../core/wording.ts';
import { printable } from '../../../reports/printable.ts';
import type { Gradebook, Rubric, SubmissionRecord } from '../../gradebook/gradebook.ts';
import { feedbackFor } from '../feedback.ts';
import { failuresOf, formatScore } from '../grades.ts';

/** What the student is told, and the rest too where the suite is secret. */
function Card({
  rubric,
  record,
  place,
}: {
  rubric: Rubric;
  record: SubmissionRecord;
  place: number;
}): JSX.Element {
  const { notes, extras } = feedbackFor({ ...rubric, feedback: 'full' }, record);
  const remarks = extras.filter(({ note }) => note !== '').map(({ name, note }) => `${name}: ${note}`);
  return (
    <article id={`s${place}`}>
      <h3>
        {printable(record.name)}: {formatScore(rubric, record)}
      </h3>
      <p class="muted">{failuresOf(record) || 'Every case passed.'}</p>
      {[...notes, ...remarks].map((text) =>
        text.includes('\n') ? <pre>{printable(text)}</pre> : <p>{printable(text)}</p>,
      )}
    </article>
  );
}

export const Submissions = ({ rubric, records }: Gradebook): JSX.Element => (
  <details class="panel">
    <summary>What was found in {counted(records.length, 'submission')}</summary>
    {records.map((record, place) => (
      <Card {...{ rubric, record, place }} />
    ))}
  </details>
);
