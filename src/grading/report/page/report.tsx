import { barY, ruleY, text } from '@observablehq/plot';
import type { JSX } from 'preact';
import { mean, median } from 'simple-statistics';
import { counted } from '../../../core/wording.ts';
import { Chart } from '../../../reports/chart.tsx';
import figureStyle from '../../../reports/figures.css?raw';
import { formatPage } from '../../../reports/page.tsx';
import { RowChart } from '../../../reports/row-chart.tsx';
import { countVerdict, isFinal, type Gradebook } from '../../gradebook/gradebook.ts';
import { sumMaxScore, scoreSubmission } from '../../gradebook/score.ts';
import { describeSize, listGraderFaults } from '../grades.ts';
import { FailuresByCase, tallyCases } from './failures.tsx';
import gridStyle from './grid.css?raw';
import { Grid } from './grid.tsx';
import { Mistakes } from './mistakes.tsx';
import { MissingGrades } from './missing.tsx';
import printStyle from './print.css?raw';
import style from './report.css?raw';
import script from './script.ts?script';
import { Submissions } from './submissions.tsx';
import { nameCase, toCaseId } from './widgets.tsx';

const BANDS = 10;
const WIDTH = 420;

/** `shares` are scores as fractions of the most. Full marks get a bar of their own. */
function ScoreChart({ shares }: { shares: readonly number[] }): JSX.Element {
  // The small addition keeps a score that is just on a boundary from rounding into the band below.
  const findBand = (share: number): number => Math.floor(share * BANDS + 1e-9);
  const bars = Array.from({ length: BANDS + 1 }, (_, band) => ({
    band: band === BANDS ? '100' : `${(band * 100) / BANDS}+`,
    count: shares.filter((share) => findBand(share) === band).length,
  }));
  const options = {
    width: WIDTH,
    height: 280,
    marginTop: 24,
    marginLeft: 10,
    marginRight: 10,
    marginBottom: 44,
    x: { domain: bars.map(({ band }) => band), label: 'Score, in per cent', tickSize: 0 },
    y: { axis: null },
    marks: [
      barY(bars, { x: 'band', y: 'count', fill: 'var(--accent)' }),
      text(
        bars.filter(({ count }) => count > 0),
        { x: 'band', y: 'count', text: 'count', dy: -9 },
      ),
      ruleY([0], { stroke: 'var(--line)' }),
    ],
  };
  return <Chart label="How many submissions have each score" options={options} />;
}

function FailureChart({
  cases,
}: {
  cases: readonly { name: string; href: string; failed: number }[];
}): JSX.Element {
  const rows = cases.map(({ name, href, failed }) => ({
    name,
    href,
    text: String(failed),
    mean: failed,
    color: 'var(--bad)',
  }));
  return <RowChart label="Submissions that fail" groups={[{ rows }]} fromZero />;
}

const MOST_CASES_CHARTED = 10;

const rounded = (value: number): number => Number(value.toFixed(2));

function describeScores({ rubric, records }: Gradebook, scores: number[]): string {
  if (scores.length === 0) return 'No score is final yet.';
  const figures = `is ${rounded(median(scores))} of ${sumMaxScore(rubric)}, and the mean ${rounded(mean(scores))}`;
  const waiting = records.length - scores.length;
  if (waiting === 0) return `The median score ${figures}.`;
  return `${counted(waiting, 'score is', 'scores are')} not final. Among the other ${scores.length}, the median ${figures}.`;
}

/** Verdicts are counted over the whole class, since they do not wait for a mark. `scores` are the final ones. */
function summarise(gradebook: Gradebook, scores: number[]): string {
  const { rubric, records } = gradebook;
  if (records.length === 0) return `${describeSize(gradebook)}.`;
  const perfect = records.filter((record) => countVerdict(record, 'passed') === rubric.cases.length).length;
  const unbuilt = records.filter((record) => countVerdict(record, 'build-failed') > 0).length;
  const verdicts = `${perfect} passed every case${unbuilt > 0 ? `, and ${unbuilt} did not build` : ''}`;
  return `${describeSize(gradebook)}: ${verdicts}. ${describeScores(gradebook, scores)}`;
}

const GraderFaults = ({ faults }: { faults: readonly string[] }): JSX.Element => (
  <section class="panel alert" role="alert">
    <b>The grader failed on {counted(faults.length, 'submission')}.</b> Mend the cause and run the same
    command again.
    <pre>{faults.join('\n')}</pre>
  </section>
);

/** `gap` tells which shards the gradebook lacks. */
export function formatReport(gradebook: Gradebook, gap?: string): string {
  const { rubric, records } = gradebook;
  const most = sumMaxScore(rubric);
  const scores = records.filter(isFinal).map((record) => scoreSubmission(rubric, record).score);
  const tallies = tallyCases(gradebook);
  const failing = tallies.filter(({ failures }) => failures.length > 0).sort((a, b) => b.failed - a.failed);
  const hardest = failing
    .filter(({ failed }) => failed > 0)
    .slice(0, MOST_CASES_CHARTED)
    .map(({ at, failed }) => ({ name: nameCase(rubric.cases[at]!), href: `#${toCaseId(at)}`, failed }));
  const faults = listGraderFaults(gradebook);

  const body = (
    <>
      <h1>Grades</h1>
      <div class="whole-class">
        <p class="lead">{summarise(gradebook, scores)}</p>
        {gap !== undefined && (
          <p class="panel alert" role="alert">
            <b>This is only part of the class:</b> {gap}.
          </p>
        )}
        {faults.length > 0 && <GraderFaults faults={faults} />}
        <MissingGrades gradebook={gradebook} />
        <div class="charts">
          {scores.length > 0 && most > 0 && (
            <section>
              <h2>Spread of scores</h2>
              <ScoreChart shares={scores.map((score) => score / most)} />
            </section>
          )}
          {hardest.length > 0 && (
            <section>
              <h2>Most failed cases</h2>
              <FailureChart cases={hardest} />
            </section>
          )}
        </div>
        <Mistakes gradebook={gradebook} />
      </div>
      <h2>The class by case</h2>
      <Grid gradebook={gradebook} tallies={tallies} />
      {failing.length > 0 && (
        <section class="whole-class">
          <h2>Failures by case</h2>
          <FailuresByCase gradebook={gradebook} tallies={failing} />
        </section>
      )}
      <h2>Submissions</h2>
      <Submissions gradebook={gradebook} tallies={tallies} />
      <dialog aria-labelledby="whose">
        <form method="dialog">
          <h2 id="whose" />
          <button id="print" type="button">
            Print
          </button>
          <button>Close</button>
        </form>
        <div id="shown" tabindex={0} />
      </dialog>
    </>
  );
  return formatPage({ title: 'Grades', body, style: figureStyle + style + gridStyle + printStyle, script });
}
