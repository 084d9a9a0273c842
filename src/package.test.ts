import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { subset } from 'semver';
import { expect, it } from 'vitest';
import lock from '../package-lock.json' with { type: 'json' };
import manifest from '../package.json' with { type: 'json' };
import { ROOT } from './testing/command.ts';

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
