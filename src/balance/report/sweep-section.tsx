import type { JSX } from 'preact';
import type { RuleValues } from '../../core/rule-table.ts';
import { listed } from '../../core/wording.ts';
import { mostEven, sweptValue, type Results, type VariantResult } from '../results/results.ts';
import type { Axis } from '../experiment/experiment.ts';
import { CurveChart } from './charts/curve-chart.tsx';
import { HeatMap } from './charts/heat-map.tsx';
import { figureText, pointsText } from '../results/figures.ts';
import { rateLabel } from '../results/naming.ts';
import { rateNamesOf, SPREAD } from './tables.ts';

interface SliceProps {
  readonly results: Results;
  /** The point of the grid through which the slice goes. */
  readonly centre: VariantResult;
}

/** The points that differ from the centre only along some axes, and the words for where the others are held. */
function slice({ results, centre }: SliceProps, free: readonly Axis[]): [VariantResult[], string] {
  const held = results.sweep!.filter((axis) => !free.includes(axis)).map(({ key }) => key);
  const points = results.variants.filter(
    (one) => one.kind === 'sweep' && held.every((key) => sweptValue(one, key) === sweptValue(centre, key)),
  );
  const values = held.map((key) => `${key}=${sweptValue(centre, key)}`);
  return [points, held.length > 0 ? `, with ${listed(values, 'and')}` : ''];
}

function Curves(props: SliceProps & { readonly axis: Axis; readonly defaults: RuleValues }): JSX.Element {
  const { variants, rateMeaning } = props.results;
  const { key } = props.axis;
  const [points, where] = slice(props, [props.axis]);
  const [baseline] = variants as [VariantResult];
  const shown = rateNamesOf([baseline, ...points]);
  return (
    <>
      <h2>{`Rates by ${key}${where}`}</h2>
      <CurveChart
        label={`Share of ${rateMeaning} (%)`}
        across={key}
        baseline={baseline.set[key] ?? props.defaults[key] ?? baseline.options[key]}
        series={shown.map((name) => rateLabel(points, name))}
        points={points.flatMap((point) =>
          Object.entries(point.rates)
            .filter(([series]) => shown.includes(series))
            .map(([series, rate]) => ({
              ...rate,
              series: rateLabel(points, series),
              value: sweptValue(point, key),
              text: figureText(rate),
            })),
        )}
      />
    </>
  );
}

function Grid(props: SliceProps): JSX.Element {
  const { results, centre } = props;
  // The page is taller than it is wide, so the longest axis runs down it.
  const [down, across] = results.sweep!.toSorted((a, b) => b.values.length - a.values.length) as [Axis, Axis];
  const [points, where] = slice(props, [down, across]);
  const evenest = mostEven(points);
  const [rate = ''] = Object.keys(centre.rates);
  const title = centre.spread ? 'Spread of the rates, in points' : `Share of ${results.rateMeaning}`;
  const cells = points.map((point) => ({
    row: String(sweptValue(point, down.key)),
    column: String(sweptValue(point, across.key)),
    mean: (centre.spread ? point.spread : point.rates[rate])?.mean ?? null,
    text: centre.spread ? pointsText(point.spread) : figureText(point.rates[rate]),
    isBest: centre.spread !== null && evenest.includes(point),
  }));
  return (
    <>
      <h2>{title + where}</h2>
      {centre.spread && (
        <p class="muted">
          {SPREAD} Fainter is more even. The most even point has a frame, and so has each that these games
          cannot tell from it.
        </p>
      )}
      <HeatMap
        label={title}
        cells={cells}
        rows={down.values.map(String)}
        columns={across.values.map(String)}
        axes={{ row: down.key, column: across.key }}
      />
    </>
  );
}

/** A heat map of a grid, and the curves along each axis through its most even point. */
export function SweepSection({
  results,
  defaults,
}: {
  readonly results: Results;
  readonly defaults: RuleValues;
}): JSX.Element | null {
  const { sweep, variants } = results;
  if (!sweep) return null;
  const centre = mostEven(variants.filter(({ kind }) => kind === 'sweep'))[0]!;
  return (
    <>
      {sweep.length > 1 && <Grid results={results} centre={centre} />}
      {sweep.map((axis) => (
        <Curves results={results} centre={centre} axis={axis} defaults={defaults} />
      ))}
    </>
  );
}
