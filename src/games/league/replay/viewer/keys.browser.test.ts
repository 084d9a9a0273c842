import type { Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { randomGame, WIZARD_AND_ROGUE } from '../testing.ts';
import { button, eventually, hasFocus, region, roundOn, watch } from './testing.ts';

const menu = (page: Page, name: string) => page.getByRole('combobox', { name });
const menusOn = async (page: Page) => [
  await menu(page, 'Follow').inputValue(),
  await menu(page, 'Speed').inputValue(),
];

/** A menu's list is no part of the page, so the test presses on the menu and sets it without opening the list. */
async function pick(page: Page, name: string, value: string) {
  await menu(page, name).dispatchEvent('pointerdown');
  await menu(page, name).focus();
  await menu(page, name).selectOption(value);
}

describe('the shortcuts', () => {
  it('work after any control is clicked, and leave that control alone', { tags: ['slow'] }, async (test) => {
    const page = await watch(test, randomGame(8, 4, 500, 0));
    const clicks = {
      'the speed menu': () => pick(page, 'Speed', '0.5'),
      'a button': () => button(page, 'Zoom in').click(),
      'the zoomed map': () => page.locator('.ruler.cols').click({ position: { x: 5, y: 5 } }),
      'the hero menu': () => pick(page, 'Follow', '3'),
      "a checkbox's label": () => page.locator('.log label').click(),
    };
    const settings = async () => [
      await menusOn(page),
      await page.locator('.ground').getAttribute('width'),
      await page.locator('.log :checked').count(),
    ];
    for (const [control, click] of Object.entries(clicks)) {
      await click();
      const before = await settings();
      for (const key of ['End', 'p', 'Home', 'ArrowRight']) await page.keyboard.press(key);
      expect(await roundOn(page), control).toBe('1');
      await page.keyboard.press('Space');
      expect(await button(page, 'Pause').count(), control).toBe(1);
      await page.keyboard.press('Space');
      expect(await settings(), control).toEqual(before);
    }
  });

  it('yield to a control that the keyboard reached, but only the keys that it needs', async (test) => {
    const page = await watch(test, WIZARD_AND_ROGUE);
    await button(page, 'Previous round').click({ force: true });
    for (const key of ['Tab', 'Tab', 'Space']) await page.keyboard.press(key);
    expect([await roundOn(page), await button(page, 'Pause').count()]).toEqual(['1', 0]);

    await menu(page, 'Follow').press('n');
    await page.keyboard.press('ArrowDown');
    expect([await roundOn(page), await menusOn(page)]).toEqual(['1', ['0', '1']]);
    await page.keyboard.press('ArrowRight');
    expect([await roundOn(page), await menusOn(page)]).toEqual(['2', ['0', '1']]);
  });
});

describe('the focus', () => {
  it('goes to the card of a hero chosen in the table, and stays near when the card closes', async (test) => {
    const page = await watch(test, WIZARD_AND_ROGUE);
    await button(page, 'Rogue 1').press('Enter');
    await eventually(() => hasFocus(page, '.card')).toBe(true);
    await button(page, 'Follow no hero').press('Enter');
    await eventually(() => hasFocus(page, '.side')).toBe(true);
    expect(await region(page, 'Chosen hero').count()).toBe(0);
  });

  it('stays among the events or near the results when a step replaces them', async (test) => {
    const page = await watch(test, WIZARD_AND_ROGUE);
    await page.keyboard.press('ArrowRight');
    await page.locator('.scenes summary').first().press('ArrowRight');
    await eventually(() => hasFocus(page, '.log')).toBe(true);
    await button(page, 'See the results').press('Enter');
    await page.keyboard.press('ArrowLeft');
    await eventually(() => hasFocus(page, ':has(> .roster)')).toBe(true);
  });

  it('stays on a map that is zoomed out, and on the end of a list that is shown whole', async (test) => {
    const page = await watch(test, randomGame(8, 60, 0, 0));
    await page.keyboard.press('+');
    await page.locator('.pannable').press('-');
    expect(await hasFocus(page, '.board:not(.pannable)')).toBe(true);
    await button(page, 'Show more (10 left)').press('Enter');
    expect(await page.locator(':focus').innerText()).toBe('Show fewer');
  });
});
