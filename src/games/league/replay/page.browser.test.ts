// @module-tag slow
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { openPage, PHONE, printedText } from '../../../testing/browser.ts';
import { workspace } from '../../../testing/command.ts';
import { sharedCases } from '../../../testing/shared-cases.ts';
import { printInput } from '../input/loader.ts';
import { writeReport } from '../output/writer.ts';
import { rulebook } from '../testing.ts';
import {
  button,
  DEATH_BY_PARALYSIS,
  eventually,
  hasFocus,
  parseResults,
  randomGame,
  readHeroTable,
  readResults,
  readRound,
  region,
  watch,
  WIZARD_AND_ROGUE,
} from './testing.ts';

describe('the replay page', () => {
  it('steps by button, slider and key, and stops at both ends', async (test) => {
    const page = await watch(test, WIZARD_AND_ROGUE);
    expect(await readHeroTable(page)).toEqual(['W 0 0 400 0 0', 'R 0 0 600 0 0']);
    await button(page, 'Next round').click();
    expect(await readHeroTable(page)).toEqual(['W 0 0 100 0 0', 'R 0 0 470 0 0']);
    await page.getByRole('slider').fill('2');
    expect(await readHeroTable(page)).toEqual(['W dead', 'R 0 200 340 0 0']);

    const rounds = [];
    for (const key of ['ArrowRight', 'ArrowLeft', 'Home', 'ArrowLeft', 'n', 'End', 'P']) {
      await page.keyboard.press(key);
      rounds.push(await readRound(page));
    }
    expect(rounds).toEqual(['2', '1', '0', '0', '1', '2', '1']);
  });

  it('plays at the chosen speed, pauses, and stops at the end', async (test) => {
    const page = await watch(test, randomGame(4, 6, 20, 2));
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(600_000);
    const after = async (milliseconds: number) => {
      await page.clock.runFor(milliseconds);
      return readRound(page);
    };
    await page.keyboard.press('Space');
    expect(await after(3500)).toBe('3');
    await button(page, 'Pause').click();
    expect(await after(3500)).toBe('3');
    await page.getByLabel('Speed').selectOption('10');
    await button(page, 'Play').click();
    expect(await after(3000)).toBe('20');
    await button(page, 'Play').click();
    expect(await readRound(page)).toBe('0');
  });

  it('opens at a linked round, follows a changed link, and keeps its own in the address', async (test) => {
    const page = await watch(test, WIZARD_AND_ROGUE);
    const address = page.url().split('#')[0]!;
    await page.goto('about:blank');
    await page.goto(`${address}#round=2`);
    expect(await page.getByRole('link', { name: 'Round 2' }).getAttribute('href')).toBe('#round=2');
    await page.goto(`${address}#round=1&hero=1`);
    await region(page, 'Chosen hero').getByRole('heading', { name: 'Rogue 1' }).waitFor();
    await button(page, 'Previous round').click();
    await page.waitForURL(`${address}#round=0&hero=1`);
  });

  it.for(['5', '10'])('keeps the address up with a game played at %s×', async (speed, test) => {
    const page = await watch(test, randomGame(4, 6, 60, 2));
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(600_000);
    const linkedRound = async () => Number(/round=(\d+)/.exec(await page.evaluate(() => location.hash))![1]);
    await page.getByLabel('Speed').selectOption(speed);
    await button(page, 'Play').click();
    for (let tenths = 0; tenths < 15; tenths++) await page.clock.runFor(100);
    expect(await linkedRound()).toBeGreaterThan(Number(speed));
    await button(page, 'Pause').click();
    await page.clock.runFor(300);
    expect(await linkedRound()).toBe(Number(await readRound(page)));
  });

  it.for(['Events', 'Chosen hero', 'Heroes'])(
    'links a death by an effect in "%s" to its fight, and goes Back',
    async (part, test) => {
      const page = await watch(test, DEATH_BY_PARALYSIS);
      await page.keyboard.press('End');
      if (part === 'Chosen hero') await button(page, 'Wizard 0').click();
      await eventually(() => page.evaluate(() => location.hash)).toBe(
        part === 'Chosen hero' ? '#round=3&hero=0' : '#round=3',
      );
      await region(page, part).getByRole('link', { name: 'from the fight with Rogue 1 in round 1' }).click();
      await eventually(() => hasFocus(page, '.scenes [aria-pressed=true]')).toBe(true);
      expect(await readRound(page)).toBe('1');
      expect(await page.locator('.scenes li:focus-within').innerText()).toContain(
        'Paralysis leaves 50 damage',
      );
      expect(await page.locator('.spot').count()).toBe(1);
      await page.evaluate(() => history.back());
      await eventually(() => readRound(page)).toBe('3');
    },
  );

  it('opens a link to a scene far down a long round', async (test) => {
    const page = await watch(test, randomGame(1, 1, 1, 80));
    await page.evaluate(() => (location.hash = '#round=1&scene=70'));
    await eventually(() => hasFocus(page, '.scenes li:nth-child(71)')).toBe(true);
  });

  it('leads from a hero to its death, and opens a hit into its arithmetic', async (test) => {
    const page = await watch(test, WIZARD_AND_ROGUE);
    await button(page, 'Wizard 0').press('Enter');
    await button(page, 'Round 2: killed by Rogue 1').press('Space');
    expect(await readRound(page)).toBe('2');
    const step = 'damage = round(plain 200 x mod 1.25) = 250';
    expect(await region(page, 'Events').innerText()).not.toContain(step);
    await page.locator('summary', { hasText: 'Rogue 1 uses Backstab on Wizard 0: 250' }).press('Enter');
    expect(await region(page, 'Events').innerText()).toContain(step);
    await button(page, 'Show 0 0 on the map').last().press('Enter');
    expect(await page.locator('.spot').count()).toBe(1);
    await page.keyboard.press('Escape');
    expect(await region(page, 'Chosen hero').count()).toBe(0);
  });

  it('shows the path, HP and events of a hero chosen on the map', async (test) => {
    const page = await watch(test, { ...WIZARD_AND_ROGUE, terrain: ['LL'], moves: ['__', '_R', '_D'] });
    await page.locator('.token', { hasText: 'Wizard 0' }).click();
    // 400 HP, then 100, 50 and none, measured down from the maximum.
    expect(await page.locator('.chart .hp').getAttribute('d')).toBe('M0 0H1V0.75H2V0.875H3V1H4');

    await page.getByRole('slider').fill('2');
    await page.locator('.token', { hasText: 'Rogue 1' }).click();
    expect(await page.locator('.trail .behind').getAttribute('points')).toBe('50,50 150,50');
    expect(await page.locator('.trail .ahead').getAttribute('points')).toBe('150,50 150,150');
    expect(await region(page, 'Events').innerText()).not.toContain('Wizard 0 suffers');
    await page.getByLabel('Only Rogue 1').uncheck();
    expect(await region(page, 'Events').innerText()).toContain('Wizard 0 suffers');
    await button(page, 'Next round').click();
    expect(await region(page, 'Chosen hero').innerText()).toContain('Off the map');
  });

  it('shows a game of no rounds', async (test) => {
    const page = await watch(test, { ...WIZARD_AND_ROGUE, moves: [] });
    await page.keyboard.press('Space');
    expect(await button(page, 'Play').isDisabled()).toBe(true);
    expect(await readResults(page)).toEqual(['W 0 0 400 0 0', 'R 0 0 600 0 0']);
  });

  it('fits a phone, and keeps the chosen hero in sight when zoomed in', async (test) => {
    const phone = {
      viewport: { width: 320, height: 640 },
      colorScheme: 'dark',
      reducedMotion: 'reduce',
    } as const;
    const page = await watch(test, randomGame(40, 50, 28, 6), phone);
    await page.getByRole('combobox', { name: 'Follow' }).selectOption('7');
    for (let zooms = 0; zooms < 3; zooms++) await button(page, 'Zoom in').click();
    await page.keyboard.press('End');
    const board = (await page.locator('.board').boundingBox())!;
    const hero = (await page.locator('.chosen').boundingBox())!;
    expect(hero.width).toBeGreaterThan(20);
    expect(Math.abs(hero.x - board.x - board.width / 2)).toBeLessThan(board.width / 2);
    expect(Math.abs(hero.y - board.y - board.height / 2)).toBeLessThan(board.height / 2);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(320);
  });

  it('ends as the text output does, on 200 x 200 cells with 500 heroes and 280 rounds', async (test) => {
    const input = randomGame(200, 500, 280, 100);
    const page = await watch(test, input);
    await page.keyboard.press('End');
    expect(await readHeroTable(page)).toEqual(parseResults(writeReport(input, rulebook())));
  });
});

describe('sim --format html', () => {
  it('writes a page that ends as the official dense case does', async (test) => {
    const cases = join(sharedCases(test, 'league'), 'stage2');
    const { sim, path } = workspace();
    expect(sim(join(cases, 'in/dense.in'), '-o', 'game.html', '--format', 'html').status).toBe(0);
    const page = await openPage(test, path('game.html'));
    await page.keyboard.press('End');
    expect(await readHeroTable(page)).toEqual(
      parseResults(readFileSync(join(cases, 'res/dense.in.res'), 'utf8')),
    );
  });

  it('plays by changed rules, and lists them', async (test) => {
    const { sim, path } = workspace({ 'game.in': printInput(WIZARD_AND_ROGUE) });
    sim('game.in', 'game.html', '--format', 'html', '--set', 'wizard.hp=450');
    const page = await openPage(test, path('game.html'));
    expect(await page.locator('header details').textContent()).toBe('1 changed rulewizard.hp=450');
    expect(await readHeroTable(page)).toContain('W 0 0 450 0 0');
    expect(await printedText(test, page)).toContain('Changed rules: wizard.hp=450');
  });

  it('opens on a phone with its pieces at rest, at their true size', async (test) => {
    const page = await watch(test, randomGame(4, 6, 2, 0), PHONE);
    await page.addInitScript("addEventListener('transitionrun', () => (document.title = 'moved'))");
    await page.reload();
    await page.evaluate(
      () => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))),
    );
    expect(await page.locator('.token').count()).toBeGreaterThan(0);
    expect(await page.title()).not.toBe('moved');
  });
});
