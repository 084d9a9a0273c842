import { spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, cpSync, existsSync, mkdirSync, symlinkSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { join } from 'node:path';
import { describe, expect, it, onTestFinished } from 'vitest';
import { ROOT, workspace } from '../../testing/command.ts';
import { classOf } from '../marking/testing.ts';
import { ADDER } from '../testing.ts';
import { findSandboxFault } from './sandbox.ts';
import { needs } from './testing.ts';

const RUN = ['--run', 'sh main.sh {input} {output}'];

function addTool(room: ReturnType<typeof workspace>, path: string, script: string) {
  room.write(path, `#!/bin/sh\n${script}`);
  chmodSync(room.path(path), 0o755);
}

describe('the sandbox', () => {
  it("hides the teacher's files and the network from builds, runs and checks", async (test) => {
    needs(test, 'bwrap', 'bash');
    const server = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const room = classOf({ ana: { 'main.sh': ADDER } }, { 'lib/adder.sh': ADDER, 'solution.sh': ADDER });
    const looks = {
      class: `cat ${room.path('class/ana/main.sh')}`,
      expected: `cat ${room.path('res/one.out')}`,
      network: `: < /dev/tcp/127.0.0.1/${(server.address() as AddressInfo).port}`,
      solution: `cat ${room.path('solution.sh')}`,
      variable: '[ -n "$TOKEN" ]',
    };
    const look = Object.entries(looks).map(([name, command]) => `(${command}) &>/dev/null && echo ${name}`);
    room.write('class/ana/look.sh', `${look.join('\n')}; touch ${room.path('left')} 2>&-; echo end`);
    const checks = [{ name: 'Look', command: 'cat seen; bash look.sh', points: 1 }];
    room.write('course.yaml', JSON.stringify({ checks }));
    // The tool's folder holds the suite and the class too, as /usr or /opt might.
    addTool(room, 'bin/adder', `. ${room.path('lib/adder.sh')}`);
    const env = { PATH: `${room.path('bin')}:${process.env.PATH!}`, TOKEN: 'x' };
    const run = '[ "$(bash look.sh)" = end ] && adder {input} {output}';
    const options = ['--build', 'bash look.sh > seen', '--run', run, '--course', 'course.yaml'];

    room.gradeWith(env, ...options);
    expect(room.failing()).toEqual([]);
    expect(room.feedback('ana')).toContain('Look end end ==');
    expect(existsSync(room.path('left'))).toBe(false);
    room.gradeWith(env, ...options, '--no-sandbox');
    expect(room.failing()).toHaveLength(1);
    expect(room.feedback('ana')).toMatch(/Look (class expected network solution variable end ){2}/);
  });

  it("shows a command the paths and variables that it names, and a program none of a check's", (test) => {
    needs(test, 'bwrap');
    const tools = workspace({ 'home/add.sh': ADDER, 'v1/a.sh': '', 'lib/style.sh': 'true' });
    symlinkSync('v1', tools.path('current'));
    const style = tools.path('lib/style.sh');
    const room = classOf(
      { ana: { 'main.sh': `! grep -qs true ${style}` } },
      { 'course.yaml': JSON.stringify({ checks: [{ name: 'Style', command: `sh ${style}`, points: 1 }] }) },
    );
    const run = 'ls $TOOLS/lib && sh $TOOLS/current/a.sh && sh main.sh && sh ~/add.sh {input} {output}';
    room.gradeWith(
      { HOME: tools.path('home'), TOOLS: tools.folder },
      '--run',
      run,
      '--course',
      'course.yaml',
    );
    expect(room.results()[0]!.score).toBe(3);
  });

  it("hides sim, even beside a tool, unless the teacher's command names it", { tags: ['slow'] }, (test) => {
    needs(test, 'bwrap');
    const prefix = workspace();
    const installed = prefix.path('lib/node_modules/league-sim');
    for (const part of ['dist', 'package.json'])
      cpSync(join(ROOT, part), join(installed, part), { recursive: true });
    addTool(prefix, 'bin/make', '');
    symlinkSync('../lib/node_modules/league-sim/dist/sim.cjs', prefix.path('bin/sim'));
    const room = classOf({
      byName: { 'main.sh': `sim --version && ${ADDER}` },
      byPath: { 'main.sh': `node ${installed}/dist/sim.cjs --version && ${ADDER}` },
    });
    const passing = (...options: string[]) => {
      room.gradeWith({ PATH: `${prefix.path('bin')}:${process.env.PATH!}` }, ...options);
      return room.results().map(({ score, isFinal }) => isFinal && score);
    };
    const run = RUN[1]!;
    expect(passing('--build', 'sim --version', '--run', `set -e; ${run.replace('sh', 'sh -e')}`)).toEqual([
      0, 0,
    ]);
    expect(passing('--run', `sim --version && ${run}`)).toEqual([2, 2]);
  });

  it('gives no score where a script needs a tool that it hides, and shows the tool when told to', (test) => {
    needs(test, 'bwrap');
    const room = classOf({ ana: { 'main.sh': 'adder "$@"' } });
    addTool(room, 'tools/adder', ADDER);
    const env = { PATH: `${room.path('tools')}:${process.env.PATH!}` };
    expect(room.gradeWith(env, ...RUN).stderr).toContain(
      'the sandbox hides adder; to show it, start your command with "hash adder;"',
    );
    room.gradeWith(env, '--run', `hash adder; ${RUN[1]!}`);
    expect(room.verdicts()).toEqual({ ana: 'passed passed' });
  });

  it("gives no score where the teacher's script needs a file beside it, and keeps the course's folder hidden", (test) => {
    needs(test, 'bwrap');
    const room = classOf({ ana: { 'main.sh': ADDER } }, { 'tools/add.sh': ADDER, 'solution.sh': ADDER });
    addTool(room, 'tools/run', 'sh "$(dirname "$0")/add.sh" "$@"');
    const [run, add] = [`${room.path('tools/run')} {input} {output}`, room.path('tools/add.sh')];
    expect(room.grade('--run', run).stderr).toContain(`the sandbox hides ${add}`);
    room.grade('--run', `: ${add}; ${run}`);
    expect(room.verdicts()).toEqual({ ana: 'passed passed' });

    addTool(room, 'bin/run', `sh ${room.path('solution.sh')} "$@"`);
    const paths = ['--inputs', room.path('in'), '--expected', room.path('res'), '--out', room.path('out')];
    workspace().sim(
      'grade',
      room.path('class/ana'),
      ...paths,
      '--run',
      `${room.path('bin/run')} {input} {output}`,
    );
    expect(room.verdicts()).toEqual({ ana: 'crashed crashed' });
  });

  it("keeps a program's signals and messages as they are, and its memory-backed folders small", (test) => {
    needs(test, 'bwrap');
    const room = classOf({
      killed: { 'main.sh': 'kill -TERM $$' },
      writes: {
        'main.sh': `! touch /a 2>&- && ! touch /dev/a 2>&- && touch /tmp/a ~/a /dev/shm/a && { ${ADDER}; }`,
      },
    });
    room.grade('--run', `exec ${RUN[1]!}`);
    expect(room.failing()).toEqual([['killed', 'crashed crashed']]);
    expect(room.feedback('killed')).toContain('status 143 (SIGTERM). Similar failures: two');
  });
});

describe('where the sandbox cannot start', () => {
  it.each([
    [undefined, /bubblewrap \(bwrap\) is not installed.*\n.*apt install bubblewrap/],
    ['setting up uid map: Permission denied', /AppArmor.*\n.*sysctl/],
    ['No permissions to create a new namespace', /container.*Gradescope.*\n.*outside the container/],
    ['Something else', /bubblewrap failed \(bwrap: Something else\)/],
  ])('sim grade refuses before any work, given %j', (complaint, cause) => {
    const room = classOf({ ana: { game: '' } });
    mkdirSync(room.path('bin'));
    if (complaint !== undefined) addTool(room, 'bin/bwrap', `echo "bwrap: ${complaint}" >&2; exit 1`);
    const args = ['grade', 'class/ana', '--inputs', 'in', '--expected', 'res', '--out', 'out'];
    const grade = (...more: string[]) =>
      spawnSync(process.execPath, [join(ROOT, 'dist/sim.cjs'), ...args, ...more], {
        cwd: room.folder,
        env: { PATH: room.path('bin') },
        encoding: 'utf8',
      });
    const { status, stderr } = grade('--run', './game');
    expect(stderr).toMatch(cause);
    expect(stderr).toContain('--no-sandbox');
    expect([status, existsSync(room.path('out'))]).toEqual([2, false]);
    if (complaint !== undefined) return;
    const others = [[], ['--run', './game', '--no-sandbox'], ['--run', './game', '--dry-run']];
    expect(others.map((more) => grade(...more).status)).toEqual([0, 0, 0]);
  });

  it('macOS is named', () => {
    expect(findSandboxFault('darwin')).toMatch(/needs Linux, and this is macOS[^]*--no-sandbox/);
  });
});
