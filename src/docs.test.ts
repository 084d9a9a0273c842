import { execFileSync } from 'node:child_process';
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, it } from 'vitest';
import { ROOT, withSimOnPath, workspace } from './testing/command.ts';

const PAGES = [
  'README.md',
  'CHANGELOG.md',
  ...readdirSync(join(ROOT, 'docs')).map((name) => `docs/${name}`),
].filter((name) => name.endsWith('.md'));
const read = (page: string) => readFileSync(join(ROOT, page), 'utf8');
const listBlocks = (page: string, kind: string) =>
  [...read(page).matchAll(new RegExp(`^\`\`\`${kind}\n(.*?)^\`\`\``, 'gms'))].map(([, block]) => block!);
/** Runs a page's shell blocks as one script, and returns what they print. */
const runBlocks = (page: string, cwd: string, env = withSimOnPath()) =>
  execFileSync('sh', ['-ec', listBlocks(page, 'sh').join('')], { cwd, env, encoding: 'utf8' });

it("runs the README's commands", { tags: ['slow'], timeout: 300_000 }, () => {
  const place = workspace();
  for (const folder of ['fixtures', 'expected', 'examples'])
    cpSync(join(ROOT, folder), place.path(folder), { recursive: true });
  const env = withSimOnPath();
  // They must work on a machine where the sandbox does not.
  place.write('bin/bwrap', '#!/bin/sh\nexit 1');
  chmodSync(place.path('bin/bwrap'), 0o755);
  env.PATH = `${place.path('bin')}:${env.PATH}`;

  const printed = runBlocks('README.md', place.folder, env);

  expect(place.read('output.txt')).toBe('W dead\nR 0 200 340 0 0\n\n');
  expect(place.read('graded/feedback/ana/feedback.txt')).toContain(
    'An angel should not heal a hero past its maximum HP.',
  );
  expect(printed).toContain('The strongest is knight');
});

it("runs the tutorial on a game of one's own, which evens the seats out", { tags: ['slow'] }, () => {
  const page = 'docs/own-games.md';
  const files = listBlocks(page, 'js').flatMap((code) => {
    const [, name] = /^\/\/ (\S+)\n/.exec(code) ?? [];
    return name ? [[name, code] as const] : [];
  });
  const place = workspace(Object.fromEntries(files));

  const printed = runBlocks(page, place.folder);

  expect(printed).toMatch(/Game over[^]*The strongest is seat 1/);
  // A turn is worth about 8 points, and the first seat has half a turn more.
  expect(place.read('tuned/tuned.csv')).toMatch(/^head_start,[3-6],/m);
});

it('runs the walk from a solution to a graded class', { tags: ['slow'], timeout: 300_000 }, () => {
  const page = 'docs/assignments.md';
  const place = workspace();
  cpSync(join(ROOT, 'examples'), place.path('examples'), { recursive: true });

  runBlocks(page, place.folder);

  const feedback = (file: string) => place.read(`examples/library/graded/feedback/bob/${file}`);
  expect(feedback('feedback.txt')).toContain(listBlocks(page, 'text')[0]);
  expect(JSON.parse(feedback('finding-2.json'))).toEqual(JSON.parse(listBlocks(page, 'json')[0]!));
});

it(
  'takes Herds from lopsided to even, with the tables that the page shows',
  { tags: ['slow'], timeout: 600_000 },
  () => {
    const page = 'docs/factions.md';
    const place = workspace();
    cpSync(join(ROOT, 'examples'), place.path('examples'), { recursive: true });

    const printed = runBlocks(page, place.folder);

    expect(listBlocks(page, 'text').map((table) => printed.includes(table))).toEqual([true, true, true]);
    expect(printed).toContain('the goal is met');
  },
);

it.each(PAGES)('has no broken link in %s', (page) => {
  const anchorsOf = (target: string) =>
    [...read(target).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title!
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(
    ([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(join(ROOT, target)) || (anchor !== '' && !anchorsOf(target).includes(anchor!));
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});
