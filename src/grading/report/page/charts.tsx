import { barY, ruleY, text } from '@observablehq/plot';
import type { JSX } from 'preact';
import { printable } from '../../../reports/printable.ts';
import { Chart } from '../../../reports/chart.tsx';
import { RowChart } from '../../../reports/row-chart.tsx';

const BANDS = 10;
const WIDTH = 420;

/** `shares` are scores as fractions of the most. Full marks get a bar of their own. */
export function ScoreChart({ shares }: { shares: readonly number[] }): JSX.Element {
  // The small addition keeps a score that is just on a boundary from rounding into the band below.
  const bandOf = (share: number): number => Math.floor(share * BANDS + 1e-9);
  const bars = Array.from({ length: BANDS + 1 }, (_, band) => ({
    band: band === BANDS ? '100' : `${(band * 100) / BANDS}+`,
    count: shares.filter((share) => bandOf(share) === band).length,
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

export function FailureChart({ cases }: { cases: readonly { name: string; failed: number }[] }): JSX.Element {
  const rows = cases.map(({ name, failed }) => ({
    name: printable(name),
    text: String(failed),
    mean: failed,
    color: 'var(--bad)',
  }));
  return <RowChart label="Submissions that fail" groups={[{ rows }]} fromZero />;
}
