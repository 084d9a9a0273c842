import { execFileSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import axe from 'axe-core';
import {
  chromium,
  firefox,
  type Browser,
  type BrowserContextOptions,
  type Locator,
  type Page,
} from 'playwright-core';
import { afterAll, expect, onTestFinished, type TestContext } from 'vitest';

export const IS_FIREFOX = process.env.SIM_BROWSER === 'firefox';
export const PHONE = { viewport: { width: 375, height: 740 } };

const onPath = (...names: string[]) =>
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => names.map((name) => join(folder, name)))
    .find((path) => existsSync(path));

const executablePath = IS_FIREFOX
  ? (process.env.SIM_FIREFOX ?? onPath('firefox-esr', 'firefox'))
  : (process.env.SIM_CHROMIUM ?? onPath('chromium', 'chromium-browser', 'google-chrome'));

// This channel drives a stock Firefox. From 1.65, Playwright sends it a command that Debian's does not know.
const launch = () =>
  IS_FIREFOX
    ? firefox.launch({ executablePath, channel: 'moz-firefox' })
    : chromium.launch({ executablePath });

let browser: Promise<Browser> | undefined;
afterAll(async () => {
  await (await browser)?.close();
  browser = undefined;
});

/** Opens an HTML file for one test, which then fails on any console error or network request. */
export async function openPage(test: TestContext, path: string, options: BrowserContextOptions = {}) {
  test.skip(!executablePath && !process.env.CI, `no ${IS_FIREFOX ? 'Firefox' : 'Chromium'} was found`);
  const context = await (await (browser ??= launch())).newContext(options);
  // A large class takes a busy machine longer than the default, and the test has its own guard against hangs.
  context.setDefaultTimeout(test.task.timeout);
  const faults: string[] = [];
  onTestFinished(async () => {
    await context.close();
    expect(faults).toEqual([]);
  });
  const page = await context.newPage();
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  return page;
}

/** What axe-core finds wrong with the page as it stands, each as its rule and the element at fault. */
export async function accessibilityFaults(page: Page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>('axe.run({ preload: false })');
  return violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
}

// Playwright hands Firefox the paper's size in inches, where it expects centimetres.
const A4 = IS_FIREFOX ? { width: '21in', height: '29.7in' } : { format: 'A4' };

/** The text of the page as it prints on A4. */
export async function printedText(test: TestContext, page: Page) {
  test.skip(!onPath('pdftotext') && !process.env.CI, 'no pdftotext was found');
  const input = await page.pdf(A4);
  return execFileSync('pdftotext', ['-layout', '-', '-'], { input, encoding: 'utf8', maxBuffer: Infinity });
}

/** How many pixels of the page are dark when it prints on A4 in black and white, without background graphics. */
export async function printedInk(test: TestContext, page: Page) {
  test.skip(!onPath('pdftoppm') && !process.env.CI, 'no pdftoppm was found');
  const input = await page.pdf({ ...A4, printBackground: false });
  const pixels = execFileSync('pdftoppm', ['-gray', '-r', '96', '-'], { input, maxBuffer: Infinity });
  return pixels.reduce((dark, grey) => dark + Number(grey < 128), 0);
}

/** The elements that cannot be read for lying beside the screen, or under something else, once scrolled up or down to. */
export const hiddenAmong = (elements: Locator) =>
  elements.evaluateAll((all) =>
    all
      .filter((element) => {
        scrollBy(0, element.getBoundingClientRect().top - innerHeight / 2);
        const { left, right, top, height } = element.getBoundingClientRect();
        const isAt = (x: number) => element.contains(document.elementFromPoint(x, top + height / 2));
        return !isAt(left + 2) || !isAt(right - 2);
      })
      .map(({ textContent }) => textContent),
  );

/** How many pixels the page is wider than the screen. */
export const overflowOf = (page: Page) =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

/** What axe-core finds wrong with the page in its light colours, and then in its dark ones. */
export async function faultsInLightAndDark(page: Page) {
  const faults = [];
  for (const scheme of ['light', 'dark']) {
    await page.addStyleTag({ content: `:root { color-scheme: ${scheme} }` });
    faults.push(...(await accessibilityFaults(page)).map((fault) => `${scheme}, ${fault}`));
  }
  return faults;
}
