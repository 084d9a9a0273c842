// @module-tag slow
import type { Locator, Page } from 'playwright-core';
import { describe, expect, it } from 'vitest';
import { accessibilityFaults, PHONE, printedText } from '../../../testing/browser.ts';
import { writeReport } from '../output/writer.ts';
import { rulebook } from '../testing.ts';
import {
  button,
  DEATH_BY_PARALYSIS,
  eventually,
  hasFocus,
  parseResults,
  randomGame,
  readResults,
  readRound,
  region,
  watch,
  WIZARD_AND_ROGUE,
} from './testing.ts';

const GAME = randomGame(20, 120, 12, 60);
const RESULTS = parseResults(writeReport(GAME, rulebook()));
const STILL = { reducedMotion: 'reduce' } as const;
const SCREENS = [
  ['desktop', {}],
  ['phone', PHONE],
  ['small phone', { viewport: { width: 320, height: 640 } }],
] as const;

/** The text of those elements that run out of the window's sides or out of any element around them. */
const cutOff = (elements: Locator) =>
  elements.evaluateAll((all) =>
    all
      .filter((element) => {
        const { left, right, bottom } = element.getBoundingClientRect();
        for (let outer = element.parentElement; outer; outer = outer.parentElement) {
          const box = outer.getBoundingClientRect();
          if (left < box.left - 1 || right > box.right + 1 || bottom > box.bottom + 1) return true;
        }
        return element.scrollWidth > element.clientWidth + 1;
      })
      .map(({ textContent }) => textContent),
  );

const measureBoxes = (elements: Locator) =>
  elements.evaluateAll((all) => all.map((element) => element.getBoundingClientRect().toJSON() as DOMRect));

const overlap = (a: DOMRect, b: DOMRect) =>
  a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;

describe('the results', () => {
  it.for(SCREENS)('show whole on a %s, as does each column of the table', async ([, screen], test) => {
    const page = await watch(test, GAME, screen);
    await page.keyboard.press('End');
    await button(page, 'See the results').click();
    expect(await readResults(page)).toEqual(RESULTS);
    const first = (await page.locator('.results li').first().boundingBox())!;
    expect(first.y).toBeLessThan(page.viewportSize()!.height / 2);
    expect(await cutOff(page.locator('.controls > *, .results li, .roster tbody :is(th, td)'))).toEqual([]);
  });

  it('print whole from any round, with every hero and event of that round', async (test) => {
    const page = await watch(test, GAME);
    for (const key of ['End', 'ArrowLeft', '+']) await page.keyboard.press(key);
    const text = (await printedText(test, page)).replace(/\s+/g, ' ');
    expect(RESULTS.filter((line, id) => !text.includes(`${id}. ${line}`))).toEqual([]);
    expect(text.match(/\d+ \d+ \d+\/\d+ -?\d+ -?\d+/g)).toHaveLength(GAME.heroes.length);
    expect(text.match(/spawned/g)).toHaveLength(60);
    expect(text.match(/Dead: killed by \w+( \d+)? in round \d+/g)).toHaveLength(
      GAME.heroes.length - Number(/(\d+) of \d+ alive/.exec(text)![1]),
    );
    await eventually(() => region(page, 'Results').count()).toBe(0);
  });
});

describe('the map', () => {
  const WIDE = { ...WIZARD_AND_ROGUE, terrain: Array<string>(20).fill('L'.repeat(20)) };

  /** Two Knights in the first corner and three in the last, who all outlive their fights, stunned. */
  const cornered = (side: number) => ({
    terrain: Array<string>(side).fill('D'.repeat(side)),
    heroes: [0, 0, side - 1, side - 1, side - 1].map(
      (at) => ({ class: 'knight', row: at, col: at }) as const,
    ),
    moves: ['_____'],
  });

  it.for([
    ['desktop', 14, {}],
    ['phone', 10, PHONE],
  ] as const)(
    'of 20 × 20 cells on a %s has signs of effects %s pixels wide or more',
    async ([, least, screen], test) => {
      const page = await watch(test, WIDE, { ...screen, ...STILL });
      await page.keyboard.press('ArrowRight');
      expect((await page.locator('.board .stun').boundingBox())!.width).toBeGreaterThanOrEqual(least);
    },
  );

  it.for([
    ['large cells', 2, {}],
    ['small cells', 12, {}],
    ['a phone', 12, PHONE],
  ] as const)('cuts off no badge at its edges, with %s', async ([, side, screen], test) => {
    const page = await watch(test, cornered(side), { ...screen, ...STILL });
    await page.keyboard.press('ArrowRight');
    const [board] = await measureBoxes(page.locator('.board'));
    const rulers = await measureBoxes(page.locator('.ruler'));
    const badges = await measureBoxes(page.locator('.board :is(.effect, .count)'));
    expect(badges.length).toBeGreaterThanOrEqual(4);
    expect(badges.filter((badge) => rulers.some((ruler) => overlap(badge, ruler)))).toEqual([]);
    expect(badges.filter(({ right, bottom }) => right > board!.right || bottom > board!.bottom)).toEqual([]);
  });

  it("hides no hero's HP under a neighbour's sign, where the cells have room", async (test) => {
    const page = await watch(test, cornered(2), STILL);
    await page.keyboard.press('ArrowRight');
    const bars = await measureBoxes(page.locator('.board .bar'));
    const signs = await measureBoxes(page.locator('.board .effect'));
    expect(signs).toHaveLength(5);
    expect(signs.filter((sign) => bars.some((bar) => overlap(sign, bar)))).toEqual([]);
  });

  it('counts a crowd that does not fit, steps through it by clicks, and spreads it when zoomed in', async (test) => {
    const heroes = [...WIDE.heroes, ...WIDE.heroes];
    const page = await watch(
      test,
      { ...WIDE, heroes, moves: [] },
      { viewport: { width: 1280, height: 800 }, ...STILL },
    );
    const ids = () => page.locator('.token .label').allTextContents();
    expect([await ids(), await page.locator('.crowd text').textContent()]).toEqual([['0'], '+3']);
    for (const id of ['1', '2', '3', '0']) {
      await page.locator('.crowd').click();
      expect(await ids()).toEqual([id]);
    }
    for (const key of '++') await page.keyboard.press(key);
    expect([await ids(), await page.locator('.crowd').count()]).toEqual([['0', '1', '2', '3'], 0]);
  });
});

describe('axe-core', () => {
  it.for([
    ['light', {}],
    ['dark', PHONE],
  ] as const)('finds no fault in the %s page', async ([colorScheme, screen], test) => {
    const angels = [
      [{ kind: 'DamageAngel', row: 0, col: 1 }],
      [],
      [{ kind: 'Dracula', row: 0, col: 1 }],
    ] as const;
    const page = await watch(test, { ...DEATH_BY_PARALYSIS, angels }, screen);
    // Firefox cannot be told the system's scheme, and every colour of the page follows this property.
    await page.addStyleTag({ content: `:root { color-scheme: ${colorScheme} }` });
    expect(await accessibilityFaults(page)).toEqual([]);
    await page.keyboard.press('ArrowRight');
    await page.locator('.scenes summary').first().click();
    expect(await accessibilityFaults(page)).toEqual([]);
    await button(page, 'Wizard 0').click();
    await page.keyboard.press('End');
    await region(page, 'Results').waitFor();
    expect(await accessibilityFaults(page)).toEqual([]);
  });
});

const menu = (page: Page, name: string) => page.getByRole('combobox', { name });
const readMenus = async (page: Page) => [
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
  it('work after any control is clicked, and leave that control alone', async (test) => {
    const page = await watch(test, randomGame(8, 4, 500, 0));
    const clicks = {
      'the speed menu': () => pick(page, 'Speed', '0.5'),
      'a button': () => button(page, 'Zoom in').click(),
      'the zoomed map': () => page.locator('.ruler.cols').click({ position: { x: 5, y: 5 } }),
      'the hero menu': () => pick(page, 'Follow', '3'),
      "a checkbox's label": () => page.locator('.log label').click(),
    };
    const settings = async () => [
      await readMenus(page),
      await page.locator('.ground').getAttribute('width'),
      await page.locator('.log :checked').count(),
    ];
    for (const [control, click] of Object.entries(clicks)) {
      await click();
      const before = await settings();
      for (const key of ['End', 'p', 'Home', 'ArrowRight']) await page.keyboard.press(key);
      expect(await readRound(page), control).toBe('1');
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
    expect([await readRound(page), await button(page, 'Pause').count()]).toEqual(['1', 0]);

    await menu(page, 'Follow').press('n');
    await page.keyboard.press('ArrowDown');
    expect([await readRound(page), await readMenus(page)]).toEqual(['1', ['0', '1']]);
    await page.keyboard.press('ArrowRight');
    expect([await readRound(page), await readMenus(page)]).toEqual(['2', ['0', '1']]);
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
