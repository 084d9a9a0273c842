import type { BrowserContextOptions, Page } from 'playwright-core';
import { expect, type TestContext } from 'vitest';
import { openPage } from '../../../../testing/browser.ts';
import { workspace } from '../../../../testing/command.ts';
import { rulebook } from '../../testing.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import { formatReplay } from '../page.tsx';

export function watch(test: TestContext, input: LeagueInput, options?: BrowserContextOptions) {
  const { path } = workspace({ 'game.html': formatReplay(input, rulebook(), {}) });
  return openPage(test, path('game.html'), options);
}

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const roundOn = (page: Page) => page.getByRole('slider').inputValue();
export const resultsOn = (page: Page) => region(page, 'Results').getByRole('listitem').allInnerTexts();
export const resultsIn = (output: string) => output.split('~~ Results ~~\n').at(-1)!.trim().split('\n');

/** The table of heroes, written as the text output writes its results. */
export async function tableOn(page: Page) {
  const more = region(page, 'Heroes').getByRole('button', { name: 'Show more' });
  while (await more.isVisible()) await more.click();
  const rows = await region(page, 'Heroes').locator('tbody tr').allInnerTexts();
  return rows.map((text) => {
    const [name, level, xp, hp, row, col, state = ''] = text.trim().split(/\s*\t\s*/);
    return [name![0], ...(state.includes('Dead') ? ['dead'] : [level, xp, parseInt(hp!), row, col])].join(
      ' ',
    );
  });
}

/** Whether the focus is on or in what the selector names. */
export const hasFocus = (page: Page, selector: string) =>
  page.evaluate((selector) => document.activeElement!.closest(selector) !== null, selector);

/** Waits for what the page does a moment after an action, however busy the machine is. */
export const eventually = <Value>(read: () => Promise<Value>) => expect.poll(read, { timeout: 30_000 });
