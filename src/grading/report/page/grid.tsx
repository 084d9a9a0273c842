import type { JSX } from 'preact';
import { printable } from '../../../reports/printable.ts';
import { countOf, isFinal, type Gradebook, type SubmissionRecord } from '../../gradebook/gradebook.ts';
import { VERDICTS, type Verdict } from '../../gradebook/results.ts';
import { scored } from '../../gradebook/score.ts';
import type { CaseTally } from './tally.ts';

/** Colour alone tells no verdict. */
const SIGNS: Record<Verdict, string> = {
  passed: '·',
  wrong: '×',
  timeout: 'T',
  crashed: 'C',
  'no-output': 'N',
  'output-limit': 'L',
  'build-failed': 'B',
  'grader-error': '!',
};

interface GridProps {
  readonly gradebook: Gradebook;
  readonly tallies: readonly CaseTally[];
}

function Cells({
  record,
  place,
  gradebook,
  tallies,
}: GridProps & { record: SubmissionRecord; place: number }): JSX.Element {
  const { verdict } = record.marks[0]!;
  if (record.obstacle) {
    return (
      <td class={`${verdict} whole`} colSpan={tallies.length}>
        <a href={`#s${place}`}>{verdict}</a>
      </td>
    );
  }
  const cells = tallies.map(({ at, failureOf }) => {
    const failure = failureOf.get(record);
    if (!failure) return <td class="passed">{SIGNS.passed}</td>;
    const { id, mark } = failure;
    return (
      <td class={mark.verdict}>
        <a href={`#${id}`} title={printable(`${gradebook.rubric.cases[at]!.name}: ${mark.verdict}`)}>
          {SIGNS[mark.verdict]}
        </a>
      </td>
    );
  });
  return <>{cells}</>;
}

/** The class by case. Each failure links to its diff. */
export function Grid({ gradebook, tallies }: GridProps): JSX.Element {
  const { rubric, records } = gradebook;
  const seen = VERDICTS.filter((verdict) => records.some((record) => countOf(record, verdict) > 0));
  return (
    <>
      <p class="controls">
        <input id="filter" type="search" placeholder="Filter by name" aria-label="Filter by name" />
        <label>
          <input id="lowest" type="checkbox" /> Lowest score first
        </label>
        {seen.map((verdict) => (
          <span class="key">
            <b class={verdict}>{SIGNS[verdict]}</b> {verdict}
          </span>
        ))}
      </p>
      <div class="panel grid">
        <table>
          <thead>
            <tr>
              <th>Submission</th>
              <th class="figure">Score</th>
              {rubric.cases.map(({ name }) => (
                <th class="case">
                  <span>{printable(name)}</span>
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {records.map((record, place) => (
              <tr>
                <th scope="row">
                  <a href={`#s${place}`}>{printable(record.name)}</a>
                </th>
                <td class="figure">{isFinal(record) ? scored(rubric, record).score : 'none'}</td>
                <Cells {...{ record, place, gradebook, tallies }} />
              </tr>
            ))}
          </tbody>
        </table>
      </div>
    </>
  );
}
