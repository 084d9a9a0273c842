import type { BrowserContextOptions, Page } from 'playwright-core';
import { expect, type TestContext } from 'vitest';
import { Random } from '../../../core/random.ts';
import { openPage } from '../../../testing/browser.ts';
import { workspace } from '../../../testing/command.ts';
import { STANDARD_KINDS } from '../angels.ts';
import { rulebook } from '../testing.ts';
import { HERO_CLASSES, type LeagueInput } from '../vocabulary.ts';
import { formatReplay } from './page.tsx';

/** The Rogue deals 300 a fight and leaves a Paralysis of 50; the Wizard deals 130, and dies in round 2. */
export const WIZARD_AND_ROGUE: LeagueInput = {
  terrain: ['L'],
  heroes: [
    { class: 'wizard', row: 0, col: 0 },
    { class: 'rogue', row: 0, col: 0 },
  ],
  moves: ['__', '__'],
};

/** A stage 2 game of random walks, some of which leave the map. */
export function randomGame(side: number, heroes: number, rounds: number, angelsARound: number): LeagueInput {
  const random = new Random(1);
  const list = <Item>(length: number, make: () => Item) => Array.from({ length }, make);
  const letters = (length: number, from: string) => list(length, () => random.pick(from.split(''))).join('');
  const places = Array.from({ length: side }, (_, at) => at);
  const cell = () => ({ row: random.pick(places), col: random.pick(places) });
  return {
    terrain: list(side, () => letters(side, 'LVDW')),
    heroes: list(heroes, () => ({ class: random.pick(HERO_CLASSES), ...cell() })),
    moves: list(rounds, () => letters(heroes, 'UDLR_')),
    angels: list(rounds, () => list(angelsARound, () => ({ kind: random.pick(STANDARD_KINDS), ...cell() }))),
  };
}

/** The Rogue walks away after one fight, and its Paralysis kills the Wizard in round 3. */
export const DEATH_BY_PARALYSIS: LeagueInput = {
  ...WIZARD_AND_ROGUE,
  terrain: ['LL'],
  moves: ['__', '_R', '__'],
};

export function watch(test: TestContext, input: LeagueInput, options?: BrowserContextOptions) {
  const { path } = workspace({ 'game.html': formatReplay(input, rulebook(), {}) });
  return openPage(test, path('game.html'), options);
}

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
export const region = (page: Page, name: string) => page.getByRole('region', { name, exact: true });
export const readRound = (page: Page) => page.getByRole('slider').inputValue();
export const readResults = (page: Page) => region(page, 'Results').getByRole('listitem').allInnerTexts();
export const parseResults = (output: string) => output.split('~~ Results ~~\n').at(-1)!.trim().split('\n');

/** The table of heroes, written as the text output writes its results. */
export async function readHeroTable(page: Page) {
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
