import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import type { Results } from '../balance/results/results.ts';
import { measureMargin } from '../balance/statistics/intervals.ts';
import { InputError } from '../core/input-error.ts';
import { findGameByName } from '../games/registry.ts';
import { SIM, workspace } from '../testing/command.ts';
import { balance } from './balance.ts';

type Workspace = ReturnType<typeof workspace>;

const SMALL = 'rows: 5\ncols: 5\nheroes: 8\nrounds: 10\n';
const DUEL_CARDS = findGameByName('duel').sideFiles.find(({ option }) => option === 'magics')!.standard.text;

/** Runs a command line that must succeed, and returns what it prints. */
function run(space: Workspace, line: string) {
  const { status, stdout, stderr } = space.sim(...line.split(' '));
  expect({ status, stderr }).toEqual({ status: 0, stderr: '' });
  return stdout;
}

const readResults = (space: Workspace, folder: string) =>
  JSON.parse(space.read(`${folder}/results.json`)) as Results;

/** Without the hidden entries, in which a stopped run keeps its games. */
const readFolder = (space: Workspace, folder: string) =>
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
  expect(readFolder(space, 'three')).toEqual(readFolder(space, 'one'));
  expect(readFolder(space, 'merged')).toEqual(readFolder(space, 'one'));

  const { finding, variants } = readResults(space, 'one');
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
  const [baseline, tuned] = readResults(space, 'tuned').variants;
  const [confirmed] = readResults(space, 'again').variants;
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
    for (const [name, { mean }] of Object.entries(readResults(space, 'out').variants[0]!.rates))
      expect(heroes.filter((hero) => hero.class === name && hero.alive).length / 12).toBe(mean);
  });

  it('takes its side files along', () => {
    const space = workspace({ 'in/e.yaml': 'game: duel\nmagics: cards/mine.txt\n' });
    space.write('in/cards/mine.txt', DUEL_CARDS);
    const summary = run(space, 'balance in/e.yaml --games 1 --export 1 --out out');
    const { winners } = replay(space, summary) as { winners: number[] };
    const { rates } = readResults(space, 'out').variants[0]!;
    expect([1, 2].filter((seat) => rates[`seat${seat}`]!.mean === 1)).toEqual(winners);
    expect(Object.values(readFolder(space, 'out'))).toContain(DUEL_CARDS);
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
    expect(readFolder(space, 'out')).toEqual({ 'results.json': 'earlier' });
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
    expect(readFolder(space, 'out')).toEqual({ 'results.json': 'earlier' });
  });
});

it.each([
  ['--sweep knight.hp=1:9:0', '--sweep: "1:9:0" has a step of 0'],
  ['games/pig.ts', 'games/pig.ts: this is a module, not an experiment; pass it as --game'],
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

const SMALL_OPTIONS = { rows: 5, cols: 5, heroes: 8, rounds: 10, workers: 1 };
const SMALL_RUN = `${SMALL}games: 400\nworkers: 1\n`;
const DUELS = 'variants: { duels: { setup: matchups, levels: [0, 5] } }\n';

function runGoals(text: string, ...flags: string[]) {
  const space = workspace({ 'e.yaml': text });
  const run = space.sim('balance', 'e.yaml', '--out', 'out', ...flags);
  return { ...run, space, results: JSON.parse(space.read('out/results.json')) as Results };
}

describe('goals, as a gate', () => {
  it('exits 1 on a missed goal, after writing everything, with a JUnit test for each goal', () => {
    const { status, stdout, space, results } = runGoals(
      `${SMALL_RUN}${DUELS}goals: [{ spread: 90% }, { variant: duels, rate: wizard, min: 0.25 }]`,
    );
    expect(status).toBe(1);
    expect(results.goals).toMatchObject([
      { variant: 'baseline', figure: 'spread', max: 0.9, met: true, sure: true },
      {
        variant: 'duels',
        figure: 'rates.wizard.rate',
        min: 0.25,
        estimate: { mean: 0 },
        met: false,
        sure: true,
      },
    ]);
    expect(stdout).toContain('1 of the 2 goals is missed: the rate of wizard in duels is 0.0%');
    expect(space.read('out/junit.xml').match(/<testcase|<failure/g)).toEqual([
      '<testcase',
      '<testcase',
      '<failure',
    ]);
    expect(space.read('out/report.html')).toContain('MISSED');
  });

  it('exits 0 on a met goal, and says when its interval reaches past a bound', async () => {
    const { mean, low } = (await balance({ ...SMALL_OPTIONS, games: 400 })).variants[0]!.rates.knight!;
    const { status, results } = runGoals(`${SMALL_RUN}goals: [{ rate: knight, min: ${(mean! + low!) / 2} }]`);
    expect(status).toBe(0);
    expect(results.finding).toMatch(
      /^The goal is met. The interval is too wide to be sure of the rate of knight./,
    );
  });

  it("bounds any figure, such as a game's length", async () => {
    // A game of two seats is 24 cards each.
    const goals = [48, 47].map((max) => ({ figure: 'moves', max }));
    const results = await balance({ game: 'koltsina', games: 5, workers: 1, goals });
    expect(results.goals).toMatchObject([{ met: true }, { met: false }]);
  });
});

describe('goals, as the aim of tuning', () => {
  it(
    'meets goals in the arena and in duels at once, and tuned.csv then passes the gate',
    { tags: ['slow'] },
    () => {
      const file = `${SMALL_RUN}${DUELS}goals: [{ rate: wizard, max: 0.8 }, { variant: duels, rate: wizard, min: 0.25 }]`;
      const { status, space, results } = runGoals(file, '--tune', 'wizard.hp=400:2000');
      expect(status).toBe(0);
      expect(results.variants.map(({ name }) => name)).toEqual([
        'baseline',
        'tuned',
        'duels',
        'duels, tuned',
      ]);
      expect(results.goals![1]!.before!.mean).toBe(0);

      const gate = (...flags: string[]) => space.sim('balance', 'e.yaml', '--out', 'gate', ...flags).status;
      const oneLess = `wizard.hp=${results.tuning!.rules[0]!.to - 1}`;
      expect([gate('--rules', 'out/tuned.csv'), gate('--set', oneLess)]).toEqual([0, 1]);
    },
  );

  it('names the goals that conflict, and not one that has no part in it', { tags: ['slow'] }, () => {
    const goals = '[{ spread: 1 }, { rate: knight, min: 0.9 }, { rate: rogue, min: 0.9 }]';
    const { status, results } = runGoals(
      `setup: matchups\nlevels: [0]\ngoals: ${goals}`,
      ...['--tune', 'knight.hp=100:5000', '--tune', 'rogue.hp=100:5000'],
    );
    expect([status, results.tuning!.conflict]).toEqual([1, [1, 2]]);
    expect(results.finding).toMatch(
      /meet these goals together.*knight \(at least 90%\) and the rate of rogue/,
    );
  });

  it('finds the end of a range, where the aim lies beyond it', async () => {
    const options = {
      ...SMALL_OPTIONS,
      games: 400,
      tune: { 'knight.hp': [600, 900] },
      aim: { knight: 0.05 },
    };
    expect((await balance(options)).tuning!.rules[0]!.to).toBe(600);
  });
});

describe('a precision', () => {
  it('is reached by every rate and difference, with the figures of a run of as many games', async () => {
    const variants = { frail: { rules: { 'knight.hp': 300 } } };
    const precise = await balance({ ...SMALL_OPTIONS, variants, precision: 0.02, workers: 2 });
    const margins = precise.variants
      .flatMap(({ rates, differences }) => [...Object.values(rates), ...Object.values(differences)])
      .map((estimate) => measureMargin(estimate)!);
    expect(precise.precision).toEqual({ asked: 0.02, reached: Math.max(...margins), met: true });
    expect(Math.max(...margins)).toSatisfy((widest: number) => widest > 0.015 && widest <= 0.02);
    const plain = await balance({ ...SMALL_OPTIONS, variants, games: precise.variants[0]!.games });
    expect(precise.variants).toEqual(plain.variants);
  });

  it('gives way to the cap', async () => {
    const { precision, variants } = await balance({ ...SMALL_OPTIONS, precision: 0.001, games: 250 });
    expect([precision!.met, variants[0]!.games]).toEqual([false, 250]);
  });
});

it('ranks first the rule that matters, and last the one that cannot', async () => {
  const sensitivity = ['angel.xp_angel.knight.xp', 'knight.hp'];
  const results = await balance({ ...SMALL_OPTIONS, angels: 0, games: 1000, sensitivity });
  expect(results.sensitivity).toMatchObject([
    { key: 'knight.hp', rate: 'knight' },
    { key: 'angel.xp_angel.knight.xp', mean: 0 },
  ]);
  expect(results.finding).toMatch(
    /^Of these rules, knight.hp matters most: going from 900 to 990 raises knight/,
  );
});

it(
  'tunes a rate to its aim, and confirms it on games that the search never saw',
  { tags: ['slow'] },
  async () => {
    const options = { ...SMALL_OPTIONS, games: 1000 };
    const { variants } = await balance({
      ...options,
      tune: { 'wizard.hp': [100, 2000] },
      aim: { wizard: 0.75 },
    });
    expect(Math.abs(variants[1]!.rates.wizard!.mean! - 0.75)).toBeLessThan(0.04);
    const knights = async (games: number) =>
      (await balance({ ...options, games })).variants[0]!.rates.knight!.mean!;
    expect(variants[0]!.rates.knight!.mean).toBeCloseTo(2 * (await knights(2000)) - (await knights(1000)), 9);
  },
);

it('counts the games of all variants as they are played', async () => {
  const calls: number[][] = [];
  await balance({
    ...SMALL_OPTIONS,
    games: 30,
    sweep: { rounds: [1, 2] },
    onProgress: (...call) => calls.push(call),
  });
  expect([calls[0], calls.at(-1)]).toEqual([
    [0, 90],
    [90, 90],
  ]);
});

it('passes on, as an input error, a limit that a game runs into in a worker', async () => {
  const rules = { 'xp.per_level': 1, 'xp.first_level': 1, 'xp.kill': 1_000_000 };
  const failure: unknown = await balance({ ...SMALL_OPTIONS, rules }).catch((error: unknown) => error);
  expect(failure).toBeInstanceOf(InputError);
  expect(String(failure)).toMatch(/in game \d+, hero \d+ would rise past the limit/);
});

it('searches the whole range for a goal where nothing is random', async () => {
  // No HP near today's 400 wins the Wizard a single duel of level 0.
  const goals = [{ rate: 'wizard', min: 0.5 }];
  const results = await balance({
    setup: 'matchups',
    levels: [0],
    goals,
    tune: { 'wizard.hp': [400, 4000] },
  });
  expect(results.goals![0]!.met).toBe(true);
});
