import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { GradeResults } from '../grading/gradebook/results.ts';
import { ROOT, workspace } from '../testing/command.ts';
import { play } from '../testing/student.mjs';

const STUDENT = `"${process.execPath}" "${join(ROOT, 'src/testing/student.mjs')}"`;

describe('sim diagnose', { timeout: 120_000 }, () => {
  it(
    'shows a mistake with its fields and arithmetic, and leaves no example once it is mended',
    { tags: ['slow'] },
    () => {
      const place = workspace();
      const wrong = place.sim('diagnose', '--stage', '1', '--run', `${STUDENT} --slam-0.79 {input} {output}`);
      expect(wrong.status).toBe(1);
      expect(wrong.stdout).toContain(
        "== 1. Slam's modifier against a Rogue should be 0.8, but acts as 0.79.",
      );
      expect(wrong.stdout).toMatch(/Rogue \d: HP \d+, yours \d+/);
      expect(wrong.stdout).toContain('Slam: base = 100 + 40 x level 0 = 100');
      expect(place.sim('run', 'findings/finding-1.in').status).toBe(0);

      const mended = place.sim('diagnose', '--stage', '1', '--run', STUDENT);
      expect(mended.status).toBe(0);
      expect(mended.stdout).toMatch(/^The program played all [\d,]+ tiny games right\./);
      expect(existsSync(place.path('findings/finding-1.in'))).toBe(false);
    },
  );

  it(
    "finds the program of the working folder, and takes the course's rules and stage",
    { tags: ['slow'] },
    () => {
      const place = workspace({
        'main.mjs': `import { readFileSync } from 'node:fs'; import { play } from './league.mjs';
        process.stdout.write(play(readFileSync(0, 'utf8')));`,
        'league.mjs': readFileSync(join(ROOT, 'src/testing/student.mjs')),
        'in/duel.in': '1 1\nD\n2\nK 0 0\nR 0 0\n1\n__\n',
        'course.yaml':
          "{ class: gone.zip, inputs: in, language: node, args: '', set: { knight.slam.vs.rogue: 0.7, angel.life_giver.rogue.hp: 1 } }",
      });
      const { status, stdout } = place.sim('diagnose', '--course', 'course.yaml');
      expect(stdout.match(/^== .*/gm)).toEqual([expect.stringMatching(/(Slam|Knight).* a Rogue/)]);
      expect(status).toBe(1);
    },
  );

  it.each(['no-such-program', 'echo hello'])('refuses %s, which cannot play', (command) => {
    const { status, stderr } = workspace().sim('diagnose', '--stage', '1', '--run', command);
    expect(status).toBe(2);
    expect(stderr).toContain('the program cannot play.');
  });
});

describe('the findings of sim grade', { timeout: 120_000 }, () => {
  const DUEL = '1 1\nD\n2\nK 0 0\nR 0 0\n1\n__\n';

  function grade(expected: string, ...more: string[]) {
    const place = workspace({
      'in/duel.in': DUEL,
      'res/duel.out': expected,
      'class/ana/main.sh': `${STUDENT} --slam-0.79 "$@"`,
    });
    place.sim(
      'grade',
      'class/ana',
      '--inputs',
      'in',
      '--expected',
      'res',
      '--out',
      'out',
      '--run',
      'sh main.sh {input} {output}',
      '--no-sandbox',
      ...more,
    );
    return (JSON.parse(place.read('out/results.json')) as GradeResults).submissions[0]!;
  }

  it('name the mistake and its case, and the diagnosis agrees with them', { tags: ['slow'] }, () => {
    const set = { 'knight.slam.vs.rogue': 0.79 };
    expect(grade(play(DUEL))).toMatchObject({
      findings: [{ kind: 'rule', set, cases: ['duel'] }],
      diagnosis: { set, cases: ['duel'] },
    });
  });

  it('are none where probing is turned off, or the expected files follow other rules', () => {
    expect(grade(play(DUEL), '--no-diagnose').findings).toEqual([]);
    expect(grade('K dead\nR dead\n').findings).toEqual([]);
  });
});
