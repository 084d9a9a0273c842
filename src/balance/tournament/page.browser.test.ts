// @module-tag slow
import { expect, it, type TestContext } from 'vitest';
import { tournament } from '../../commands/tournament.ts';
import type { GameModule } from '../../loader/game-module.ts';
import {
  faultsInLightAndDark,
  hiddenAmong,
  openPage,
  overflowOf,
  PHONE,
  printedText,
} from '../../testing/browser.ts';
import { workspace } from '../../testing/command.ts';

const STUDENTS = 20;
const BIDS = Array.from({ length: STUDENTS }, (_, at) => String(200 + at));

/** Each seat bids once, and the higher bid wins. */
const AUCTION: GameModule<string[]> = {
  name: 'auction',
  seats: 2,
  start: () => [],
  turn: (bids) => (bids.length < 2 ? bids.length + 1 : undefined),
  moves: () => BIDS,
  apply: (bids, move) => void bids.push(move),
  winners: ([first, second]) => [first! > second! ? 1 : 2],
};

/** Long names that differ only at their ends, and a bot that forfeits every game. */
async function openReport(test: TestContext) {
  const { folder, path } = workspace();
  const students = BIDS.map(
    (bid) => [`popescu-alexandru-constantin-mihai-321CA-tema3-id${bid}`, () => bid] as const,
  );
  const botModules = { ...Object.fromEntries(students), odd: () => '<script>' };
  await tournament({ game: AUCTION, botModules, games: 4, out: folder });
  return openPage(test, path('report.html'), PHONE);
}

it("shows the ladder and the matchups on a phone, and keeps a bot's words as text", async (test) => {
  const page = await openReport(test);
  const ladder = page.getByRole('figure', { name: 'Elo' });
  expect(new Set(await ladder.locator('th').allInnerTexts()).size).toBe(STUDENTS + 1);
  expect(await hiddenAmong(ladder.locator('th, .figure'))).toEqual([]);
  const matchups = page.getByRole('group', { name: 'Matchups' });
  expect(await matchups.locator('tbody tr:last-child td').allTextContents()).toEqual([
    ...BIDS.map(() => expect.stringMatching(/^0% ±\d+0–0–4$/) as string),
    '',
  ]);
  await matchups.evaluate((box) => (box.scrollLeft = box.scrollWidth));
  expect(await hiddenAmong(matchups.locator('tbody tr:first-child :is(th, td:last-child)'))).toEqual([]);
  expect(await page.locator('pre').textContent()).toContain('cannot play "<script>"');
  expect(await page.locator('script').count()).toBe(0);
  expect(await overflowOf(page)).toBe(0);
});

it('prints every pair, the last column of the ladder and the faults', async (test) => {
  const text = await printedText(test, await openReport(test));
  const [ladder = '', matchups = ''] = text.split(/Matchups\n|The first fault/);
  expect(ladder).toMatch(/odd.* 80\s+80\n/);
  expect(matchups.match(/\b100\b/g)).toHaveLength(((STUDENTS + 1) * STUDENTS) / 2);
  expect(text).toContain('cannot play "<script>"');
});

it('is accessible, light and dark', async (test) => {
  const page = await openReport(test);
  await page.getByText('odd forfeited 80 of').click();
  expect(await faultsInLightAndDark(page)).toEqual([]);
});
