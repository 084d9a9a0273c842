import type { JSX } from 'preact';
import { counted } from '../../../core/wording.ts';
import { printable } from '../../../reports/printable.ts';
import type { Gradebook, Rubric, SubmissionRecord } from '../../gradebook/gradebook.ts';
import { block, feedbackFor } from '../feedback.ts';
import { describeDoubt, formatFinding, nameExampleFile } from '../findings.ts';
import { failuresOf, formatScore } from '../grades.ts';
import { cardOf, type CaseTally } from './tally.ts';

interface Props {
  readonly rubric: Rubric;
  readonly record: SubmissionRecord;
}

/** A line for each, which opens on the evidence and on the input that shows it. */
function Findings({ rubric, record: { findings } }: Props): JSX.Element | null {
  if (findings.length === 0) return null;
  const items = findings.map((finding, at) => {
    const { title, cases, example } = finding;
    const file = nameExampleFile(at);
    const evidence = formatFinding(finding, file, rubric.ruleArguments).slice(title.length).trimStart();
    return (
      <li>
        <details>
          <summary>
            {printable(title)}{' '}
            <span class="muted">
              ({counted(cases.length, 'failed case')}
              {describeDoubt(finding) !== undefined && ', with a doubt'})
            </span>
          </summary>
          <pre>{printable([evidence, ...block(`${file}:`, example?.input)].join('\n\n'))}</pre>
        </details>
      </li>
    );
  });
  return <ol>{items}</ol>;
}

/** What the student is told, and the rest too where the suite is secret. */
function Card({
  rubric,
  record,
  place,
  tallies,
}: Props & { readonly place: number; readonly tallies: readonly CaseTally[] }): JSX.Element {
  const open = { ...rubric, feedback: 'full' } as const;
  const { cases, extras } = feedbackFor(open, record);
  const { notes } = feedbackFor(open, { ...record, findings: [] });
  const remarks = extras.filter(({ note }) => note !== '').map(({ name, note }) => `${name}: ${note}`);
  const links = tallies.flatMap(({ at, failureOf }) => {
    const { name, verdict, reference } = cases[at]!;
    const failure = failureOf.get(record);
    if (!failure) return [];
    return (
      <li>
        <a href={`#${failure.id}`}>{printable(name)}</a> {verdict + reference}
      </li>
    );
  });
  return (
    <article id={cardOf(place)} data-card={cardOf(place)}>
      <h3>
        {printable(record.name)}: {formatScore(rubric, record)}
      </h3>
      <p class="muted">{failuresOf(record) || 'Every case passed.'}</p>
      <Findings rubric={rubric} record={record} />
      {[...notes, ...remarks].map((text) =>
        text.includes('\n') ? <pre>{printable(text)}</pre> : <p>{printable(text)}</p>,
      )}
      {links.length > 0 && (
        <div class="off-paper">
          <h4>Failed cases{record.findings.length > 0 && ', with the findings that bear on each'}</h4>
          <ul class="links">{links}</ul>
        </div>
      )}
    </article>
  );
}

export const Submissions = ({
  gradebook: { rubric, records },
  tallies,
}: {
  readonly gradebook: Gradebook;
  readonly tallies: readonly CaseTally[];
}): JSX.Element => (
  <details class="panel cards">
    <summary>What was found in {counted(records.length, 'submission')}</summary>
    {records.map((record, place) => (
      <Card {...{ rubric, record, place, tallies }} />
    ))}
  </details>
);
