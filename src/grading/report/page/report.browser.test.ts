import { describe, expect, it, type TestContext } from 'vitest';
import { league } from '../../../games/league/game.ts';
import { openPage } from '../../../testing/browser.ts';
import { workspace } from '../../../testing/command.ts';
import type { Gradebook } from '../../gradebook/gradebook.ts';
import { findingOf, gradebookOf, PASSED, recordOf, wrongMark } from '../../testing.ts';
import { formatReport } from './report.tsx';

const MARKUP = '</pre></script><img src=x onerror="throw 1">';
const diagnosis = {
  set: { 'knight.hp': 800 },
  explained: 1,
  failed: 1,
  cases: ['case2'],
  message: 'Mind the HP.',
};
const unbuilt = { verdict: 'build-failed' } as const;

const gradebook = gradebookOf(
  recordOf('<i>eve', [wrongMark(MARKUP), { verdict: 'crashed', reason: 'It ended.', log: MARKUP }]),
  recordOf('ana', [PASSED, PASSED]),
  recordOf('bo', [PASSED, wrongMark('800', 2)], { diagnosis }),
  recordOf('cy', [PASSED, wrongMark('800', 2)], { diagnosis }),
  recordOf('di', [unbuilt, unbuilt], { obstacle: { reason: 'The build failed.', log: 'missing ;' } }),
  recordOf('ed', [PASSED, { verdict: 'grader-error', reason: 'No disk.' }]),
);

const open = (test: TestContext, book: Gradebook, width = 1200) =>
  openPage(test, workspace({ 'report.html': formatReport(league.rules, book) }).path('report.html'), {
    viewport: { width, height: 800 },
  });

describe('report.html', () => {
  it('sums up the class, and opens each failure from its cell as text', async (test) => {
    const page = await open(test, gradebook);
    expect(await page.locator('.lead').innerText()).toBe(
      '6 submissions on 2 cases: 1 passed every case, and 1 did not build. The median score is 1 of 2, and the mean 0.8. These figures leave out 1 with no score yet.',
    );
    expect(await page.getByRole('alert').innerText()).toContain('ed: No disk.');
    const figures = (chart: number) =>
      page.locator('svg').nth(chart).locator('[aria-label=text] text').allTextContents();
    expect(await figures(0)).toEqual(['2', '2', '1']);
    expect(await figures(1)).toEqual(['3', '1']);
    expect(await page.getByRole('row', { name: /^ed/ }).locator('.figure').innerText()).toBe('none');

    const show = async (name: string, link: string) => {
      await page.getByRole('row', { name }).getByRole('link', { name: link, exact: true }).click();
      const text = await page.getByRole('dialog').innerText();
      await page.getByRole('button', { name: 'Close' }).click();
      return text;
    };
    expect(await show('cy', '×')).toMatch(
      /cy: 1 \/ 2[^]*Mind the HP[^]*bo, cy[^]*round 2[^]*\+ 1 \| 800[^]*--explain/,
    );
    expect(await show('di', 'build-failed')).toContain('missing ;');
    expect(await show('<i>eve', '×')).toContain(MARKUP);
    expect(await show('<i>eve', 'C')).toContain(MARKUP);
    expect(await page.locator('img, i').count()).toBe(0);
  });

  it('counts mistakes in words, with their doubts, and leads to each student', async (test) => {
    const failed = [wrongMark('800')];
    const findings = [findingOf('Levels', ['case1']), findingOf('Levels', []), findingOf(MARKUP, [])];
    const page = await open(
      test,
      gradebookOf(
        recordOf('ana', failed, { findings, diagnosis }),
        recordOf('bo', failed, {
          findings: [findingOf('Levels', ['case1'], { doubt: 'Only one probe shows it.' })],
        }),
        recordOf('cy', failed, { diagnosis }),
        recordOf('di', failed, { findings: [findingOf('Rounding', ['case1'], { kind: 'open' })] }),
      ),
    );
    expect(await page.locator('.mistakes summary').allInnerTexts()).toEqual([
      '2 submissions Levels (1 with a doubt)',
      `1 submission ${MARKUP}`,
      `1 submission ${league.rules.rules.get('knight.hp')!.description} (1 with a doubt)`,
      '1 submission Rounding in case1',
    ]);
    expect(await page.locator('section', { hasText: 'Rounding' }).locator('h2').innerText()).toBe(
      'Unfair cases',
    );
    await page.getByText('2 submissions', { exact: true }).click();
    await page.locator('li', { hasText: 'Only one probe shows it.' }).getByRole('link').click();
    expect(await page.getByRole('dialog').innerText()).toMatch(/bo: 0 \/ 1[^]*Levels are wrong/);
  });

  it('filters and sorts a class of 200, and fits a phone', async (test) => {
    const records = Array.from({ length: 200 }, (_, at) =>
      recordOf(
        `s${at}`,
        Array.from({ length: 68 }, (_, one) => (one < at % 20 ? wrongMark(`${at}`) : PASSED)),
      ),
    );
    const page = await open(test, gradebookOf(...records), 375);
    const names = () => page.locator('.grid tbody th:visible').allTextContents();
    await page.getByLabel('Filter by name').fill('S19');
    await page.getByLabel('Lowest score first').check();
    expect((await names()).join(' ')).toBe('s19 s199 s198 s197 s196 s195 s194 s193 s192 s191 s190');
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(375);
  });

  it('is written for a shard that got no submission', () => {
    expect(formatReport(league.rules, { ...gradebook, records: [] })).toContain('0 submissions on 2 cases.');
  });
});
