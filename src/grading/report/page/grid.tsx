import type { JSX } from 'preact';
import { printable } from '../../../reports/printable.ts';
import { measureWidth, WideTable } from '../../../reports/wide-table.tsx';
import { countVerdict, type Gradebook, type RubricCase } from '../../gradebook/gradebook.ts';
import { VERDICTS, type Verdict } from '../../gradebook/results.ts';
import { sumMaxScore } from '../../gradebook/score.ts';
import { formatPointsSoFar } from '../grades.ts';
import type { CaseTally } from './failures.tsx';
import { nameCase, toCardId, toCaseId } from './widgets.tsx';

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
const DIGIT_WIDTH = 6;

/** A case's name above its points. It links to those who failed the case. */
function CaseHeading({ one, tally: { at, failures } }: { one: RubricCase; tally: CaseTally }): JSX.Element {
  const name = <span class="case">{nameCase(one)}</span>;
  return (
    <>
      {failures.length > 0 ? <a href={`#${toCaseId(at)}`}>{name}</a> : name}{' '}
      <span class="worth">{one.points}</span>
    </>
  );
}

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
  const scores = records.map((record) => formatPointsSoFar(rubric, record));
  const most = `of ${sumMaxScore(rubric)}`;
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
        <span class="key">The number under a case is its points.</span>
        <output for="filter" />
      </p>
      <WideTable
        label="The class by case"
        kind="grid"
        corner="Submission"
        repeated={1}
        columns={[
          {
            heading: (
              <>
                Score <span class="worth">{most}</span>
              </>
            ),
            width: measureWidth(['Score', most, ...scores]),
          },
          ...rubric.cases.map((one, at) => ({
            heading: <CaseHeading one={one} tally={tallies[at]!} />,
            width: Math.max(CASE_WIDTH, DIGIT_WIDTH * String(one.points).length),
          })),
        ]}
        rows={records.map((record, recordIndex) => ({
          name: printable(record.name),
          href: `#${toCardId(recordIndex)}`,
          cells: [
            <td class="figure">{scores[recordIndex]}</td>,
            ...tallies.map(({ at, failureByRecord }) => (
              <Cell
                name={rubric.cases[at]!.name}
                verdict={record.marks[at]!.verdict}
                target={failureByRecord.get(record)?.id ?? toCardId(recordIndex)}
              />
            )),
          ],
        }))}
      />
    </>
  );
}
