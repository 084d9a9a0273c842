import { execFileSync } from 'node:child_process';
import { existsSync, linkSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import type { GradeResults } from '../grading/gradebook/results.ts';
import { ADDER, classroom } from '../grading/testing.ts';
import { isRunning, needs } from '../grading/programs/testing.ts';
import { openPage } from '../testing/browser.ts';
import { workspace } from '../testing/command.ts';
import { sharedCases } from '../testing/shared-cases.ts';

describe('sim grade', () => {
  it('passes only a run that exits 0 and leaves a fresh, regular, matching output', () => {
    const room = classroom(
      {
        right: ADDER,
        noisy: 'echo debug >&2; echo debug; read a b < "$1"; printf "%d\\r\\n" $((a + b)) > "$2"',
        wrong: 'echo 3 > "$2"',
        prints: 'yes',
        writes: 'yes > "$2"',
        once: '[ -e ran ] || echo 42 > "$2"; touch ran',
        stale: 'true',
        exits: `${ADDER}; exit 3`,
        links: '',
        pipe: 'mkfifo "$2"',
        locks: 'chmod 000 "$(dirname "$2")" .',
        spoils: `${ADDER}; echo 0 0 > "$1"; rm -r "$PWD"`,
      },
      { 'class/stale/output.txt': '3\n', 'class/stale/one.out': '3\n' },
    );
    room.write('class/links/main.sh', `ln -s ${room.path('res/one.out')} "$2"`);
    expect(room.grade()).toMatchObject({ status: 0, stderr: '' });
    expect(room.verdicts()).toEqual({
      right: 'passed passed',
      noisy: 'passed passed',
      wrong: 'passed wrong',
      prints: 'output-limit output-limit',
      writes: 'output-limit output-limit',
      once: 'wrong no-output',
      stale: 'no-output no-output',
      exits: 'crashed crashed',
      links: 'no-output no-output',
      pipe: 'no-output no-output',
      locks: 'no-output no-output',
      spoils: 'passed crashed',
    });
    expect(room.read('in/one.in')).toBe('1 2\n');
    expect(readdirSync(room.path('class/once'))).toEqual(['main.sh']);
  });

  it('stops a program that loops for ever', () => {
    const room = classroom({ loops: `${ADDER}; while :; do :; done` });
    room.grade('--timeout', '0.2');
    expect(room.verdicts()).toEqual({ loops: 'timeout timeout' });
  });

  it('neither waits for a child that holds stdout nor lets it live', async (test) => {
    needs(test, 'ps');
    const room = classroom({ ana: '' });
    const run = `sleep 600 & echo $! >> ${room.path('pids')}; read a b; echo $((a + b))`;
    room.sim('grade', ...room.suite, '--out', 'out', '--run', run, '--timeout', '600', '--no-sandbox');
    expect(room.verdicts()).toEqual({ ana: 'passed passed' });
    await expect.poll(() => room.read('pids').trim().split('\n').map(isRunning)).toEqual([false, false]);
  });

  it('builds each copy over the included files, and tells why a build failed', () => {
    const room = classroom(
      { good: '', broken: '' },
      { 'lib/main.sh': '. ./built.sh', 'class/good/source.sh': ADDER, 'class/broken/source.sh': 'if then' },
    );
    expect(room.grade('--include', 'lib', '--build', 'sh -n source.sh && cp source.sh built.sh').status).toBe(
      0,
    );
    expect(room.verdicts()).toEqual({ good: 'passed passed', broken: 'build-failed build-failed' });
    expect(room.read('out/feedback/broken/feedback.txt')).toMatch(/source\.sh.*syntax error/i);
    room.grade('--build', 'sleep 600', '--build-timeout', '0.1');
    expect(room.read('out/feedback/good/feedback.txt')).toContain('The build was stopped after 0.1 seconds.');
  });

  it('keeps odd names and odd bytes as text in every file', async (test) => {
    const garbage = String.raw`printf '\033[31m<b>]]>&\000\377\357\277\277\n' | tee "$2" >&2`;
    const room = classroom(
      { '=1+1': garbage, "it's fine": ADDER, ['__proto__']: ADDER },
      { "in/it's $(odd).in": '2 2\n', "res/it's $(odd).out": '4\n' },
    );
    room.grade();
    expect(room.results().map(({ name, score }) => [name, score])).toEqual([
      ['=1+1', 0],
      ['__proto__', 3],
      ["it's fine", 3],
    ]);
    expect(room.read('out/grades.csv')).toContain("\n'=1+1,0,3,");
    const shown = String.raw`<b>]]>&<U+0000>\xff`;
    expect(JSON.stringify(JSON.parse(room.read('out/feedback/=1+1/gradescope.json')))).toContain('<b>]]>&');

    const page = await openPage(test, room.path('out/report.html'));
    await page.locator('.folds summary').first().click();
    expect(await page.locator('ins').first().textContent()).toContain(shown);
    const failure = await page.evaluate((xml) => {
      const parsed = new DOMParser().parseFromString(xml, 'text/xml');
      return parsed.querySelector('parsererror') ? 'not XML' : parsed.querySelector('failure')?.textContent;
    }, room.read('out/feedback/=1+1/junit.xml'));
    expect(failure).toContain(shown);
  });

  it.each([1, 2])('doubts the command when a whole class of %i leaves nothing to judge', (size) => {
    const room = classroom(size === 1 ? { ana: ADDER } : { ana: ADDER, bo: ADDER });
    const { status, stderr } = room.sim('grade', ...room.suite, '--out', 'out', '--run', './mian.sh');
    expect(status).toBe(0);
    expect(stderr).toMatch(/are the options right\?.* For ana: .*status 127.*mian\.sh/);
  });

  it('warns of a --build-timeout where nothing is built, and grades all the same', () => {
    const { status, stderr } = classroom({ ana: ADDER }).grade('--build-timeout', '5');
    expect([status, stderr]).toEqual([0, expect.stringContaining('--build-timeout has no effect')]);
  });

  it('says that no program is run, if programs are taken for outputs already made', () => {
    const room = classroom({ ana: ADDER });
    expect(room.sim('grade', ...room.suite, '--out', 'out').stderr).toContain('Without --language or --run');
  });

  it('grades outputs already made, but no link or pipe', () => {
    const room = classroom(
      { made: '', linked: '', piped: '', twice: '' },
      {
        'class/made/one.out': '3\r\n',
        'class/made/two.in.res': '41\n',
        'class/twice/one.out': '3',
        'class/twice/one.txt': '3',
      },
    );
    symlinkSync(room.path('res/one.out'), room.path('class/linked/one.out'));
    linkSync(room.path('res/two.out'), room.path('class/linked/two.out'));
    execFileSync('mkfifo', [room.path('class/piped/one.out')]);
    expect(room.sim('grade', ...room.suite, '--out', 'out').status).toBe(0);
    const none = 'no-output no-output';
    expect(room.verdicts()).toEqual({ made: 'passed wrong', linked: none, piped: none, twice: none });
  });

  it.each([
    [{ 'in/three.in': '' }, [], 'in/three.in: has no expected file'],
    [
      { 'w.csv': 'case,points\ntwoo,2' },
      ['--weights', 'w.csv'],
      'w.csv:2:1: unknown case "twoo"; did you mean "two"?',
    ],
    [{ 'late/ana/main.sh': '' }, ['late/ana'], 'late/ana: has the same name as class/ana'],
    [{ 'bo.zip': '' }, ['bo.zip'], 'bo.zip: is not a folder'],
    [{}, ['{input}', '{output}'], 'put the whole --run command in quotes'],
    [{}, ['--set', 'knight.hpp=1'], 'did you mean "knight.hp"?'],
    [
      { 'out/feedback/bo/main.sh': '' },
      ['out/feedback/bo'],
      'the results would be written into out/feedback/bo',
    ],
    [{ 'out/grades.csv': 'one,1' }, ['--weights', 'out/grades.csv'], 'would overwrite an input'],
  ])('exits 2 before anything runs, given %j and %j', (files, args, message) => {
    const room = classroom({ ana: '' }, files);
    room.write('class/ana/main.sh', `touch ${room.path('ran')}`);
    const { status, stderr } = room.grade(...args, '--no-sandbox');
    expect(stderr).toContain(message);
    expect([status, existsSync(room.path('ran')), existsSync(room.path('out/.journal'))]).toEqual([
      2,
      false,
      false,
    ]);
  });

  it(
    "diagnoses against the course's own rules, and shows a command that gives the right line",
    { tags: ['slow'] },
    () => {
      const space = workspace({
        "in/it's.in": '1 2\nLL\n3\nK 0 0\nW 0 0\nW 0 1\n1\n___\n0\n',
        'rules.csv': 'knight.hp,2000\n',
      });
      space.sim('check', 'in', 'res', '--update', '--rules', 'rules.csv');
      space.sim('check', 'in', 'ana', '--update', '--rules', 'rules.csv', '--set', 'wizard.hp=450');
      space.sim(
        'grade',
        'ana',
        '--inputs',
        'in',
        '--expected',
        'res',
        '--out',
        'out',
        '--rules',
        'rules.csv',
      );
      const [ana] = (JSON.parse(space.read('out/results.json')) as GradeResults).submissions;
      expect(ana!.diagnosis).toMatchObject({ explained: 1, failed: 1 });
      const feedback = space.read('out/feedback/ana/feedback.txt');
      const command = /sim run .* --explain/.exec(feedback)![0];
      const words = execFileSync('/bin/sh', ['-c', `printf '%s\n' ${command}`], { encoding: 'utf8' })
        .trim()
        .split('\n');
      expect(space.sim(...words.slice(1)).stdout).toContain(/expected: (.*)/.exec(feedback)![1]);
    },
  );

  it('scores and diagnoses the five recorded students', { tags: ['slow'] }, (test) => {
    const [suite, recorded] = [join(sharedCases(test, 'league'), 'stage2'), sharedCases(test, 'submissions')];
    const space = workspace();
    const table = { a: [95, 5, 5], b: [77, 2, 3], c: [68, 1, 4], d: [58, 3, 14], e: [74, 5, 6] };
    for (const name of Object.keys(table)) {
      for (const file of readdirSync(join(suite, 'res'))) {
        const output = file.replace('.in.res', '.out');
        const own = join(recorded, name, output);
        space.write(`${name}/${output}`, readFileSync(existsSync(own) ? own : join(suite, 'res', file)));
      }
    }
    const options = [
      '--inputs',
      join(suite, 'in'),
      '--expected',
      join(suite, 'res'),
      '--weights',
      join(suite, 'weights.csv'),
    ];
    expect(space.sim('grade', ...Object.keys(table), ...options, '--out', 'out')).toMatchObject({
      status: 0,
      stderr: '',
    });

    const { submissions } = JSON.parse(space.read('out/results.json')) as GradeResults;
    for (const [at, [name, [score, explained, failed]]] of Object.entries(table).entries()) {
      expect(submissions[at]).toMatchObject({ name, score, maxScore: 100, diagnosis: { failed } });
      expect(submissions[at]!.diagnosis!.explained).toBeGreaterThanOrEqual(explained!);
    }
    expect(submissions[0]!.diagnosis!.set).toEqual({ 'reading.mutual_kill': 'no_xp' });
    expect(space.read('out/feedback/a/feedback.txt')).toContain('This explains 5 of your 5 failures.');
  });
});

describe('the rules of a suite', () => {
  const koltsina = 'game: koltsina\nseats: [{ bot: first }, { bot: first }]\n';
  const grade = (input: Record<string, string>, setting: string) =>
    workspace({ ...input, 'res/a.out': 'x', 'ana/a.out': 'x' }).sim(
      ...['grade', 'ana', '--inputs', 'in', '--expected', 'res', '--out', 'out', '--set', setting],
    );

  it('are those of the game that its scenarios name', () => {
    expect(grade({ 'in/a.yaml': koltsina }, 'must_capture=0').status).toBe(0);
    expect(grade({ 'in/a.yaml': koltsina }, 'must_captur=0').stderr).toContain(
      'did you mean "must_capture"?',
    );
  });

  it("are League's for inputs that name no game", () => {
    expect(grade({ 'in/a.json': '[1, 2' }, 'knight.hp=1').status).toBe(0);
  });
});
