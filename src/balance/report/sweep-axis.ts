// Lays out the axis of a sweep's values so that no two labels touch.
import type { PlotOptions } from '@observablehq/plot';
import { spread } from '../../core/lists.ts';
import type { RuleValue } from '../../core/rule-table.ts';

export interface SweepAxis {
  readonly layout: Pick<PlotOptions, 'x' | 'height' | 'marginBottom'>;
  /** The baseline's value, if the axis has a place for it. */
  readonly marked: RuleValue[];
}

// In pixels.
const LETTER = 8;
const LINE = 16;
/** What the margins and the insets take of a chart's width. */
const SIDES = 90;
const PLOT_HEIGHT = 336;
const BOTTOM = 44;

/** Plot rounds the step between its ticks, which can bring them closer by about this factor. */
const ROUNDING = 1.4;

/** Up to this many values are each labelled. */
const MOST_LABELLED = 8;

/** `values` are in the order of the axis. */
export function layOutAxis(
  key: string,
  values: readonly RuleValue[],
  baseline: unknown,
  width: number,
): SweepAxis {
  const room = width - SIDES;
  const labelWidth = LETTER * (1 + Math.max(...values.map((value) => String(value).length)));
  const build = (x: PlotOptions['x'], marked: RuleValue[], extra = 0): SweepAxis => ({
    layout: {
      x: { label: key, labelArrow: false, labelAnchor: 'center', tickFormat: String, ...x },
      height: PLOT_HEIGHT + BOTTOM + extra,
      marginBottom: BOTTOM + extra,
    },
    marked,
  });

  const isNumeric = values.every((value) => typeof value === 'number');
  if (isNumeric) {
    const [least, most] = [values[0]!, values.at(-1)!];
    const narrowest = Math.min(...values.slice(1).map((value, at) => value - values[at]!));
    const marked = typeof baseline === 'number' && baseline >= least && baseline <= most ? [baseline] : [];
    if (values.length > MOST_LABELLED)
      return build({ inset: 10, tickSpacing: ROUNDING * labelWidth }, marked);
    if (room * narrowest >= labelWidth * (most - least)) return build({ inset: 10, ticks: values }, marked);
  }
  // Numbers too uneven to be labelled to scale stand at equal distances, as words do.
  const isUpright = labelWidth * values.length > room;
  const x = {
    type: 'point',
    domain: values,
    label: isNumeric ? `${key}, not to scale` : key,
    ...(isUpright && { tickRotate: -90, ticks: spread(values, Math.floor(room / LINE)) }),
  } as const;
  return build(
    x,
    values.filter((value) => value === baseline),
    isUpright ? labelWidth - LINE : 0,
  );
}
