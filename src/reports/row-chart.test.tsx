import fc from 'fast-check';
import { parseHTML } from 'linkedom';
import { render } from 'preact-render-to-string';
import { expect, it } from 'vitest';
import { RowChart, chooseTicks } from './row-chart.tsx';

it.each([
  [
    [38.2, 60.7],
    [35, 40, 45, 50, 55, 60, 65],
  ],
  [
    [-0.25, 0.1],
    [-0.3, -0.2, -0.1, 0, 0.1],
  ],
  [
    [0, 2],
    [0, 1, 2],
  ],
  [[0], [0, 1]],
])('puts round ticks over %j', (values, ticks) => {
  expect(chooseTicks(values)).toEqual(ticks);
});

it('covers any values with a few ticks', () => {
  const hundredths = fc.integer({ min: -500_000, max: 500_000 }).map((whole) => whole / 100);
  fc.assert(
    fc.property(fc.array(hundredths, { minLength: 1 }), (values) => {
      const ticks = chooseTicks(values);
      expect(ticks[0]).toBeLessThanOrEqual(Math.min(...values));
      expect(ticks.at(-1)).toBeGreaterThanOrEqual(Math.max(...values));
      expect(new Set(ticks).size).toBeGreaterThan(1);
      expect(ticks.length).toBeLessThan(9);
    }),
  );
});

it('draws a figure, its interval and its bar at their places on the axis', () => {
  const rows = [{ name: 'a', text: '', mean: 10, low: -10, high: 30 }];
  const { document } = parseHTML(render(<RowChart label="" groups={[{ rows }]} fromZero />));
  const ends = (kind: string) => ['x1', 'x2'].map((end) => document.querySelector(kind)!.getAttribute(end));
  expect(document.querySelector('circle')!.getAttribute('cx')).toBe('50.0%');
  expect(ends('.interval')).toEqual(['0.0%', '100.0%']);
  expect(ends('.bar')).toEqual(['25.0%', '50.0%']);
});
