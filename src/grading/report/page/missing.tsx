import type { ComponentChildren, JSX } from 'preact';
import { groupBy } from '../../../core/lists.ts';
import { printable } from '../../../reports/printable.ts';
import { listOpenReasons, type Gradebook } from '../../gradebook/gradebook.ts';
import { StudentLinks } from './widgets.tsx';

const MOST_UNFOLDED = 12;

const Group = ({
  label,
  count,
  children,
}: {
  readonly label: string;
  readonly count: number;
  readonly children: ComponentChildren;
}): JSX.Element => (
  <details open={count <= MOST_UNFOLDED}>
    <summary>
      {printable(label)} <span class="muted">({count})</span>
    </summary>
    {children}
  </details>
);

/** Lists the scores that are not final, by reason, and whoever is on the roster or in the class but not in both. */
export function MissingGrades({
  gradebook: { rubric, records, roster },
}: {
  readonly gradebook: Gradebook;
}): JSX.Element | null {
  const onRoster = new Set(roster?.students.map(({ submission }) => submission));
  const reasons = records.flatMap((record, recordIndex) =>
    [
      ...listOpenReasons(rubric, record).map((reason) => `Not final: ${reason}`),
      ...(roster && !onRoster.has(record.name) ? ['Matched to no row of the roster'] : []),
    ].map((reason) => ({ reason, recordIndex })),
  );
  const absent = roster?.absent ?? [];
  if (reasons.length + absent.length === 0) return null;
  return (
    <section>
      <h2>Missing grades</h2>
      <div class="panel missing">
        {Array.from(
          groupBy(reasons, ({ reason }) => reason),
          ([reason, all]) => (
            <Group label={reason} count={all.length}>
              <StudentLinks records={records} recordIndexes={all.map(({ recordIndex }) => recordIndex)} />
            </Group>
          ),
        )}
        {absent.length > 0 && (
          <Group label="On the roster, with no submission" count={absent.length}>
            <ul class="names">
              {absent.map((name) => (
                <li>{printable(name)}</li>
              ))}
            </ul>
          </Group>
        )}
      </div>
    </section>
  );
}
