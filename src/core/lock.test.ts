import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, statSync, symlinkSync, utimesSync } from 'node:fs';
import { hostname } from 'node:os';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { readTree, SIM, workspace } from '../testing/command.ts';
import { OutFolder } from './out-folder.ts';

const open = <Result>(folder: string, use: (out: OutFolder) => Promise<Result> | Result) =>
  OutFolder.open({ folder, inputs: [] }, { manifest: '.list' }, use);
const enter = (folder: string) => open(folder, () => 'entered');

const onLinux = it.runIf(process.platform === 'linux');
const ELSEWHERE = 'process 7 on container\nanother-boot 123\n';

/** A run that goes on until it is killed. */
async function startRun() {
  const space = workspace();
  const args = [SIM, ...'balance --games 1000000000 --workers 1 --out r'.split(' ')];
  const child = spawn(process.execPath, args, { cwd: space.folder });
  onTestFinished(() => void child.kill('SIGKILL'));
  await vi.waitUntil(() => existsSync(space.path('r/.unfinished')), { timeout: 30_000 });
  return { ...space, child };
}

describe('a living run', () => {
  it('keeps out a second one, of this process or another, until it has ended', async () => {
    const { folder, sim } = workspace();
    await open(folder, async () => {
      await expect(enter(folder)).rejects.toThrow('another run');
      expect(sim('files', 'duel', '--out', '.')).toMatchObject({
        status: 2,
        stderr: expect.stringContaining(`another run (process ${process.pid} on`) as string,
      });
    });
    expect(readdirSync(folder)).toEqual([]);
    expect(await enter(folder)).toBe('entered');
  });

  it('keeps out a run of another machine, though its own main thread is blocked', async () => {
    const { folder, path, sim, write } = workspace();
    await open(folder, async () => {
      write('.lock', ELSEWHERE);
      const written = statSync(path('.lock')).mtimeMs;
      await vi.waitUntil(() => statSync(path('.lock')).mtimeMs !== written, { timeout: 30_000 });
      expect(sim('files', 'duel', '--out', '.').stderr).toContain('another run (process 7 on container)');
    });
  });

  onLinux('keeps its lock while it is suspended', async () => {
    const { child, path } = await startRun();
    child.kill('SIGSTOP');
    utimesSync(path('r/.lock'), 0, 0);
    await expect(enter(path('r'))).rejects.toThrow(`process ${child.pid!}`);
  });

  it('writes nothing once its lock has been taken over, and leaves the new lock', async () => {
    const { folder, write } = workspace();
    const run = open(folder, (out) => {
      out.write('a', 'late');
      write('.lock', ELSEWHERE);
      out.commit();
    });
    await expect(run).rejects.toThrow('taken over by another run');
    expect(readTree(folder)).toEqual({ '.lock': ELSEWHERE });
  });
});

describe('a lock that no living run holds', () => {
  it('stops nobody after a kill, and the drafts of that run go too', async () => {
    const { child, path } = await startRun();
    child.kill('SIGKILL');
    await once(child, 'exit');
    await enter(path('r'));
    expect(readdirSync(path('r'))).toEqual(['.unfinished']);
  });

  onLinux('stops nobody when another process has its id', async () => {
    const { folder, read, write } = workspace();
    const lock = await open(folder, () => read('.lock'));
    write('.lock', lock.replace(/\d+/, String(process.ppid)));
    expect(await enter(folder)).toBe('entered');
  });

  it.each([
    ['empty', ''],
    ['of a process that has ended', `process ${spawnSync('true').pid} on ${hostname()}`],
    ['of an unrelated process', `process ${process.ppid} on ${hostname()}`],
    ['of another machine', ELSEWHERE],
  ])('is removed if it is old and %s', async (_, text) => {
    const { folder, path } = workspace({ '.lock': text });
    utimesSync(path('.lock'), 0, 0);
    await enter(folder);
    expect(readdirSync(folder)).toEqual([]);
  });

  it("is removed if it stays untouched, whatever its machine's clock said", { tags: ['slow'] }, async () => {
    const { folder, path } = workspace({ '.lock': ELSEWHERE });
    utimesSync(path('.lock'), new Date('2100-01-01'), new Date('2100-01-01'));
    await enter(folder);
    expect(readdirSync(folder)).toEqual([]);
  });

  it("is moved aside if it may be the user's file, folder or link", async () => {
    const { folder, path, write } = workspace();
    write('.lock', 'my notes');
    await enter(folder);
    mkdirSync(path('.lock'));
    await enter(folder);
    symlinkSync('nowhere', path('.lock'));
    await enter(folder);
    expect(readTree(folder)).toEqual({
      '_moved-aside-1/.lock': 'my notes',
      '_moved-aside-2/.lock': 'empty folder',
      '_moved-aside-3/.lock': '-> nowhere',
    });
  });
});
