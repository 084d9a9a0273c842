// @module-tag slow
import type { BrowserContextOptions, Page } from 'playwright-core';
import { describe, expect, it, type TestContext } from 'vitest';
import { faultsInLightAndDark, openPage, PHONE, printedText } from '../../../testing/browser.ts';
import { workspace } from '../../../testing/command.ts';
import type { Gradebook, Mark, SubmissionRecord } from '../../gradebook/gradebook.ts';
import { findingOf, PASSED, recordOf, wrongMark } from '../../testing.ts';
import { formatReport } from './report.tsx';

const missing: Mark = {
  verdict: 'wrong',
  reason: 'It lacks $[2].',
  element: { expected: '{\n  "command": "draw"\n}' },
  symptom: 'A draw is missing.',
  judgeMessage: 'classified',
};
const secret: Mark = { ...wrongMark('classified'), symptom: 'A classified line differs.' };

const student = (name: string, marks: Mark[], design: number | null, more: Partial<SubmissionRecord> = {}) =>
  recordOf(name, marks, {
    checks: [{ verdict: 'failed', log: 'Main.java:1: too long\n'.repeat(200) }],
    manual: [{ points: design, comment: '' }],
    ...more,
  });

const gradebook: Gradebook = {
  rubric: {
    cases: [
      { name: 'small', points: 2.5, input: 'in/small.json' },
      { name: 'large', points: 20, input: 'in/large.json', isHidden: true },
    ],
    checks: [{ name: 'Style', points: 5 }],
    manual: [{ name: 'Design', points: 10 }],
    lateUnit: 'earned',
    feedback: 'full',
    ruleArguments: [],
  },
  records: [
    student('Ana', [PASSED, PASSED], null, {
      late: { penalty: 10, note: 'One day late.', extension: 'It was extended.' },
    }),
    student('Bogdan', [missing, secret], -3),
    student('Cezar', [missing, PASSED], null, { findings: [findingOf('Levels', ['small'])] }),
  ],
  roster: {
    text: '',
    delimiter: ',',
    decimalMark: '.',
    column: 1,
    students: [{ submission: 'Ana' }, { submission: 'Bogdan' }],
    absent: ['Dana'],
  },
};

const open = (test: TestContext, book = gradebook, options: BrowserContextOptions = {}) =>
  openPage(test, workspace({ 'report.html': formatReport(book) }).path('report.html'), options);

async function openCard(page: Page, name: string, link = name) {
  await page.getByRole('row', { name }).getByRole('link', { name: link }).last().click();
  return page.getByRole('dialog');
}

const toWords = (texts: string[]) => texts.map((text) => text.replace(/\s+/g, ' ').trim());

describe('a class whose grades are not all final', () => {
  it('has its missing grades listed, and its grid sorted by the points so far', async (test) => {
    const page = await open(test);
    expect(await page.locator('.lead').innerText()).toBe(
      '3 submissions on 2 cases (1 hidden): 1 passed every case. 2 scores are not final. Among the other 1, the median is 0 of 37.5, and the mean 0.',
    );
    expect(toWords(await page.locator('.missing details').allInnerTexts())).toEqual([
      'Not final: the mark “Design” is blank (2) Ana Cezar',
      'Matched to no row of the roster (1) Cezar',
      'On the roster, with no submission (1) Dana',
    ]);
    await page.getByLabel('Lowest score first').check();
    expect(toWords(await page.locator('.grid tr').allInnerTexts())).toEqual([
      'Submission Score of 37.5 small 2.5 large (hidden) 20',
      'Bogdan 0 × ×',
      'Cezar 20 so far × ·',
      'Ana 22.5 so far · ·',
    ]);
  });
});

describe("a student's card", () => {
  it('has the sum as a table that fits a phone, and a long log folded', async (test) => {
    const card = await openCard(await open(test, gradebook, PHONE), 'Ana');
    expect(toWords(await card.getByRole('row').allInnerTexts())).toEqual([
      'Part Points Of',
      'Cases 22.5 22.5',
      'Style 0 5',
      'Design not yet 10',
      'Late penalty not yet',
      'Score 22.5 so far 37.5',
    ]);
    expect(await card.locator('#shown').evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
    expect(await card.innerText()).toContain('Late penalty: One day late. It was extended.');
    expect(await card.innerText()).not.toContain('too long');
    await card.getByText('(200 lines)').click();
    expect(await card.innerText()).toContain('too long');
  });

  it('tells the teacher all: what each case cost, its element, and that the score stops at 0', async (test) => {
    const card = await openCard(await open(test), 'Bogdan');
    expect(await card.innerText()).toMatch(
      /stops at 0[^]*A classified line[^]*small wrong, 0 \/ 2.5\s+large \(hidden\) wrong, 0 \/ 20/,
    );
    await card.getByRole('link', { name: 'small' }).click();
    expect(await card.innerText()).toMatch(
      /Expected\s+{\s+"command": "draw"\s+}\s+Submitted\s+\(no such element/,
    );
  });

  it('is accessible in light and dark', async (test) => {
    const page = await open(test, gradebook, PHONE);
    expect(await faultsInLightAndDark(page)).toEqual([]);
    await (await openCard(page, 'Bogdan')).getByRole('link', { name: 'small' }).click();
    expect(await faultsInLightAndDark(page)).toEqual([]);
  });

  it('prints alone, without what its student may not see', async (test) => {
    const page = await open(test);
    expect(await printedText(test, page)).toMatch(/Dana[^]*classi/);
    await page.getByLabel('Filter by name').fill('bogdan');
    const filtered = await printedText(test, page);
    await page.getByLabel('Filter by name').fill('');
    await openCard(page, 'Bogdan', 'wrong');
    for (const text of [filtered, await printedText(test, page)]) {
      expect(text).toMatch(/Bogdan: 0 \/ 37.5[^]*A draw is missing[^]*large \(hidden\) wrong, 0 \/ 20/);
      expect(text).not.toMatch(/Ana|Cezar|Dana|median|classi/);
    }
  });

  it('prints whole on several pages, and without findings where students get only verdicts', async (test) => {
    const page = await open(test, { ...gradebook, rubric: { ...gradebook.rubric, feedback: 'verdicts' } });
    await (await openCard(page, 'Cezar')).getByText('(200 lines)').click();
    const text = await printedText(test, page);
    expect(text.match(/too long/g)).toHaveLength(200);
    expect(text).toContain('small wrong, 0 / 2.5');
    expect(text).not.toMatch(/Levels|\[1\]/);
  });
});
