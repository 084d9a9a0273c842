import { cpSync, rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import type { RunComparison } from '../balance/compare/compare.ts';
import type { RunRecord } from '../balance/compare/saved-run.ts';
import type { Results } from '../balance/results/results.ts';
import { formatSealed, parseSealed } from '../core/digest.ts';
import { workspace } from '../testing/command.ts';

/** A workspace with a results folder for each of these flags. */
function withRuns(runs: Record<string, string>, files: Record<string, string> = {}) {
  const space = workspace({ 'e.yaml': 'rows: 5\ncols: 5\nheroes: 8\nrounds: 10\ngames: 400\n', ...files });
  const balance = (out: string, flags: string) =>
    expect(space.sim('balance', ...flags.split(' '), '--workers', '1', '--out', out).stderr).toBe('');
  for (const [out, flags] of Object.entries(runs)) balance(out, flags);
  const json = (...args: string[]) =>
    JSON.parse(space.sim('compare', ...args, '--format', 'json').stdout) as RunComparison;
  return { ...space, balance, json };
}

it('says what differs and what that changed, as one run with both variants would', () => {
  const space = withRuns({ a: 'e.yaml --sweep knight.hp=500', b: 'e.yaml --set knight.hp=500' });
  const { status, stdout } = space.sim('compare', 'a', 'b');
  expect(status).toBe(0);
  expect(stdout).toContain('Paired, since the games are the same.');
  expect(stdout).toMatch(/^knight\.hp +900 +500$/m);
  expect(stdout).toContain('The rate of knight fell by');
  expect(stdout).toContain('Variants of a with no counterpart: knight.hp=500.');

  const within = (JSON.parse(space.read('a/results.json')) as Results).variants[1]!.differences.knight!;
  const { difference } = space.json('a', 'b').variants[0]!.figures[0]!;
  expect(difference.mean).toBeCloseTo(within.mean!, 10);
  expect(difference.low).toBeCloseTo(within.low!, 2);

  const same = space.sim('compare', 'a', 'b', '--before-variant', 'knight.hp=500').stdout;
  expect(same).toContain('No rule or option differs.\n\nEvery figure is the same.');
});

it('takes exact figures as they stand', () => {
  const space = withRuns({ a: '--setup matchups', b: '--setup matchups --set wizard.hp=2000' });
  const { exact, figures } = space.json('a', 'b').variants[0]!;
  expect(exact).toBe(true);
  expect(figures.filter(({ changed }) => changed)).toEqual(
    figures.filter(({ before, after }) => before.mean !== after.mean),
  );
  expect(figures.some(({ changed }) => changed)).toBe(true);
});

it('notices a side file that has been edited', () => {
  const space = withRuns({ a: 'm.yaml' }, { 'm.yaml': 'games: 5\nplatform: map.txt', 'map.txt': 'LL\nLL\n' });
  space.write('map.txt', 'VV\nVV\n');
  space.balance('b', 'm.yaml');
  expect(space.json('a', 'b').notes).toEqual(['The content of map.txt differs.']);
});

it('is sure that code differs only if one version of sim made both digests', () => {
  const space = withRuns({ a: 'e.yaml --games 5', b: 'e.yaml --games 5' });
  const record = parseSealed(space.read('a/compare.json')).content;
  const noteWith = (change: Partial<RunRecord>) => {
    space.write('a/compare.json', formatSealed({ ...record, code: 'other', ...change }));
    return space.json('a', 'b').notes[0];
  };
  expect(noteWith({})).toBe('Your own game, its sheets or your bots differ.');
  expect(noteWith({ version: '0.2.0' })).toBe('Your own game, its sheets or your bots may differ.');
});

describe('with exit 2, it refuses', () => {
  it('what is no results folder, and runs that do not count the same', { tags: ['slow'] }, () => {
    const space = withRuns({
      a: 'e.yaml',
      duels: '--setup matchups',
      other: '--game koltsina --games 5',
      shard: 'e.yaml --shard 1/2',
    });
    const refusals = {
      nowhere: 'nowhere: cannot read: no such file or folder',
      'e.yaml': 'e.yaml: is a file',
      '.': 'holds no results.json',
      shard: 'sim merge',
      duels: 'compare runs of one setup',
      other: 'other: holds results of koltsina, and a of league',
      'a --after-variant basline': 'did you mean "baseline"?',
    };
    for (const [args, reason] of Object.entries(refusals)) {
      const { status, stdout, stderr } = space.sim('compare', 'a', ...args.split(' '));
      expect({ status, stdout }).toEqual({ status: 2, stdout: '' });
      expect(stderr).toContain(reason);
    }
  });

  it('damaged results, though it only warns of a damaged compare.json', { tags: ['slow'] }, () => {
    const space = withRuns({ a: 'e.yaml' });
    const text = space.read('a/results.json');
    cpSync(space.path('a'), space.path('b'), { recursive: true });
    for (const damaged of [
      text.slice(0, 900),
      text.replace('"rates"', '"rats"'),
      text.replace('400', '401'),
    ]) {
      space.write('b/results.json', damaged);
      const { status, stderr } = space.sim('compare', 'a', 'b');
      expect(status).toBe(2);
      expect(stderr).toMatch(/^b\/results\.json: (is damaged|has been changed).*\n$/);
    }

    space.write('b/results.json', text);
    space.write('b/compare.json', space.read('a/compare.json').replace('"amounts":[', '"amounts":[1'));
    const { stdout, stderr } = space.sim('compare', 'a', 'b');
    expect(stderr).toContain('b/compare.json: is damaged');
    expect(stdout).toContain('Not paired');
    rmSync(space.path('b/compare.json'));
    expect(space.sim('compare', 'a', 'b')).toEqual({ status: 0, stdout, stderr: '' });
  });
});
