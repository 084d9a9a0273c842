import { plot, type PlotOptions } from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { h, type ComponentChild, type JSX } from 'preact';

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

/** An Observable Plot chart as inline SVG. It shrinks to fit a narrow screen. */
export function Chart({ label, options }: ChartProps): JSX.Element {
  const { document } = parseHTML('<!doctype html><html><body></body></html>');
  const chart = plot({ style: { fontSize: '13px' }, ...options, document });
  // Plot labels its groups of marks, which have no role and so may have no label.
  chart.setAttribute('aria-hidden', 'true');
  return (
    <div class="panel chart" role="img" aria-label={label}>
      {toJsx(chart)}
    </div>
  );
}
