import type { JSX } from 'preact';
import { counted } from '../../../core/wording.ts';
import { printable } from '../../../reports/printable.ts';
import type { Gradebook, Rubric, SubmissionRecord } from '../../gradebook/gradebook.ts';
import { block, buildFeedback } from '../feedback.ts';
import { describeDoubt, formatFinding, nameExampleFiles } from '../findings.ts';
import { formatFailures, formatScore } from '../grades.ts';
import { toCardId, type CaseTally } from './failures.tsx';

interface CardProps {
  readonly rubric: Rubric;
  readonly record: SubmissionRecord;
}

/** Shows a line for each finding, which opens on its evidence and its input. */
function Findings({ rubric, record: { findings } }: CardProps): JSX.Element | null {
  if (findings.length === 0) return null;
  const items = findings.map((finding, at) => {
    const { title, cases, example } = finding;
    const file = nameExampleFiles(rubric, findings)[at]!;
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

/** Shows the full feedback of one student, even if the student sees only verdicts. */
function Card({
  rubric,
  record,
  place,
  tallies,
}: CardProps & { readonly place: number; readonly tallies: readonly CaseTally[] }): JSX.Element {
  const open = { ...rubric, feedback: 'full' } as const;
  const { cases, extras } = buildFeedback(open, record);
  const { notes } = buildFeedback(open, { ...record, findings: [] });
  const remarks = extras.filter(({ note }) => note !== '').map(({ name, note }) => `${name}: ${note}`);
  const links = tallies.flatMap(({ at, failureByRecord }) => {
    const { name, verdict, reference } = cases[at]!;
    const failure = failureByRecord.get(record);
    if (!failure) return [];
    return (
      <li>
        <a href={`#${failure.id}`}>{printable(name)}</a> {verdict + reference}
      </li>
    );
  });
  return (
    <article id={toCardId(place)} data-card={toCardId(place)}>
      <h3>
        {printable(record.name)}: {formatScore(rubric, record)}
      </h3>
      <p class="muted">{formatFailures(record) || 'Every case passed.'}</p>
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
