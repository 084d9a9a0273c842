import type { JSX } from 'preact';
import type { Finding } from '../../../core/diagnosis.ts';
import { counted, listed } from '../../../core/wording.ts';
import { printable } from '../../../reports/printable.ts';
import {
  hasGraderError,
  isFinal,
  isOpenToStudents,
  listOpenReasons,
  type Gradebook,
  type Rubric,
  type SubmissionRecord,
} from '../../gradebook/gradebook.ts';
import type { ScorePart } from '../../gradebook/results.ts';
import { isStoppedAtZero, listScoreParts, sumMaxScore } from '../../gradebook/score.ts';
import { describePart, formatPoints, PENDING, STOPS_AT_ZERO } from '../feedback.ts';
import {
  countCases,
  describeDoubt,
  formatFinding,
  formatReference,
  listExampleFiles,
  locateFindings,
  nameExampleFiles,
} from '../findings.ts';
import { formatFailures, formatPointsSoFar, formatScore } from '../grades.ts';
import type { CaseTally } from './failures.tsx';
import { groupBySymptom } from './topics.ts';
import { Log, nameCase, toCardId } from './widgets.tsx';

interface CardProps {
  readonly rubric: Rubric;
  readonly record: SubmissionRecord;
  readonly tallies: readonly CaseTally[];
}

/** The class of what a card leaves out when it is printed apart from the class, since it may go to the student. */
const privateUnless = (isOpen: boolean): string | undefined => (isOpen ? undefined : 'private');

function formatPartPoints({ kind, points, isFinal }: ScorePart): string {
  if (isFinal) return String(points);
  return kind === 'cases' ? `${points} so far` : PENDING;
}

function PartNote({ part }: { readonly part: ScorePart }): JSX.Element | null {
  const { kind, name } = part;
  const note = describePart(part);
  if (note === '') return null;
  return kind === 'check' ? (
    <Log label={name} text={note} />
  ) : (
    <p class="note">{printable(`${name}: ${note}`)}</p>
  );
}

/** Shows how the score comes about, where there is more to it than the cases. */
function Sum({ rubric, record }: CardProps): JSX.Element | null {
  const parts = listScoreParts(rubric, record);
  if (parts.length === 1) return null;
  return (
    <>
      <table class="sum">
        <thead>
          <tr>
            <th scope="col">Part</th>
            <th scope="col" class="figure">
              Points
            </th>
            <th scope="col" class="figure">
              Of
            </th>
          </tr>
        </thead>
        <tbody>
          {parts.map((part) => (
            <tr>
              <th scope="row">{printable(part.name)}</th>
              <td class="figure">{formatPartPoints(part)}</td>
              <td class="figure">{part.kind !== 'late' && part.maxPoints}</td>
            </tr>
          ))}
        </tbody>
        <tfoot>
          <tr>
            <th scope="row">Score</th>
            <td class="figure">{formatPointsSoFar(rubric, record)}</td>
            <td class="figure">{sumMaxScore(rubric)}</td>
          </tr>
        </tfoot>
      </table>
      {isStoppedAtZero(rubric, record) && <p>{STOPS_AT_ZERO}</p>}
      {parts.map((part) => (
        <PartNote part={part} />
      ))}
    </>
  );
}

/** An example that could not be made small may be long, and a class has hundreds of examples. */
const LONGEST_EXAMPLE = 10_000;

function Evidence({
  rubric,
  finding,
  file,
}: {
  rubric: Rubric;
  finding: Finding;
  file: string;
}): JSX.Element {
  const evidence = formatFinding(finding, file, rubric.ruleArguments).slice(finding.title.length).trimStart();
  return (
    <>
      <pre>{printable(evidence)}</pre>
      {listExampleFiles(finding, file).map(([name, text]) =>
        text.length > LONGEST_EXAMPLE ? (
          <p>{name} is too long to show here. It is in the student's feedback.</p>
        ) : (
          <Log label={name} text={text} />
        ),
      )}
    </>
  );
}

/** Shows a line for each finding, which opens on its evidence and its example. */
function Findings({ rubric, record: { findings } }: CardProps): JSX.Element | null {
  if (findings.length === 0) return null;
  const files = nameExampleFiles(rubric, findings);
  const items = findings.map((finding, at) => (
    <li>
      <details>
        <summary>
          {printable(finding.title)}{' '}
          <span class="muted">
            ({countCases(finding)}
            {describeDoubt(finding) !== undefined && ', with a doubt'})
          </span>
        </summary>
        <Evidence rubric={rubric} finding={finding} file={files[at]!} />
      </details>
    </li>
  ));
  return (
    <div class={privateUnless(rubric.feedback === 'full')}>
      <h4>Findings</h4>
      <ol>{items}</ol>
    </div>
  );
}

/** Lists the failed cases that no finding covers, under their symptoms. */
function SimilarFailures({ rubric, record }: CardProps): JSX.Element | null {
  const groups = groupBySymptom(rubric, record);
  if (groups.length === 0) return null;
  const isOpen = (at: number): boolean => isOpenToStudents(rubric, rubric.cases[at]!);
  return (
    <div class={privateUnless(groups.some(([, indexes]) => indexes.some(isOpen)))}>
      <h4>Similar failures</h4>
      <ul>
        {groups.map(([symptom, indexes]) => (
          <li class={privateUnless(indexes.some(isOpen))}>
            {printable(symptom)}
            <ul class="names muted">
              {indexes.map((at) => (
                <li class={privateUnless(isOpen(at))}>{nameCase(rubric.cases[at]!)}</li>
              ))}
            </ul>
          </li>
        ))}
      </ul>
    </div>
  );
}

function FailedCases({ rubric, record, tallies }: CardProps): JSX.Element | null {
  const links = tallies.flatMap(({ at, failureByRecord }) => {
    const [one, failure] = [rubric.cases[at]!, failureByRecord.get(record)];
    if (!failure) return [];
    const { verdict } = failure.mark;
    const reference = formatReference(locateFindings(record.findings, one));
    return (
      <li>
        <a href={`#${failure.id}`}>{nameCase(one)}</a> {verdict},{' '}
        {verdict === 'grader-error' ? PENDING : formatPoints(0, one.points)}
        {reference !== '' && <span class={privateUnless(isOpenToStudents(rubric, one))}>{reference}</span>}
      </li>
    );
  });
  if (links.length === 0) return null;
  return (
    <div class="lost">
      <h4>Failed cases{record.findings.length > 0 && ', with the findings that were seen in each'}</h4>
      <ul class="links">{links}</ul>
    </div>
  );
}

/** Shows all about one submission, even what its student is not told. */
function Card({ recordIndex, ...props }: CardProps & { readonly recordIndex: number }): JSX.Element {
  const { rubric, record } = props;
  const { name, obstacle, found } = record;
  return (
    <article id={toCardId(recordIndex)} data-card={toCardId(recordIndex)} class="card">
      <h3>
        {printable(name)}: {formatScore(rubric, record)}
      </h3>
      <p class="muted">{formatFailures(record) || 'Every case passed.'}</p>
      {!isFinal(record) && <p>Not final: {printable(listed(listOpenReasons(rubric, record), 'and'))}.</p>}
      <Sum {...props} />
      {obstacle && (
        <div class={privateUnless(!hasGraderError(record))}>
          <p class="note">{printable(obstacle.reason)}</p>
          {obstacle.log !== '' && <Log label="It printed" text={obstacle.log} />}
        </div>
      )}
      <Findings {...props} />
      <SimilarFailures {...props} />
      <FailedCases {...props} />
      {found.length > 0 && <Log label="What was graded" text={found.join('\n')} />}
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
    {records.map((record, recordIndex) => (
      <Card {...{ rubric, record, recordIndex, tallies }} />
    ))}
  </details>
);
