import type { JSX } from 'preact';
import { distinct, given, groupBy } from '../../../core/lists.ts';
import { counted, grouped, listFirst } from '../../../core/wording.ts';
import { printable } from '../../../reports/printable.ts';
import type { Gradebook, SubmissionRecord } from '../../gradebook/gradebook.ts';
import { countCases } from '../findings.ts';
import { tallyTopics, type StudentTopic, type Topic } from './topics.ts';
import { toCardId } from './widgets.tsx';

const SECTIONS: Record<Topic['group'], { readonly title: string; readonly lead: string }> = {
  mistake: {
    title: 'Most common mistakes',
    lead: 'The points are those of the failed cases in which the mistake was seen.',
  },
  difference: {
    title: 'Similar failures',
    lead: 'These failures look alike, and their cause is not known. One mistake may show in several lines, and one line may have several causes.',
  },
  open: {
    title: 'Unfair cases',
    lead: 'These programs made another choice on a rule that the statement leaves open, which is no mistake. Consider giving the cases no points.',
  },
};

const SHARED =
  ' Shared points are of cases that show something else too, so mending one thing does not win them back.';
const MOST_TOPICS_SHOWN = 10;

interface Props {
  readonly records: readonly SubmissionRecord[];
}

function describeCost({ points, sharedPoints }: Topic): string {
  if (sharedPoints === 0) return counted(points, 'point');
  return points === 0
    ? counted(sharedPoints, 'shared point')
    : `${counted(points, 'point')} + ${grouped(sharedPoints)} shared`;
}

/** All that one submission has of a topic. */
function StudentLine({
  occurrences,
  records,
}: Props & { readonly occurrences: readonly StudentTopic[] }): JSX.Element {
  const { kind, topic, recordIndex } = occurrences[0]!;
  const titles = distinct(occurrences.map(({ title }) => title)).filter((title) => title !== topic);
  const doubts = distinct(occurrences.flatMap(({ doubt }) => given(doubt)));
  const cases = distinct(occurrences.flatMap((one) => one.cases));
  return (
    <li>
      <a href={`#${toCardId(recordIndex)}`}>{printable(records[recordIndex]!.name)}</a>:{' '}
      {printable(titles.join(' '))}{' '}
      <span class="muted">
        {countCases({ kind, cases })}. {printable(doubts.join(' '))}
      </span>
    </li>
  );
}

function TopicLine({ topic, records }: Props & { readonly topic: Topic }): JSX.Element {
  const { group, text, occurrences, recordIndexes } = topic;
  const doubted = distinct(
    occurrences.flatMap(({ recordIndex, doubt }) => (doubt === undefined ? [] : recordIndex)),
  );
  const cases = distinct(occurrences.flatMap((one) => one.cases));
  return (
    <details>
      <summary>
        <span class="topic">
          <b>{counted(recordIndexes.length, 'submission')}</b> <b>{describeCost(topic)}</b>{' '}
          <span>
            {printable(text)}{' '}
            <span class="muted">
              {group === 'open' && `In ${printable(cases.join(', '))}. `}(
              {printable(listFirst(recordIndexes.map((recordIndex) => records[recordIndex]!.name)))}
              {doubted.length > 0 && `; ${doubted.length} with a doubt`})
            </span>
          </span>
        </span>
      </summary>
      <ul>
        {Array.from(groupBy(occurrences, ({ recordIndex }) => recordIndex).values(), (own) => (
          <StudentLine occurrences={own} records={records} />
        ))}
      </ul>
    </details>
  );
}

function Topics({ topics, records }: Props & { readonly topics: readonly Topic[] }): JSX.Element | null {
  if (!topics[0]) return null;
  const { title, lead } = SECTIONS[topics[0].group];
  const lines = topics.map((topic) => <TopicLine topic={topic} records={records} />);
  return (
    <section>
      <h2>{title}</h2>
      <p class="muted">
        {lead}
        {topics.some(({ sharedPoints }) => sharedPoints > 0) && SHARED}
      </p>
      <div class="panel mistakes">
        {lines.slice(0, MOST_TOPICS_SHOWN)}
        {lines.length > MOST_TOPICS_SHOWN && (
          <details class="rest">
            <summary>
              The other {lines.length - MOST_TOPICS_SHOWN} of {lines.length}
            </summary>
            {lines.slice(MOST_TOPICS_SHOWN)}
          </details>
        )}
      </div>
    </section>
  );
}

/** Shows the class's mistakes, its similar failures and the unfair cases, each with the most common first. */
export function Mistakes({ gradebook }: { readonly gradebook: Gradebook }): JSX.Element {
  const topics = tallyTopics(gradebook);
  const sections = Object.keys(SECTIONS).map((name) => (
    <Topics topics={topics.filter(({ group }) => group === name)} records={gradebook.records} />
  ));
  return <>{sections}</>;
}
