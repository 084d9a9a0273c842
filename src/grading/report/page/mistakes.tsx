import type { JSX } from 'preact';
import { distinct, groupBy } from '../../../core/lists.ts';
import { counted } from '../../../core/wording.ts';
import { printable } from '../../../reports/printable.ts';
import type { SubmissionRecord } from '../../gradebook/gradebook.ts';
import { describeDoubt } from '../findings.ts';
import { cardOf } from './tally.ts';

/** One student's mistake, or choice on an open rule. */
interface Sighting {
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

const listClassFindings = (records: readonly SubmissionRecord[]): Sighting[] =>
  records.flatMap(({ name, findings }, place) =>
    findings.map((finding) => ({
      ...finding,
      name,
      place,
      isOpen: finding.kind === 'open',
      doubt: describeDoubt(finding),
    })),
  );

const headcount = (sightings: readonly Sighting[]): number =>
  distinct(sightings.map(({ place }) => place)).length;

function Topic({ sightings }: { sightings: readonly Sighting[] }): JSX.Element {
  const { topic, isOpen } = sightings[0]!;
  const doubted = headcount(sightings.filter(({ doubt }) => doubt !== undefined));
  return (
    <details>
      <summary>
        <b>{counted(headcount(sightings), 'submission')}</b> {printable(topic)}
        {isOpen && (
          <span class="muted">
            {' '}
            in {printable(distinct(sightings.flatMap(({ cases }) => cases)).join(', '))}
          </span>
        )}
        {doubted > 0 && <span class="muted"> ({doubted} with a doubt)</span>}
      </summary>
      <ul>
        {sightings.map(({ name, place, title, cases, doubt }) => (
          <li>
            <a href={`#${cardOf(place)}`}>{printable(name)}</a>: {printable(title)}{' '}
            <span class="muted">
              ({counted(cases.length, 'failed case')}) {printable(doubt ?? '')}
            </span>
          </li>
        ))}
      </ul>
    </details>
  );
}

const topicOf = (sightings: readonly Sighting[]): JSX.Element => <Topic sightings={sightings} />;

function Topics({
  title,
  lead,
  sightings,
}: {
  title: string;
  lead?: string;
  sightings: readonly Sighting[];
}): JSX.Element | null {
  if (sightings.length === 0) return null;
  const topics = [...groupBy(sightings, ({ topic }) => topic).values()].sort(
    (a, b) => headcount(b) - headcount(a),
  );
  return (
    <section>
      <h2>{title}</h2>
      {lead !== undefined && <p class="muted">{lead}</p>}
      <div class="panel mistakes">
        {topics.slice(0, MOST_TOPICS_SHOWN).map(topicOf)}
        {topics.length > MOST_TOPICS_SHOWN && (
          <details class="rest">
            <summary>
              The other {topics.length - MOST_TOPICS_SHOWN} of {topics.length}
            </summary>
            {topics.slice(MOST_TOPICS_SHOWN).map(topicOf)}
          </details>
        )}
      </div>
    </section>
  );
}

/** What the class got wrong, the most common first, and apart from that the cases that wronged the class. */
export function Mistakes({ records }: { records: readonly SubmissionRecord[] }): JSX.Element {
  const sightings = listClassFindings(records);
  return (
    <>
      <Topics title="Most common mistakes" sightings={sightings.filter(({ isOpen }) => !isOpen)} />
      <Topics
        title="Unfair cases"
        lead="These programs made another choice on a rule that the statement leaves open, which is no mistake. Consider giving the cases no points."
        sightings={sightings.filter(({ isOpen }) => isOpen)}
      />
    </>
  );
}
