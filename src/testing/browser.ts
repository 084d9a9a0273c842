import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { chromium, type BrowserContextOptions } from 'playwright-core';
import { expect, onTestFinished, type TestContext } from 'vitest';

const executablePath =
  process.env.SIM_CHROMIUM ??
  (process.env.PATH ?? '')
    .split(delimiter)
    .flatMap((folder) => ['chromium', 'chromium-browser', 'google-chrome'].map((name) => join(folder, name)))
    .find((path) => existsSync(path));

/** Opens an HTML file for one test, which then fails on any console error or network request. */
export async function openPage(test: TestContext, path: string, options: BrowserContextOptions = {}) {
  test.skip(!executablePath && !process.env.CI, 'no Chromium on PATH or in SIM_CHROMIUM');
  const browser = await chromium.launch({ executablePath });
  const faults: string[] = [];
  onTestFinished(async () => {
    await browser.close();
    expect(faults).toEqual([]);
  });
  const page = await browser.newPage(options);
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
  page.on('request', (request) => /^(file|data):/.test(request.url()) || faults.push(request.url()));
  await page.goto(pathToFileURL(path).href);
  return page;
}
