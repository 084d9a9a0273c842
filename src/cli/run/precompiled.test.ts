import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT, sim, workspace } from '../../testing/command.ts';
import { toCompiledPath, loadQuickRun } from './precompiled.ts';

const BUILT = join(ROOT, 'dist/quick-league.cjs');
const BUNDLE = readFileSync(BUILT, 'utf8');
const SAVED = readFileSync(toCompiledPath(BUILT));
const COMPILED = toCompiledPath('bundle');
const OUTPUT = 'K 0 0 900 0 0\n\n';

function play(files: Record<string, string | Uint8Array>) {
  const place = workspace({ bundle: BUNDLE, in: '1 1\nL\n1\nK 0 0\n0\n', ...files });
  const { quickRun, precompiled } = loadQuickRun(place.path('bundle'), createRequire(import.meta.url));
  quickRun([place.path('in'), place.path('out')]);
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
  const bundle = BUNDLE.replaceAll(/\b900\b/g, '901');
  expect(play({ bundle, [COMPILED]: SAVED })).toEqual({ precompiled: false, output: 'K 0 0 901 0 0\n\n' });
});

it('keeps the slow libraries out of the quick runs, and the replay page out of the quickest', () => {
  expect(BUNDLE).not.toMatch(/yargs|pino|ZodError|Next round/);
  expect(readFileSync(join(ROOT, 'dist/quick-games.cjs'), 'utf8')).not.toMatch(/yargs|pino/);
});

it.each([
  'fixtures/league/every-angel.in --stage 2 --set knight.hp=800 --explain',
  'fixtures/league/skirmish.in --format html',
  '--seed 3 fixtures/koltsina/three-seats.yaml --format json',
  'fixtures/duel/scripted.yaml --stage 1',
  'fixtures/league/skirmish.in --set knight.hp=0',
])('runs with no other bundle, and prints what the whole program does: %s', (words) => {
  const quick = readdirSync(join(ROOT, 'dist')).filter((name) => /^(sim|quick-)/.test(name));
  const place = workspace(
    Object.fromEntries(quick.map((name) => [name, readFileSync(join(ROOT, 'dist', name))])),
  );
  const args = words.split(' ');
  const { status, stdout, stderr } = spawnSync(process.execPath, [place.path('sim.cjs'), ...args], {
    cwd: ROOT,
    encoding: 'utf8',
  });
  expect({ status, stdout, stderr }).toEqual(sim([...args, '--log-level', 'warn'], { cwd: ROOT }));
});
