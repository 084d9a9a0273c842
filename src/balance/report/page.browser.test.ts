// @module-tag slow
import type { BrowserContextOptions } from 'playwright-core';
import { expect, it, type TestContext } from 'vitest';
import {
  faultsInLightAndDark,
  hiddenAmong,
  openPage,
  overflowOf,
  PHONE,
  printedText,
} from '../../testing/browser.ts';
import { workspace } from '../../testing/command.ts';
import { balance, type BalanceOptions } from '../../commands/balance.ts';

async function openReport(test: TestContext, options: BalanceOptions, screen: BrowserContextOptions = {}) {
  const { folder, path } = workspace();
  const results = await balance({ workers: 1, ...options, out: folder });
  const page = await openPage(test, path('report.html'), screen);
  const named = (role: 'img' | 'figure' | 'group', name: string) =>
    page.getByRole(role, { name, exact: true });
  return { results, page, named };
}

const RATES = 'Share of heroes alive at the end';
const MARKUP = '<script>alert("&")</script>';

const EVERY_CHART: BalanceOptions = {
  games: 40,
  variants: { [MARKUP]: { heroes: 20 } },
  sweep: { 'knight.hp': '700:900:100', 'reading.rounding': ['each_step', 'once'] },
  sensitivity: ['knight.hp', 'knight.execute.damage_per_level'],
};

const KINDS: Record<string, BalanceOptions> = {
  'every chart': EVERY_CHART,
  'a wide grid': { games: 4, sweep: { 'knight.hp': '500:1300:100', 'wizard.hp': '300:1100:100' } },
  'tuned matchups': {
    setup: 'matchups',
    levels: [0],
    goals: [{ spread: 0.01 }],
    tune: { 'knight.hp': [800, 1000] },
  },
  koltsina: { game: 'koltsina', games: 10 },
  rings: { game: 'rings', games: 4, strength: true },
  quest: { game: 'quest', games: 4, variants: { alone: { party: ['warrior'] } } },
  duel: { game: 'duel', games: 10, variants: { harder: { rules: { min_damage: 25 } } } },
};

it("opens with the headline, draws every kind of chart, and keeps users' text as text", async (test) => {
  const { results, page, named } = await openReport(test, EVERY_CHART);
  expect(await page.locator('p').first().textContent()).toBe(results.finding);
  const rates = named('figure', `${RATES} (%)`);
  expect(await rates.locator('.interval').count()).toBe(2 * 4);
  expect(await rates.getByText(MARKUP).count()).toBe(1);
  const curves = named('img', `${RATES} (%), by knight.hp`);
  expect(await curves.locator('[aria-label=line] path').count()).toBe(4);
  expect(await curves.locator('[aria-label=area] path').count()).toBe(4);
  expect(await named('group', 'Spread of the rates, in points').locator('tbody td').count()).toBe(3 * 2);
  expect(await named('figure', 'Change in the rate that moves most (points)').locator('.bar').count()).toBe(
    2,
  );
  expect(await page.locator('script').count()).toBe(0);
  expect(await page.content()).not.toMatch(/NaN|undefined|\u26a0/);
});

it("says where a sweep's charts show the baseline", async (test) => {
  const { page, named } = await openReport(test, { games: 4, sweep: { 'knight.hp': '700:900:100' } });
  expect(await named('img', `${RATES} (%), by knight.hp`).textContent()).toContain('baseline');
  expect(await page.locator('p:has(+ .row-chart)').innerText()).toBe(
    'The chart shows only the baseline (knight.hp=900). The table has all 4 variants.',
  );
});

it("keeps each chart's numbers and each table's row names in sight on a phone", async (test) => {
  const { page, named } = await openReport(test, EVERY_CHART, PHONE);
  const numbers = named('figure', 'Change in the rate that moves most (points)').locator('.figure');
  expect(await numbers.allTextContents()).toEqual(Array(2).fill(expect.stringMatching(/\d ±\d/)));
  expect(await hiddenAmong(page.locator('.row-chart :is(th, .figure)'))).toEqual([]);
  const table = named('group', RATES);
  expect(await table.evaluate((box) => ((box.scrollLeft = box.scrollWidth), box.scrollLeft))).toBeGreaterThan(
    0,
  );
  expect(await hiddenAmong(table.locator('tbody :is(th, td:last-child)'))).toEqual([]);
});

it("shows each goal's verdict on a phone, with the size of the miss and the figure in words", async (test) => {
  const goals = [{ figure: 'end_reasons.kill.share', min: '100%' }, { spread: '100%' }];
  const { named } = await openReport(test, { setup: 'matchups', goals }, PHONE);
  const cells = named('group', 'Goals').locator('tbody :is(th, td)');
  expect(await hiddenAmong(cells)).toEqual([]);
  expect((await cells.allTextContents()).join('|')).toMatch(
    /^the share of games that end by kill\|at least 100%\|[\d.]+%\|MISSED by [\d.]+ points\|the spread.*\|met$/,
  );
});

it.for<[string, BalanceOptions['sweep']]>([
  ['uneven values', { 'knight.hp': [1, 2, 5, 900, 901, 10_000] }],
  ['long values', { 'knight.hp': '100000:800000:100000' }],
  ['many values', { 'knight.hp': '100000:990000:50000' }],
  ['words', { movement: ['random', 'hunt', 'flee', 'terrain'] }],
])('keeps the labels of a sweep over %s apart', async ([, sweep], test) => {
  const { page } = await openReport(test, { games: 2, rounds: 1, sweep });
  for (const width of [1000, 375]) {
    await page.setViewportSize({ width, height: 740 });
    const boxes = await page
      .locator('[aria-label="x-axis tick label"] text:visible')
      .evaluateAll((labels) => labels.map((label) => label.getBoundingClientRect().toJSON() as DOMRect));
    expect(boxes.length).toBeGreaterThan(1);
    expect(boxes.filter(({ left }, at) => at > 0 && left < boxes[at - 1]!.right)).toEqual([]);
  }
});

it('shows matchups as heat maps and game by game', async (test) => {
  const { page, named } = await openReport(test, { setup: 'matchups', levels: [0] });
  expect(await named('group', 'Wins by opponent').getByText('%').count()).toBe(4 * 3);
  await page.getByText('How each game ends').first().click();
  expect(await page.locator('details tbody tr:visible').count()).toBe(6 * 4);
});

it.for(Object.keys(KINDS))(
  'prints every cell of %s, fits a phone and is accessible',

  async (kind, test) => {
    const { page } = await openReport(test, KINDS[kind]!, PHONE);
    const countGame = (text: string) => {
      const counts = new Map<string, number>();
      for (const [figure] of text.matchAll(/\d+(\.\d+)?%?/g))
        counts.set(figure, (counts.get(figure) ?? 0) + 1);
      return counts;
    };
    const cells = await page.locator(':is(.panel.wide, .goals, .row-chart) tbody td').allTextContents();
    const printed = countGame(await printedText(test, page));
    expect(cells.length).toBeGreaterThan(0);
    expect(
      [...countGame(cells.join(' '))].filter(([figure, count]) => (printed.get(figure) ?? 0) < count),
    ).toEqual([]);

    await page.locator('details').evaluateAll((all) => all.forEach((one) => one.setAttribute('open', '')));
    expect(await overflowOf(page)).toBe(0);
    expect(await faultsInLightAndDark(page)).toEqual([]);
  },
);
