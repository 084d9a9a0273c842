import { spawnSync } from 'node:child_process';
import { cpSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { toSettings, type RuleValues } from '../../core/rule-table.ts';
import { league } from '../../games/league/game.ts';
import { SIM, workspace } from '../../testing/command.ts';
import { Problem } from '../cases/problem.ts';
import type { GradeResults } from '../gradebook/results.ts';

const GIFT = { 'in/gift.in': '1 1\nL\n1\nW 0 0\n1\n_\n1 XPAngel,0,0\n' };
const MISTAKE = { 'angel.xp_angel.wizard.xp': 50 };
const GRADE = 'grade ana --inputs in --expected res --out out'.split(' ');

const outputUnder = (rules: RuleValues) => {
  const problem = new Problem(league, toSettings(rules));
  return problem.right.play(problem.read({ name: 'gift.in', text: GIFT['in/gift.in'] }));
};

/** Grades a student who has `MISTAKE`, against an expected file that was made with these rules. */
function graded(files: Record<string, string>, flags: string[] = [], madeWith: RuleValues = {}) {
  const space = workspace({
    ...files,
    'res/gift.out': outputUnder(madeWith),
    'ana/gift.out': outputUnder(MISTAKE),
  });
  const { stderr } = space.sim(...GRADE, ...flags);
  const [ana] = (JSON.parse(space.read('out/results.json')) as GradeResults).submissions;
  return { diagnosis: ana!.diagnosis, stderr, feedback: space.read('out/feedback/ana/feedback.txt') };
}

describe('the diagnosis of sim grade', () => {
  it('covers a case that is given as separate files', () => {
    const { diagnosis, stderr } = graded({
      'in/gift/platform.txt': 'L\n',
      'in/gift/players.csv': 'class,row,col\nW,0,0\n',
      'in/gift/moves.txt': '_\n',
      'in/gift/angels.csv': 'round,angel,row,col\n1,XPAngel,0,0\n',
    });
    expect([diagnosis?.set, stderr]).toEqual([MISTAKE, '']);
  });

  it('draws no finding from a hidden case', () => {
    expect(graded(GIFT).diagnosis).not.toBeNull();
    expect(graded(GIFT, ['--hidden', 'gift']).diagnosis).toBeNull();
  });

  it('warns when no expected file matches the rules', () => {
    const { diagnosis, stderr } = graded(GIFT, [], { 'wizard.hp': 500 });
    expect(diagnosis).toBeNull();
    expect(stderr).toContain('no diagnosis covers 1 case, such as "gift"');
  });

  it.each([
    ['--tolerance', '0'],
    ['--checker', 'cmp {expected} {output} || exit 1'],
  ])('claims nothing under %s, where a passed output is unknown', (...flags) => {
    expect(graded(GIFT, flags)).toMatchObject({ diagnosis: null, stderr: '' });
  });

  it('is left out under --no-diagnose, while the feedback still places the difference', () => {
    const { diagnosis, feedback } = graded(GIFT, ['--no-diagnose']);
    expect(diagnosis).toBeNull();
    expect(feedback).toContain(', in the results.');
  });

  it('says so if its worker cannot be loaded', () => {
    const space = workspace({ ...GIFT, 'ana/main.sh': 'echo W dead', 'res/gift.out': outputUnder({}) });
    const dist = dirname(SIM);
    cpSync(join(dist, '../package.json'), space.path('sim/package.json'));
    cpSync(dist, space.path('sim/dist'), {
      recursive: true,
      filter: (path) => !path.endsWith('diagnosis-worker.js'),
    });
    const { stderr } = spawnSync(
      process.execPath,
      ['sim/dist/sim.cjs', ...GRADE, '--run', 'sh main.sh', '--no-sandbox'],
      {
        cwd: space.folder,
        encoding: 'utf8',
      },
    );
    expect(stderr).toMatch(/probing a program failed.*diagnosis-worker/);
    expect(space.read('out/feedback/ana/feedback.txt')).toContain('0 of 1 case passed');
  });
});
