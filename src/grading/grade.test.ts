import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { grade } from '../commands/grade.ts';
import { SIM } from '../testing/command.ts';
import { isRunning } from './programs/testing.ts';
import { ADDER, classroom } from './testing.ts';

/** A class whose programs note each of their runs. */
function watchedClass() {
  const room = classroom({ ana: '', bo: '' }, { 'lib/io.sh': '', 'weights.csv': 'one,0.1\ntwo,0.2' });
  const program = (name: string, code = ADDER) =>
    room.write(`class/${name}/main.sh`, `echo ${name} >> ${room.path('runs')}; ${code}`);
  program('ana');
  program('bo');
  const options = {
    submissions: [room.path('class/ana'), room.path('class/bo')],
    inputs: room.path('in'),
    expected: room.path('res'),
    include: room.path('lib'),
    out: room.path('out'),
    run: 'sh main.sh {input} {output}',
    jobs: 1,
    sandbox: false,
  };
  async function whoRuns(changes: Partial<Parameters<typeof grade>[0]> = {}) {
    room.write('runs', '');
    await grade({ ...options, ...changes });
    return [...new Set(room.read('runs').split('\n'))].join(' ').trim();
  }
  return { ...room, options, program, whoRuns };
}

describe('grade', () => {
  it('returns what results.json holds, and counts its way there', async () => {
    const room = watchedClass();
    const steps: string[] = [];
    const onProgress = (done: number, total: number) => steps.push(`${done}/${total}`);
    const { submissions } = await grade({
      ...room.options,
      weights: room.path('weights.csv'),
      onProgress,
    });
    expect(submissions).toEqual(room.results());
    expect(submissions[0]).toMatchObject({ name: 'ana', score: 0.3, maxScore: 0.3, diagnosis: null });
    expect([...new Set(steps)]).toEqual(['0/4', '1/4', '2/4', '3/4', '4/4']);
  });

  it.each([{ jobs: 0 }, { timeout: NaN }, { submissions: [] }, { shard: { index: 0, count: 2 } }])(
    'refuses %j',
    async (change) => {
      await expect(grade({ ...watchedClass().options, ...change })).rejects.toMatchObject({
        name: 'InputError',
      });
    },
  );

  it('grades again only the submission that changed, or whose entry is damaged', async () => {
    const room = watchedClass();
    expect(await room.whoRuns()).toBe('ana bo');
    expect(await room.whoRuns({ jobs: 2 })).toBe('');
    room.program('bo', 'exit 1');
    expect(await room.whoRuns()).toBe('bo');
    expect(room.verdicts()).toEqual({ ana: 'passed passed', bo: 'crashed crashed' });
    for (const entry of readdirSync(room.path('out/.journal'))) room.write(`out/.journal/${entry}`, '{"key');
    expect(await room.whoRuns()).toBe('ana bo');
  });

  it.each(['in/one.in', 'res/one.out', 'in/_side.csv', 'lib/io.sh'])(
    'grades all again once %s has changed',
    async (file) => {
      const room = watchedClass();
      room.write('in/two.in', '20 22\n_side.csv\n');
      await room.whoRuns();
      room.write(file, file.startsWith('res') ? '3 \n' : '2 1\n');
      expect(await room.whoRuns()).toBe('ana bo');
    },
  );

  it.each([
    { run: 'sh ./main.sh {input} {output}' },
    { build: 'true' },
    { timeout: 20 },
    { buildTimeout: 20 },
    { compare: 'exact' as const },
    { rules: { 'knight.hp': 1 } },
    { fresh: true },
  ])('grades all again with %j', async (change) => {
    const room = watchedClass();
    await room.whoRuns();
    expect(await room.whoRuns(change)).toBe('ana bo');
  });

  it('scores by new weights without running anything', async () => {
    const room = watchedClass();
    await room.whoRuns();
    expect(await room.whoRuns({ weights: room.path('weights.csv') })).toBe('');
    expect(room.results()[0]!.score).toBe(0.3);
  });

  it.each(['SIGINT', 'SIGTERM'] as const)(
    'leaves nothing behind after %s, and resumes',
    { tags: ['slow'] },
    async (signal) => {
      const room = watchedClass();
      const pid = room.path('pid');
      room.program('bo', `[ -e ${pid} ] || { sleep 600 & echo $! > ${pid}; wait; }; ${ADDER}`);
      mkdirSync(room.path('tmp'));
      const args = [SIM, ...room.args, '--out', 'out', '--jobs', '1', '--timeout', '100', '--no-sandbox'];
      const grader = spawn(process.execPath, args, {
        cwd: room.folder,
        env: { ...process.env, TMPDIR: room.path('tmp') },
      });
      await expect.poll(() => existsSync(pid) && isRunning(room.read('pid')), { timeout: 60_000 }).toBe(true);
      grader.kill(signal);
      expect(await once(grader, 'exit')).toEqual([null, signal]);
      await expect.poll(() => isRunning(room.read('pid'))).toBe(false);
      expect(readdirSync(room.path('tmp'))).toEqual([]);
      expect(readdirSync(room.path('out'))).toEqual(['.journal']);

      rmSync(room.path('runs'));
      room.grade('--timeout', '100', '--no-sandbox');
      expect(room.read('runs')).toBe('bo\nbo\n');
      expect(room.verdicts()).toEqual({ ana: 'passed passed', bo: 'passed passed' });
    },
  );

  it('owns up to its own fault, gives no score for it, and tries again next time', { tags: ['slow'] }, () => {
    const room = classroom({ ana: ADDER });
    const env = { ...process.env, TMPDIR: room.path('missing') };
    const run = spawnSync(process.execPath, [SIM, ...room.args, '--out', 'out'], {
      cwd: room.folder,
      env,
      encoding: 'utf8',
    });
    expect(run.status).toBe(3);
    expect(run.stderr).toContain('ana: The grader failed');
    expect(room.verdicts()).toEqual({ ana: 'grader-error grader-error' });
    expect(room.read('out/grades.csv')).toContain('ana,,2,0,grader-error');
    expect(room.grade().status).toBe(0);
    expect(room.verdicts()).toEqual({ ana: 'passed passed' });
  });
});
