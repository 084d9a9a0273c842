import { barX } from '@observablehq/plot';
import { parseHTML } from 'linkedom';
import { render } from 'preact-render-to-string';
import { expect, it } from 'vitest';
import { Chart } from './chart.tsx';

const renderChart = (name: string) => {
  const marks = [barX([{ name, score: 3 }], { x: 'score', y: 'name', fill: 'name', title: 'name' })];
  return render(<Chart label={name} options={{ marks, color: { legend: true } }} />);
};

it("keeps users' text as text in ticks, tooltips, legends and the label", () => {
  const name = '</title><script>"&amp;';
  const { document } = parseHTML(renderChart(name));
  expect(document.querySelector('script')).toBeNull();
  expect(document.querySelector('[aria-label="y-axis tick label"]')?.textContent).toBe(name);
  expect(renderChart(name)).not.toContain('</title><script>');
});

it('draws the same bytes every time', () => {
  expect(renderChart('a')).toBe(renderChart('a'));
});
