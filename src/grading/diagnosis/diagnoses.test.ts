import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { SIM, workspace } from '../../testing/command.ts';

describe('grading', { timeout: 60_000 }, () => {
  it("says so if the probes' worker cannot be loaded", () => {
    const space = workspace({ 'in/a.in': '1 1\nL\n1\nW 0 0\n1\n_\n0\n', 'ana/main.sh': 'echo W dead' });
    space.sim('check', 'in', 'res', '--update');
    const dist = dirname(SIM);
    cpSync(join(dist, '../package.json'), space.path('sim/package.json'));
    cpSync(dist, space.path('sim/dist'), {
      recursive: true,
      filter: (path) => !path.endsWith('probes-worker.js'),
    });
    const args = [
      'grade',
      'ana',
      '--run',
      'sh main.sh',
      '--inputs',
      'in',
      '--expected',
      'res',
      '--out',
      'out',
    ];
    const { stderr } = spawnSync(process.execPath, ['sim/dist/sim.cjs', ...args], {
      cwd: space.folder,
      encoding: 'utf8',
    });
    expect(stderr).toMatch(/probing a program failed.*probes-worker/);
    expect(space.read('out/feedback/ana/feedback.txt')).toContain('0 of 1 case passed');
  });
});
