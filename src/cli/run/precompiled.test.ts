import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT, workspace } from '../testing/command.ts';
import { compiledPath, loadPlainRun } from './precompiled.ts';

const BUILT = join(ROOT, 'dist/plain-run.cjs');
const BUNDLE = readFileSync(BUILT, 'utf8');
const SAVED = readFileSync(compiledPath(BUILT));
const COMPILED = compiledPath('bundle');
const OUTPUT = 'K 0 0 900 0 0\n\n';

function play(files: Record<string, string | Uint8Array>) {
  const place = workspace({ bundle: BUNDLE, in: '1 1\nL\n1\nK 0 0\n0\n', ...files });
  const { plainRun, precompiled } = loadPlainRun(place.path('bundle'), createRequire(import.meta.url));
  plainRun(place.path('in'), place.path('out'));
  return { precompiled, output: place.read('out') };
}

it('plays with the code that the build saved', () => {
  expect(play({ [COMPILED]: SAVED })).toEqual({ precompiled: true, output: OUTPUT });
});

it.each([
  ['is missing', {}],
  ['is a folder', { [`${COMPILED}/file`]: '' }],
  ['is empty', { [COMPILED]: '' }],
  ['is cut short', { [COMPILED]: SAVED.subarray(0, -2) }],
  ['has a block of zeros', { [COMPILED]: Buffer.from(SAVED).fill(0, 4096, 8192) }],
  ['has one wrong bit', { [COMPILED]: SAVED.map((byte, at) => (at === 50_000 ? byte ^ 1 : byte)) }],
])('compiles when the saved code %s', (_title, files) => {
  expect(play(files)).toEqual({ precompiled: false, output: OUTPUT });
});

it('compiles a bundle that has changed, though not in length', () => {
  const bundle = BUNDLE.replace(/\b900\b/, '901');
  expect(play({ bundle, [COMPILED]: SAVED })).toEqual({ precompiled: false, output: 'K 0 0 901 0 0\n\n' });
});

it('keeps the libraries and the replay page out of the plain run', () => {
  expect(BUNDLE).not.toMatch(/yargs|pino|ZodError|CsvError|Next round/);
});
