import { plot, type PlotOptions } from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { h, type ComponentChild, type JSX } from 'preact';
import { useId } from 'preact/hooks';

/** Colours for up to eight series, which stand out on the light and on the dark page. */
export const SERIES_COLORS = [
  '#3b82d6',
  '#e0762b',
  '#2f9e6e',
  '#c65cb5',
  '#b8960f',
  '#2aa5b8',
  '#d9534f',
  '#8a7fe0',
] as const;

export interface ChartProps {
  /** What the chart shows, for readers who cannot see it. */
  readonly label: string;
  /** Marks may take the page's colours, as in `var(--accent)`. A continuous colour legend needs a canvas, and throws. */
  readonly options: PlotOptions;
}

/** Going through JSX gives the chart's text the same escaping as the rest of the page. */
function toJsx(node: Node): ComponentChild {
  if (node.nodeType !== node.ELEMENT_NODE) return node.textContent;
  const { localName, attributes, childNodes } = node as Element;
  const props = Object.fromEntries(Array.from(attributes, ({ name, value }) => [name, value]));
  return h(localName, props, Array.from(childNodes, toJsx));
}

/** Plot numbers its markers on through the process, so the same page would differ from one call to the next. */
function renumberMarkers(chart: Element, prefix: string): void {
  const markers = Array.from(chart.querySelectorAll('marker'));
  const ids = new Map(markers.map(({ id }, at) => [`url(#${id})`, `${prefix}-${at}`]));
  for (const marker of markers) marker.id = ids.get(`url(#${marker.id})`)!;
  for (const attribute of ['marker-start', 'marker-mid', 'marker-end']) {
    for (const mark of Array.from(chart.querySelectorAll(`[${attribute}]`)))
      mark.setAttribute(attribute, `url(#${ids.get(mark.getAttribute(attribute)!)!})`);
  }
}

/** An Observable Plot chart as inline SVG. On a narrow screen it shrinks a little, and then scrolls. */
export function Chart({ label, options }: ChartProps): JSX.Element {
  const { document } = parseHTML('<!doctype html><html><body></body></html>');
  const { width = 640 } = options;
  const style = { fontSize: '13px', minWidth: `${Math.round(width * 0.75)}px` };
  const chart = plot({ style, ...options, width, document });
  renumberMarkers(chart, useId());
  return (
    <div class="panel" role="img" aria-label={label}>
      {toJsx(chart)}
    </div>
  );
}
