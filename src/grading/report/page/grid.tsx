import type { JSX } from 'preact';
import { printable } from '../../../reports/printable.ts';
import { measureWidth, WideTable } from '../../../reports/wide-table.tsx';
import { countVerdict, isFinal, type Gradebook } from '../../gradebook/gradebook.ts';
import { VERDICTS, type Verdict } from '../../gradebook/results.ts';
import { scoreSubmission } from '../../gradebook/score.ts';
import { toCardId, type CaseTally } from './failures.tsx';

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

/** On paper, in pixels. */
const CASE_WIDTH = 13;

function Cell({ name, verdict, target }: { name: string; verdict: Verdict; target: string }): JSX.Element {
  if (verdict === 'passed') {
    return (
      <td class={verdict} aria-label={verdict}>
        {SIGNS.passed}
      </td>
    );
  }
  return (
    <td class={`failed ${verdict}`}>
      <a href={`#${target}`} aria-label={verdict} title={printable(name)}>
        {SIGNS[verdict]}
      </a>
    </td>
  );
}

/** The class by case. Each failure links to its diff, or to the card that tells why no case was run. */
export function Grid({
  gradebook: { rubric, records },
  tallies,
}: {
  gradebook: Gradebook;
  tallies: readonly CaseTally[];
}): JSX.Element {
  const seen = VERDICTS.filter((verdict) => records.some((record) => countVerdict(record, verdict) > 0));
  const scores = records.map((record) =>
    isFinal(record) ? String(scoreSubmission(rubric, record).score) : 'none',
  );
  return (
    <>
      <p class="controls">
        <input id="filter" type="search" placeholder="Filter by name" aria-label="Filter by name" />
        <label>
          <input id="lowest" type="checkbox" /> Lowest score first
        </label>
        {seen.map((verdict) => (
          <span class="key">
            <b class={verdict === 'passed' ? verdict : `failed ${verdict}`}>{SIGNS[verdict]}</b> {verdict}
          </span>
        ))}
        <output for="filter" />
      </p>
      <WideTable
        label="The class by case"
        kind="grid"
        corner="Submission"
        repeated={1}
        columns={[
          { heading: 'Score', width: measureWidth(['Score', ...scores]) },
          ...rubric.cases.map(({ name }) => ({
            heading: <span class="case">{printable(name)}</span>,
            width: CASE_WIDTH,
          })),
        ]}
        rows={records.map((record, place) => ({
          name: printable(record.name),
          href: `#${toCardId(place)}`,
          cells: [
            <td class="figure">{scores[place]}</td>,
            ...tallies.map(({ at, failureByRecord }) => (
              <Cell
                name={rubric.cases[at]!.name}
                verdict={record.marks[at]!.verdict}
                target={failureByRecord.get(record)?.id ?? toCardId(place)}
              />
            )),
          ],
        }))}
      />
    </>
  );
}
