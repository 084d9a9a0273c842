import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import type { Results } from '../../balance/results/results.ts';
import { gameNamed } from '../../games/registry.ts';
import { SIM, workspace } from '../../testing/command.ts';

type Workspace = ReturnType<typeof workspace>;

const SMALL = 'rows: 5\ncols: 5\nheroes: 8\nrounds: 10\n';
const DUEL_CARDS = gameNamed('duel').sideFiles.find(({ option }) => option === 'magics')!.standard.text;

/** Runs a command line that must succeed, and returns what it prints. */
function run(space: Workspace, line: string) {
  const { status, stdout, stderr } = space.sim(...line.split(' '));
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout;
}

const resultsIn = (space: Workspace, folder: string) =>
  JSON.parse(space.read(`${folder}/results.json`)) as Results;

/** Without the hidden entries, in which a stopped run keeps its games. */
const contentOf = (space: Workspace, folder: string) =>
  Object.fromEntries(
    readdirSync(space.path(folder))
      .filter((name) => !name.startsWith('.'))
      .map((name) => [name, space.read(`${folder}/${name}`)]),
  );

it('writes the same bytes for any workers, and for shards that are merged', { tags: ['slow'] }, () => {
  const space = workspace({
    'e.yaml': 'games: 101\nplatform: map.txt\nexport: 2\nsweep: { knight.hp: [700] }\n',
    'map.txt': 'LVDW\n'.repeat(9),
  });
  const summary = run(space, 'balance e.yaml --workers 1 --out one');
  run(space, 'balance e.yaml --workers 3 --out three');
  run(space, 'balance e.yaml --shard 1/2 --workers 1 --out s1');
  run(space, `balance ${space.path('e.yaml')} --shard 2/2 --workers 2 --out s2`);
  run(space, 'merge s2 s1 --out merged');
  expect(contentOf(space, 'three')).toEqual(contentOf(space, 'one'));
  expect(contentOf(space, 'merged')).toEqual(contentOf(space, 'one'));

  const { finding, variants } = resultsIn(space, 'one');
  expect(variants).toMatchObject([
    { name: 'baseline', set: {}, games: 101 },
    { name: 'knight.hp=700', set: { 'knight.hp': 700 }, games: 101 },
  ]);
  const { mean, low, high } = variants[0]!.rates.knight!;
  expect(space.read('one/results.csv')).toContain(
    `baseline,101,rates,knight,rate,${[mean, low, high].join()},`,
  );
  expect(summary).toContain(finding);
  expect(summary).toMatch(/Causes of death.*\n +fight +effect +angel\nknight +\d/);

  space.write('map.txt', 'LLLL\n'.repeat(9));
  run(space, 'balance e.yaml --shard 2/2 --out s2');
  expect(space.sim('merge', 's1', 's2', '--out', 'merged').stderr).toContain('belongs to another run');
});

it('evens out the rates, and writes a table that holds under another seed', { tags: ['slow'] }, () => {
  const space = workspace({ 'e.yaml': `${SMALL}games: 1000\n` });
  const ranges = ['knight', 'pyromancer', 'rogue', 'wizard'].map((name) => `--tune ${name}.hp=300:1000`);
  run(space, `balance e.yaml ${ranges.join(' ')} --out tuned`);
  run(space, 'balance e.yaml --rules tuned/tuned.csv --seed 2 --games 5000 --out again');
  const [baseline, tuned] = resultsIn(space, 'tuned').variants;
  const [confirmed] = resultsIn(space, 'again').variants;
  expect(tuned!.set).toMatchObject(confirmed!.set);
  expect(confirmed!.spread!.mean).toBeLessThan(baseline!.spread!.mean! / 3);
});

describe('an exported game', () => {
  const replay = (space: Workspace, summary: string): unknown =>
    JSON.parse(run(space, `${/with: sim (.*)\n$/.exec(summary)![1]!} --format json`));

  it('ends alike under the command that the summary gives, changed rules included', () => {
    const space = workspace();
    const summary = run(space, 'balance --games 1 --export 1 --set wizard.hp=3000 --out out');
    const { heroes } = replay(space, summary) as { heroes: { class: string; alive: boolean }[] };
    for (const [name, { mean }] of Object.entries(resultsIn(space, 'out').variants[0]!.rates))
      expect(heroes.filter((hero) => hero.class === name && hero.alive).length / 12).toBe(mean);
  });

  it('takes its side files along', () => {
    const space = workspace({ 'in/e.yaml': 'game: duel\nmagics: cards/mine.txt\n' });
    space.write('in/cards/mine.txt', DUEL_CARDS);
    const summary = run(space, 'balance in/e.yaml --games 1 --export 1 --out out');
    const { winners } = replay(space, summary) as { winners: number[] };
    const { rates } = resultsIn(space, 'out').variants[0]!;
    expect([1, 2].filter((seat) => rates[`seat${seat}`]!.mean === 1)).toEqual(winners);
    expect(Object.values(contentOf(space, 'out'))).toContain(DUEL_CARDS);
  });
});

describe('earlier results stay whole', () => {
  const earlier = { 'out/results.json': 'earlier' };

  it.each(['process.exit(0)', 'throw new Error("out of luck")'])('when a worker dies of %s', (death) => {
    const fault = `const { threadId, parentPort } = require('node:worker_threads');
      if (threadId === 2) parentPort.postMessage = () => { ${death} };`;
    const space = workspace({ ...earlier, 'fault.cjs': fault });
    const { status, stderr } = spawnSync(
      process.execPath,
      [SIM, 'balance', '--workers', '2', '--out', 'out'],
      {
        cwd: space.folder,
        env: { ...process.env, NODE_OPTIONS: '--require ./fault.cjs' },
        encoding: 'utf8',
      },
    );
    expect(stderr).toContain('a worker died before its work was done');
    expect(status).toBe(3);
    expect(contentOf(space, 'out')).toEqual({ 'results.json': 'earlier' });
  });

  it('at Ctrl-C', async () => {
    const space = workspace(earlier);
    // The run makes this folder just before its first game, and it leads back to the earlier results.
    const args = [SIM, 'balance', '--games', '100000000', '--workers', '1', '--out', 'started/../out'];
    const child = spawn(process.execPath, args, { cwd: space.folder });
    const exit = once(child, 'exit');
    while (!existsSync(space.path('started')) && child.exitCode === null) await setTimeout(20);
    child.kill('SIGINT');
    expect(await exit).toEqual([null, 'SIGINT']);
    expect(contentOf(space, 'out')).toEqual({ 'results.json': 'earlier' });
  });
});

it.each([
  ['--sweep knight.hp=1:9:0', '--sweep: "1:9:0" has a step of 0'],
  ['--precision 0.01 --shard 1/2', '--shard cannot go with --precision'],
  ['--tune knight.hp=1:9 --shard 1/2', '--shard cannot go with --tune'],
  ['--tune knight.hp=1:9 --rules tuned.csv', 'tuned.csv: the output would overwrite an input'],
])('refuses %s before any game', (flags, message) => {
  const space = workspace({ 'tuned.csv': 'key,value\nrogue.hp,700\n' });
  const { status, stderr } = space.sim('balance', '--games', '1000000000', '--out', '.', ...flags.split(' '));
  expect(stderr).toContain(message);
  expect(status).toBe(2);
});

it('names the flag that a game has no use for', () => {
  const { status, stderr } = workspace().sim('balance', '--bots', 'greedy', '--out', 'out');
  expect([status, stderr]).toEqual([2, 'sim: League of OOP takes no --bots\n']);
});
