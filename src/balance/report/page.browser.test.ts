import { expect, it, type TestContext } from 'vitest';
import { openPage } from '../../testing/browser.ts';
import { workspace } from '../../testing/command.ts';
import { balance, type BalanceOptions } from '../../library/balance.ts';

async function openReport(test: TestContext, options: BalanceOptions, width = 1000) {
  const { folder, path } = workspace();
  const results = await balance({ workers: 1, ...options, out: folder });
  const page = await openPage(test, path('report.html'), { viewport: { width, height: 800 } });
  const chart = (name: string) => page.getByRole('img', { name, exact: true });
  return { results, page, chart };
}

it("opens with the finding, draws every kind of chart, and keeps users' text as text", async (test) => {
  const name = '<script>alert("&")</script>';
  const { results, page, chart } = await openReport(test, {
    games: 40,
    variants: { [name]: { heroes: 20 } },
    sweep: { 'knight.hp': '700:900:100', 'reading.rounding': ['each_step', 'once'] },
    sensitivity: ['knight.hp', 'rogue.hp'],
  });
  expect(await page.locator('p').first().textContent()).toBe(results.finding);
  const rates = chart('Share of heroes alive at the end (%)');
  expect(await rates.locator('[aria-label=rule] line').count()).toBe(2 * 4);
  expect(await rates.getByText(name).count()).toBe(1);
  const curves = chart('Share of heroes alive at the end (%), by knight.hp');
  expect(await curves.locator('[aria-label=line] path').count()).toBe(4);
  expect(await curves.locator('[aria-label=area] path').count()).toBe(4);
  expect(await chart('Spread of the rates, in points').locator('[aria-label=text] text').count()).toBe(3 * 2);
  expect(
    await chart('Change in the rate that moves most (points)').locator('[aria-label=bar] rect').count(),
  ).toBe(2);
  expect(await page.locator('script').count()).toBe(0);
  expect(await page.content()).not.toMatch(/NaN|undefined|\u26a0/);
});

it('shows matchups as heat maps and game by game, within the width of a phone', async (test) => {
  const { page, chart } = await openReport(test, { setup: 'matchups', levels: [0] }, 375);
  expect(await chart('Wins by opponent').locator('[aria-label=text] text').count()).toBe(4 * 3);
  await page.getByText('How each game ends').click();
  expect(await page.locator('details tbody tr:visible').count()).toBe(6 * 4);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
});
