import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { subset } from 'semver';
import stringWidth from 'string-width';
import { expect, it } from 'vitest';
import lock from '../package-lock.json' with { type: 'json' };
import manifest from '../package.json' with { type: 'json' };
import { NARROW } from '../scripts/lazy-string-width.ts';
import { ROOT, workspace } from './testing/command.ts';

const NOTICES = readFileSync(join(ROOT, 'dist/THIRD-PARTY-NOTICES.txt'), 'utf8');

const BUNDLED = Object.entries<{ version: string; engines?: { node?: string } }>(lock.packages)
  .map(([folder, { version, engines }]) => ({
    id: `${folder.split('node_modules/').at(-1)!}@${version}`,
    node: engines?.node ?? '*',
  }))
  .filter(({ id }) => NOTICES.includes(`=\n${id}\n`));

it('installs no library, since all are bundled', () => {
  expect(manifest).not.toHaveProperty('dependencies');
});

it.each([
  ['csv-parse', 'LICENSE'],
  ['yargs-parser', 'LICENSE.txt'],
  ['xmlbuilder', 'LICENSE'],
  ['preact', 'LICENSE'],
  ['@observablehq/plot', 'LICENSE'],
])('ships the licence of %s', (name, file) => {
  expect(BUNDLED.map(({ id }) => id)).toContainEqual(expect.stringContaining(`${name}@`));
  expect(NOTICES).toContain(readFileSync(join(ROOT, 'node_modules', name, file), 'utf8').trim());
});

it('admits no Node that a bundled library refuses', () => {
  expect(BUNDLED.filter(({ node }) => !subset(manifest.engines.node, node))).toEqual([]);
});

it("leaves out zod's translations, which one use of `z.core` as a value brings in", () => {
  const bundles = readdirSync(join(ROOT, 'dist')).filter((name) => /\.c?js$/.test(name));
  expect(
    bundles.filter((name) => readFileSync(join(ROOT, 'dist', name), 'utf8').includes('Ongeldige')),
  ).toEqual([]);
});

it('measures Latin text without string-width, and any other with it', () => {
  const narrow = Array.from({ length: 0x1000 }, (_, code) => String.fromCharCode(code)).filter((one) =>
    NARROW.test(one),
  );
  expect(narrow.filter((one) => stringWidth(`a${one}`) !== 2)).toEqual([]);

  const seats = ['\u0218t', '\u9a0e'].map((name) => ({ name, bot: 'first' }));
  const place = workspace({ 'game.json': JSON.stringify({ game: 'koltsina', seats }) });
  expect(place.sim('game.json').stdout).toMatch(/^\u0218t( +)\d .*\n\u9a0e\1\d /m);
});
