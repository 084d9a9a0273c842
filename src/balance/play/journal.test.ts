import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { balance, type BalanceOptions } from '../../commands/balance.ts';
import { SIM } from '../../testing/command.ts';
import { smallArena } from '../testing.ts';
import { FIRST_BATCH } from './run.ts';

const sim = vi.hoisted(() => ({ VERSION: '1.0.0', FORMAT_VERSION: 1 }));
vi.mock('../../core/version.ts', () => sim);

type Space = ReturnType<typeof smallArena>;

const listEntries = (space: Space) =>
  existsSync(space.path('r/.unfinished'))
    ? space
        .listFolder('r/.unfinished')
        .flatMap((name) => (name.endsWith('.json') ? `r/.unfinished/${name}` : []))
    : [];

it('resumes a run that was killed, on other workers, to the same bytes', { tags: ['slow'] }, async () => {
  const space = smallArena('games: 100000');
  const line = 'balance e.yaml --per-game --workers 1 --out r';
  const child = spawn(process.execPath, [SIM, ...line.split(' ')], { cwd: space.folder });
  onTestFinished(() => void child.kill('SIGKILL'));
  await vi.waitUntil(() => listEntries(space).length > 0, { timeout: 30_000, interval: 10 });
  child.kill('SIGKILL');
  await once(child, 'exit');

  expect(space.run('balance e.yaml --per-game --workers 2 --out r')).toContain(
    'resuming the interrupted run',
  );
  space.run('balance e.yaml --per-game --out whole');
  expect(space.listFolder('r')).toEqual(space.listFolder('whole'));
  // It has a digest of each other file.
  expect(space.read('r/.written.json')).toBe(space.read('whole/.written.json'));
});

describe('a run that stopped after its first batch', () => {
  /** Tells of its warnings, and of how many games it had at its first step. */
  async function play(space: Space, out: string, options: BalanceOptions = {}) {
    const warnings: string[] = [];
    const steps: number[] = [];
    await balance({
      ...{ file: space.path('e.yaml'), out: space.path(out), perGame: true, workers: 1 },
      onWarning: (message) => warnings.push(message),
      onProgress: (played) => steps.push(played),
      ...options,
    });
    return { warning: warnings.join(), firstStep: steps.find((played) => played > 0) };
  }

  async function stopped() {
    const space = smallArena('precision: 0.03');
    const onProgress = (played: number) => {
      if (played > FIRST_BATCH) throw new Error('stopped');
    };
    await expect(play(space, 'r', { onProgress })).rejects.toThrow('stopped');
    return space;
  }

  async function finish(space: Space, options?: BalanceOptions) {
    const outcome = await play(space, 'r', options);
    await play(space, 'whole', options);
    expect(space.readFolder('r')).toEqual(space.readFolder('whole'));
    return outcome;
  }

  it('does not play that batch again', async () => {
    expect((await finish(await stopped())).firstStep).toBe(FIRST_BATCH);
  });

  it('plays it again when asked to', { tags: ['slow'] }, async () => {
    expect(await finish(await stopped(), { fresh: true })).toEqual({ warning: '', firstStep: 1 });
  });

  it('starts afresh under another version', async () => {
    const space = await stopped();
    sim.VERSION = '1.0.1';
    expect((await finish(space)).warning).toContain('starting afresh');
  });

  it.each<BalanceOptions>([{ seed: 2 }, { rules: { 'knight.hp': 800 } }, { perGame: false }])(
    'starts afresh, and says so, with %j',
    { tags: ['slow'] },
    async (options) => {
      expect((await finish(await stopped(), options)).warning).toContain('starting afresh');
    },
  );

  it.each([
    ['sums', (space: Space) => listEntries(space)[0]!, '"totals":["', '"totals":["1'],
    ['rows', () => 'r/.unfinished/per-game.csv', 'baseline,7,', 'baseline,8,'],
  ])('starts afresh when its %s are damaged', { tags: ['slow'] }, async (_, findFile, intact, damaged) => {
    const space = await stopped();
    space.write(findFile(space), space.read(findFile(space)).replace(intact, damaged));
    expect((await finish(space)).warning).toContain('starting afresh');
  });
});
