import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT, workspace } from '../testing/command.ts';
import { compiledPath, loadPlainRun } from './precompiled.ts';

const BUNDLE = readFileSync(join(ROOT, 'dist/plain-run.cjs'), 'utf8');

it.each([
  ['is missing', {}],
  ['does not fit', { [compiledPath('bundle')]: 'from another V8' }],
])('plays all the same when the compiled code %s', (_title, files) => {
  const place = workspace({ bundle: BUNDLE, in: '1 1\nL\n1\nK 0 0\n0\n', ...files });
  loadPlainRun(place.path('bundle'), createRequire(import.meta.url)).plainRun(
    place.path('in'),
    place.path('out'),
  );
  expect(place.read('out')).toBe('K 0 0 900 0 0\n\n');
});

it('keeps the libraries and the replay page out of the plain run', () => {
  expect(BUNDLE).not.toMatch(/yargs|pino|ZodError|CsvError|Next round/);
});
