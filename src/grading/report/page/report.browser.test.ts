// @module-tag slow
import { pathToFileURL } from 'node:url';
import type { BrowserContextOptions, Page } from 'playwright-core';
import { describe, expect, it, type TestContext } from 'vitest';
import {
  faultsInLightAndDark,
  hiddenAmong,
  IS_FIREFOX,
  openPage,
  overflowOf,
  PHONE,
  printedInk,
  printedText,
} from '../../../testing/browser.ts';
import { workspace } from '../../../testing/command.ts';
import type { Gradebook, Mark } from '../../gradebook/gradebook.ts';
import { findingOf, gradebookOf, PASSED, recordOf, wrongMark } from '../../testing.ts';
import { formatReport } from './report.tsx';

const MARKUP = '</pre></script><img src=x onerror="throw 1">';
const fromOutputs = findingOf('HP', ['case2'], { title: 'Mind the HP.', example: undefined });
const unbuilt = { verdict: 'build-failed' } as const;

const gradebook = gradebookOf(
  recordOf('<i>eve', [wrongMark(MARKUP), { verdict: 'crashed', reason: 'It ended.', log: MARKUP }]),
  recordOf('ana', [PASSED, PASSED]),
  recordOf('bo', [PASSED, wrongMark('800', 2)], { findings: [fromOutputs] }),
  recordOf('cy', [PASSED, wrongMark('800', 2)], { findings: [fromOutputs] }),
  recordOf('di', [unbuilt, unbuilt], { obstacle: { reason: 'The build failed.', log: 'missing ;' } }),
  recordOf('ed', [PASSED, { verdict: 'grader-error', reason: 'No disk.' }]),
);

const open = (test: TestContext, book: Gradebook, options: BrowserContextOptions = {}) =>
  openPage(test, workspace({ 'report.html': formatReport(book) }).path('report.html'), options);

const LONG_NAME = 'Constantinescu-Brâncoveanu Alexandru Constantin';
const twoDigits = (at: number) => String(at + 1).padStart(2, '0');

/** Long names that differ only at their ends. Each student fails every other case, and has one of twelve mistakes. */
function classOf(students: number, cases: number): Gradebook {
  const records = Array.from({ length: students }, (_, at) =>
    recordOf(
      `${LONG_NAME} id${1000 + at}`,
      Array.from({ length: cases }, (_, one) => ((one + at) % 2 === 0 ? wrongMark('800') : PASSED)),
      {
        findings: [
          findingOf(`Topic${twoDigits(at % 12)}`, [], { title: `Advice${1000 + at}: some are wrong` }),
        ],
      },
    ),
  );
  const { rubric } = gradebookOf(...records);
  const named = rubric.cases.map((one, at) => ({
    ...one,
    name: `case${twoDigits(at)}-outlasts-a-wizard-before-a-move`,
  }));
  return { rubric: { ...rubric, cases: named }, records };
}

const namesIn = (page: Page) => page.locator('.grid tbody th:visible').allTextContents();
const countIn = (text: string, word: string) => text.split(word).length - 1;

describe('report.html', () => {
  it('sums up the class, and opens each failure from its cell as text', async (test) => {
    const page = await open(test, gradebook);
    expect(await page.locator('.lead').innerText()).toBe(
      '6 submissions on 2 cases: 1 passed every case, and 1 did not build. 1 score is not final. Among the other 5, the median is 1 of 2, and the mean 0.8.',
    );
    expect(await page.getByRole('alert').innerText()).toContain('ed: No disk.');
    expect(await page.locator('[aria-label=text] text').allTextContents()).toEqual(['2', '2', '1']);
    expect(await page.locator('.row-chart :is(th, .figure)').allTextContents()).toEqual([
      'case2',
      '3',
      'case1',
      '1',
    ]);
    expect(await page.getByRole('row', { name: /^ed/ }).locator('.figure').innerText()).toBe('1 so far');

    const show = async (name: string, link: string) => {
      await page.getByRole('row', { name }).getByRole('link', { name: link, exact: true }).first().click();
      const text = await page.getByRole('dialog').innerText();
      await page.getByRole('button', { name: 'Close' }).click();
      return text;
    };
    expect(await show('cy', 'wrong')).toMatch(
      /cy: 1 \/ 2[^]*round 2[^]*\+ 1 \| 800[^]*--explain[^]*2 submissions[^]*Mind the HP/,
    );
    expect(await show('di', 'build-failed')).toContain('missing ;');
    expect(await show('<i>eve', 'wrong')).toContain(MARKUP);
    expect(await show('<i>eve', 'crashed')).toContain(MARKUP);
    expect(await page.locator('img, i').count()).toBe(0);
  });

  it('counts mistakes in words, with their doubts, and leads to each student', async (test) => {
    const failed = [wrongMark('800')];
    const findings = [findingOf('Levels', ['case1']), findingOf('Levels', []), findingOf(MARKUP, ['case1'])];
    const page = await open(
      test,
      gradebookOf(
        recordOf('ana', failed, { findings }),
        recordOf('bo', failed, {
          findings: [findingOf('Levels', ['case1'], { doubt: 'Only one probe shows it.' })],
        }),
        recordOf('cy', failed, { findings: [{ ...fromOutputs, cases: [] }] }),
        recordOf('ed', [{ ...failed[0]!, symptom: 'A number differs.' }]),
        recordOf('di', failed, { findings: [findingOf('Rounding', ['case1'], { kind: 'open' })] }),
      ),
    );
    expect(await page.locator('.mistakes summary').allTextContents()).toEqual([
      '2 submissions 1 point + 1 shared Levels (ana and bo; 1 with a doubt)',
      `1 submission 1 shared point ${MARKUP} (ana)`,
      '1 submission 0 points HP (cy; 1 with a doubt)',
      '1 submission 1 point A number differs. (ed)',
      '1 submission 1 point Rounding In case1. (di)',
    ]);
    const findHeading = (hasText: string) => page.locator('section', { hasText }).locator('h2').innerText();
    expect(await findHeading('Rounding')).toBe('Unfair cases');
    expect(await findHeading('A number differs.')).toBe('Similar failures');
    await page.getByText('2 submissions', { exact: true }).click();
    expect(await page.locator('.mistakes li:visible a').allInnerTexts()).toEqual(['ana', 'bo']);
    await page.locator('li', { hasText: 'Only one probe shows it.' }).getByRole('link').click();
    expect(await page.getByRole('dialog').innerText()).toMatch(/bo: 0 \/ 1[^]*Levels are wrong/);
    await page.getByRole('dialog').getByText('Levels are wrong').click();
    expect(await page.getByRole('dialog').innerText()).toMatch(
      /finding-1.in\s+input on Levels\s+finding-1.expected\s+right/,
    );
  });

  it('tells how many mistakes are folded away', async (test) => {
    const page = await open(test, classOf(12, 2));
    await page.getByText('The other 2 of 12').click();
    expect(await page.locator('.mistakes summary:visible', { hasText: 'Topic' }).count()).toBe(12);
  });

  it("leads from a student's card to each failure, and from there to the others who share it", async (test) => {
    const page = await open(test, gradebook);
    const dialog = page.getByRole('dialog');
    await page.getByRole('grid').getByRole('link', { name: 'bo' }).click();
    await dialog.getByRole('link', { name: 'case2' }).click();
    expect(await dialog.innerText()).toMatch(/^bo: 1 \/ 2[^]*\+ 1 \| 800/);
    await dialog.getByText('2 submissions failed in just this way').click();
    await dialog.getByRole('link', { name: 'cy' }).click();
    expect(await dialog.locator('h2').innerText()).toBe('cy: 1 / 2');
  });

  it('leads from a failed case to its students, and closes a card on Back', async (test) => {
    const page = await open(test, gradebook);
    const dialog = page.getByRole('dialog');
    for (const place of ['.row-chart', '.grid thead']) {
      await page.locator(place).getByRole('link', { name: 'case2' }).click();
      expect(await dialog.locator('h2').innerText()).toBe(
        'case2: 1 point; 3 failed, in 2 ways; the grader failed on 1',
      );
      expect(await dialog.getByRole('link').allInnerTexts()).toEqual(['<i>eve', 'bo', 'cy', 'ed']);
      await dialog.getByRole('link', { name: 'cy' }).click();
      expect(await dialog.innerText()).toMatch(/^cy: 1 \/ 2[^]*\+ 1 \| 800/);
      await page.evaluate(() => history.back());
      await dialog.waitFor({ state: 'hidden' });
    }
  });

  it('leaves no step in the history for a card that was closed', async (test) => {
    const page = await open(test, gradebook);
    await page.getByRole('grid').getByRole('link', { name: 'bo' }).click();
    await page.keyboard.press('Escape');
    await page.waitForFunction(() => history.state === null);
    await page.evaluate(() => history.forward());
    await expect.poll(() => page.locator('dialog[open] h2').allInnerTexts()).toEqual(['bo: 1 / 2']);
  });

  it('is accessible in light and dark, with a dialog open too', async (test) => {
    const findings = [findingOf('Levels', ['case1'], { doubt: 'Only one probe shows it.' })];
    const records = [...gradebook.records, recordOf('fa', [wrongMark('1'), PASSED], { findings })];
    const page = await open(test, gradebookOf(...records), PHONE);
    await page.locator('details').evaluateAll((all) => all.forEach((one) => one.setAttribute('open', '')));
    expect(await faultsInLightAndDark(page)).toEqual([]);
    await page.getByRole('link', { name: 'wrong' }).last().click();
    expect(await faultsInLightAndDark(page)).toEqual([]);
  });

  it('is written for a shard that got no submission', () => {
    expect(formatReport({ ...gradebook, records: [] })).toContain('0 submissions on 2 cases.');
  });
});

describe('the grid', () => {
  const decomposed = 'José Núñez'.normalize('NFD');
  const named = gradebookOf(
    recordOf(decomposed, [PASSED, PASSED]),
    recordOf('Pop Ștefan', [PASSED, wrongMark('')]),
    recordOf('Pop Łucja', [wrongMark(''), wrongMark('')]),
  );

  it('finds a name without its accents and in any order of words, and says when there is none', async (test) => {
    const page = await open(test, named);
    const find = async (text: string) => {
      await page.getByLabel('Filter by name').fill(text);
      return namesIn(page);
    };
    for (const text of ['stefan', 'Ştefan', 'Ștefan'.normalize('NFD'), ' STEF, pop'])
      expect(await find(text)).toEqual(['Pop Ștefan']);
    expect(await find('núñez josé')).toEqual([decomposed]);
    expect(await find('lucja')).toEqual(['Pop Łucja']);
    expect(await page.getByRole('status').innerText()).toBe('Showing 1 of 3, for “lucja”.');
    expect(await find('stefan jose')).toEqual([]);
    expect(await page.getByRole('status').innerText()).toBe('No name matches “stefan jose”.');
    expect(await find('')).toHaveLength(3);
  });

  it('is still filtered and sorted after Back', async (test) => {
    const page = await open(test, named);
    await page.getByLabel('Filter by name').fill('pop');
    await page.getByLabel('Lowest score first').check();
    // Playwright cannot follow Firefox back to a page that it kept, but there a reload fills in the controls too.
    if (IS_FIREFOX) await page.reload();
    else {
      await page.goto(pathToFileURL(workspace({ 'other.html': '<!doctype html>' }).path('other.html')).href);
      await page.goBack();
    }
    await expect.poll(() => namesIn(page)).toEqual(['Pop Łucja', 'Pop Ștefan']);
    expect(await page.getByLabel('Filter by name').inputValue()).toBe('pop');
  });

  it('is one tab stop, in which keys move a focus that nothing hides', async (test) => {
    const page = await open(test, classOf(24, 12), PHONE);
    const focus = page.locator(':focus');
    const press = async (...keys: string[]) => {
      for (const key of keys) await page.keyboard.press(key);
      expect(await hiddenAmong(focus)).toEqual([]);
      return focus.evaluate((one: HTMLTableCellElement) => [one.closest('tr')?.rowIndex, one.cellIndex]);
    };
    await page.getByLabel('Lowest score first').focus();
    expect(await press('Tab')).toEqual([1, 0]);
    expect(await press('Control+End', 'ArrowDown')).toEqual([24, 13]);
    expect(await press('PageUp', 'ArrowUp')).toEqual([13, 13]);
    expect(await press(...Array<string>(5).fill('ArrowLeft'))).toEqual([13, 8]);
    await page.keyboard.press('Enter');
    expect(await page.getByRole('dialog').innerText()).toMatch(/id1012[^]*case07/);
    expect(await press('Escape')).toEqual([13, 8]);
    await page.keyboard.press('Tab');
    expect(await focus.innerText()).toMatch(/^case01.* 1 point; 12 failed/);
    expect(await press('Shift+Tab')).toEqual([13, 8]);
    await page.keyboard.press('Shift+Tab');
    expect(await focus.getAttribute('id')).toBe('lowest');

    await page.getByLabel('Filter by name').fill('id102');
    expect(await press('Tab', 'Tab', 'ArrowDown')).toEqual([22, 0]);
  });

  it('keeps its corner above the headings that scroll under it', async (test) => {
    const page = await open(test, classOf(3, 30), PHONE);
    await page.locator('.panel.grid').evaluate((box) => box.scrollBy(300, 0));
    const corner = page.locator('.panel.grid thead th').first();
    await corner.scrollIntoViewIfNeeded();
    const isOnTop = await corner.evaluate((cell) => {
      const { left, width, top, height } = cell.getBoundingClientRect();
      const across = Array.from({ length: width - 2 }, (_, at) => left + at + 1);
      return across.every((x) => document.elementFromPoint(x, top + height / 2) === cell);
    });
    expect(isOnTop).toBe(true);
  });

  it('fits a phone, with whole names, cells for a finger, the diff first and Close in sight', async (test) => {
    const page = await open(test, classOf(84, 30), PHONE);
    expect(await overflowOf(page)).toBe(0);
    const names = page.locator('.panel :is(.row-chart, tbody) th > *');
    expect(
      await names.evaluateAll((all) => all.filter((one) => one.scrollWidth > one.clientWidth).length),
    ).toBe(0);
    const cell = page.locator('.panel td.wrong').first();
    const { width, height } = (await cell.boundingBox())!;
    expect(Math.min(width, height)).toBeGreaterThanOrEqual(44);

    await cell.click({ position: { x: 3, y: 3 } });
    expect(await hiddenAmong(page.locator('dialog .diff'))).toEqual([]);
    await page.locator('dialog a').last().focus();
    expect(await hiddenAmong(page.locator('dialog .diff'))).toHaveLength(1);
    expect(await hiddenAmong(page.getByRole('button', { name: 'Close' }))).toEqual([]);
  });
});

describe('on paper', () => {
  it('has every student, case, failure and finding', async (test) => {
    const [students, cases] = [150, 68];
    const text = await printedText(test, await open(test, classOf(students, cases)));
    const [top = '', grid = '', cards = ''] = text.split(/The class by case\n|Failures by case/);
    const missingFrom = (part: string, count: number, wordOf: (at: number) => string) =>
      Array.from({ length: count }, (_, at) => wordOf(at)).filter((word) => !part.includes(word));
    expect(missingFrom(top, 12, (at) => `Topic${twoDigits(at)}`)).toEqual([]);
    expect(missingFrom(grid, students, (at) => `id${1000 + at}`)).toEqual([]);
    expect(missingFrom(grid, cases, (at) => `case${twoDigits(at)}`)).toEqual([]);
    // One more is in the key.
    expect(countIn(grid, '×')).toBe((students * cases) / 2 + 1);
    expect(missingFrom(cards, students, (at) => `Advice${1000 + at}`)).toEqual([]);
    expect(countIn(cards, 'are wrong')).toBe(students);
  });

  it('marks a failure in far more ink than a pass, even from a dark screen', async (test) => {
    const inkOf = async (mark: Mark) => {
      const records = Array.from({ length: 10 }, (_, at) => recordOf(`s${at}`, Array<Mark>(30).fill(mark)));
      const page = await open(test, gradebookOf(...records), { colorScheme: 'dark' });
      await page.addStyleTag({ content: 'main > :not(.grid), thead, th, .figure { display: none }' });
      return printedInk(test, page);
    };
    expect(await inkOf(wrongMark(''))).toBeGreaterThan(20 * (await inkOf(PASSED)));
  });
});
