import type { JSX } from 'preact';
import { distinct, groupBy } from '../../../core/lists.ts';
import { counted } from '../../../core/wording.ts';
import { printable } from '../../../reports/printable.ts';
import type { SubmissionRecord } from '../../gradebook/gradebook.ts';
import { describeDoubt } from '../findings.ts';
import { toCardId } from './failures.tsx';

/** One student's mistake, or choice on an open rule. */
interface StudentFinding {
  readonly name: string;
  /** The submission's place in the class. */
  readonly place: number;
  readonly topic: string;
  readonly title: string;
  readonly isOpen: boolean;
  readonly cases: readonly string[];
  readonly doubt?: string | undefined;
}

const MOST_TOPICS_SHOWN = 10;

const listClassFindings = (records: readonly SubmissionRecord[]): StudentFinding[] =>
  records.flatMap(({ name, findings }, place) =>
    findings.map((finding) => ({
      ...finding,
      name,
      place,
      isOpen: finding.kind === 'open',
      doubt: describeDoubt(finding),
    })),
  );

const countSubmissions = (findings: readonly StudentFinding[]): number =>
  distinct(findings.map(({ place }) => place)).length;

function Topic({ findings }: { findings: readonly StudentFinding[] }): JSX.Element {
  const { topic, isOpen } = findings[0]!;
  const doubted = countSubmissions(findings.filter(({ doubt }) => doubt !== undefined));
  return (
    <details>
      <summary>
        <b>{counted(countSubmissions(findings), 'submission')}</b> {printable(topic)}
        {isOpen && (
          <span class="muted">
            {' '}
            in {printable(distinct(findings.flatMap(({ cases }) => cases)).join(', '))}
          </span>
        )}
        {doubted > 0 && <span class="muted"> ({doubted} with a doubt)</span>}
      </summary>
      <ul>
        {findings.map(({ name, place, title, cases, doubt }) => (
          <li>
            <a href={`#${toCardId(place)}`}>{printable(name)}</a>: {printable(title)}{' '}
            <span class="muted">
              ({counted(cases.length, 'failed case')}) {printable(doubt ?? '')}
            </span>
          </li>
        ))}
      </ul>
    </details>
  );
}

const renderTopic = (findings: readonly StudentFinding[]): JSX.Element => <Topic findings={findings} />;

function Topics({
  title,
  lead,
  findings,
}: {
  title: string;
  lead?: string;
  findings: readonly StudentFinding[];
}): JSX.Element | null {
  if (findings.length === 0) return null;
  const topics = [...groupBy(findings, ({ topic }) => topic).values()].sort(
    (a, b) => countSubmissions(b) - countSubmissions(a),
  );
  return (
    <section>
      <h2>{title}</h2>
      {lead !== undefined && <p class="muted">{lead}</p>}
      <div class="panel mistakes">
        {topics.slice(0, MOST_TOPICS_SHOWN).map(renderTopic)}
        {topics.length > MOST_TOPICS_SHOWN && (
          <details class="rest">
            <summary>
              The other {topics.length - MOST_TOPICS_SHOWN} of {topics.length}
            </summary>
            {topics.slice(MOST_TOPICS_SHOWN).map(renderTopic)}
          </details>
        )}
      </div>
    </section>
  );
}

/** Shows the class's mistakes, the most common first, and then the unfair cases. */
export function Mistakes({ records }: { records: readonly SubmissionRecord[] }): JSX.Element {
  const findings = listClassFindings(records);
  return (
    <>
      <Topics title="Most common mistakes" findings={findings.filter(({ isOpen }) => !isOpen)} />
      <Topics
        title="Unfair cases"
        lead="These programs made another choice on a rule that the statement leaves open, which is no mistake. Consider giving the cases no points."
        findings={findings.filter(({ isOpen }) => isOpen)}
      />
    </>
  );
}
