import type * as Plot from '@observablehq/plot';
import type { JSX } from 'preact';
import { Chart, SERIES_COLORS, type ChartProps } from '../../../reports/chart.tsx';
import type { Estimate } from '../../statistics/intervals.ts';
import { distinct } from '../../../core/lists.ts';

/** A share, or a difference of shares, to be drawn in the colour of its series. */
export interface Point extends Estimate {
  readonly series: string;
  /** The figure in words. */
  readonly text: string;
}

export interface Series {
  readonly label: string;
  /** In the order of their colours, which is the same in all charts of a page. */
  readonly series: readonly string[];
}

const WIDTH = { screen: 790, phone: 340 };
const NARROWEST_PLOT = 110;
const LETTER_WIDTH = 7.5;
const LONGEST_LABEL = 44;

export const shorten = (label: unknown): string => {
  const letters = Array.from(String(label));
  return letters.length > LONGEST_LABEL
    ? `${letters.slice(0, LONGEST_LABEL - 1).join('')}…`
    : letters.join('');
};
export const roomFor = (labels: readonly string[]): number =>
  Math.ceil(labels.reduce((most, label) => Math.max(most, shorten(label).length), 0) * LETTER_WIDTH) + 16;

export const colorsOf = (series: readonly string[], legend: boolean): Plot.ScaleOptions => ({
  type: 'categorical',
  domain: series,
  range: SERIES_COLORS,
  legend,
});

/** Labels in the order given. Naming the type keeps Plot from taking labels such as "800" for a mistake. */
export const labelScale = (labels: readonly string[]): Plot.ScaleOptions => ({
  type: 'band',
  domain: distinct(labels),
  label: null,
  tickSize: 0,
  tickFormat: shorten,
});

/** Draws a chart for screens and again for phones, where one shrunk to fit could not be read. */
export function FittedChart({ label, options }: ChartProps): JSX.Element {
  const { marginLeft = 0, marginRight = 0 } = options;
  const phone = Math.max(WIDTH.phone, marginLeft + NARROWEST_PLOT + marginRight);
  return (
    <>
      <div class="on-screens">
        <Chart label={label} options={{ ...options, width: WIDTH.screen }} />
      </div>
      <div class="on-phones">
        <Chart label={label} options={{ ...options, width: phone }} />
      </div>
    </>
  );
}
