import { spawnSync } from 'node:child_process';
import { readdirSync } from 'node:fs';
import { hostname } from 'node:os';
import { describe, expect, it } from 'vitest';
import { withLock } from '../core/lock.ts';
import { workspace } from '../testing/command.ts';
import { ADDER, classroom } from './testing.ts';

const done = () => Promise.resolve('done');

describe('the folder of the results', () => {
  it('is refused to a second run, of this process or another, until the first has ended', async () => {
    const room = classroom({ ana: ADDER });
    await withLock(room.path('out'), async () => {
      await expect(withLock(room.path('out'), done)).rejects.toThrow('another run');
      expect(room.grade()).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(`process ${process.pid}`) as string,
      });
      expect(readdirSync(room.path('out'))).toEqual(['.lock']);
    });
    expect(room.grade().status).toBe(0);
  });

  it('is free at once after a run that was killed', async () => {
    const { folder } = workspace({ '.lock': `process ${spawnSync('true').pid} on ${hostname()}` });
    expect(await withLock(folder, done)).toBe('done');
    expect(readdirSync(folder)).toEqual([]);
  });

  it('stays with a run of another machine, which may still be going', async () => {
    const { folder } = workspace({ '.lock': `process ${spawnSync('true').pid} on other-${hostname()}` });
    await expect(withLock(folder, done)).rejects.toThrow('if it has ended, delete this file');
  });
});
