import { once } from 'node:events';
import { chmodSync, existsSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { describe, expect, it, onTestFinished } from 'vitest';
import { needs } from '../programs/testing.ts';
import { ADDER } from '../testing.ts';
import { classOf, javaMain } from './testing.ts';

describe('--sandbox', () => {
  it('hides the suite, the class and the network from builds, runs and checks', async (test) => {
    needs(test, 'bwrap', 'bash');
    const server = createServer().listen(0, '127.0.0.1');
    onTestFinished(() => void server.close());
    await once(server, 'listening');
    const room = classOf({ ana: { 'main.sh': ADDER } }, { 'lib/adder.sh': ADDER });
    const looks = {
      expected: `cat ${room.path('res/one.out')}`,
      class: `cat ${room.path('class/ana/main.sh')}`,
      network: `: < /dev/tcp/127.0.0.1/${(server.address() as AddressInfo).port}`,
      variable: '[ -n "$TOKEN" ]',
    };
    const look = Object.entries(looks).map(([name, command]) => `(${command}) &>/dev/null && echo ${name}`);
    room.write('class/ana/look.sh', `${look.join('\n')}; touch ${room.path('left')} 2>&-; true`);
    const checks = [
      { name: 'Look', command: 'bash look.sh >> seen; echo seen: $(sort seen); false', points: 1 },
    ];
    room.write('course.yaml', JSON.stringify({ checks }));
    // The tool's folder holds the suite and the class too, as /usr or /opt might.
    room.write('bin/adder', `#!/bin/sh\n. ${room.path('lib/adder.sh')}`);
    chmodSync(room.path('bin/adder'), 0o755);
    const env = { PATH: `${room.path('bin')}:${process.env.PATH!}`, TOKEN: 'x' };
    const commands = [
      '--build',
      'bash look.sh > seen',
      '--run',
      'bash look.sh >> seen; adder {input} {output}',
    ];

    room.gradeWith(env, ...commands, '--course', 'course.yaml', '--sandbox');
    expect(room.failing()).toEqual([]);
    expect(room.feedback('ana')).toMatch(/seen:(?! (class|expected|network|variable))/);
    expect(existsSync(room.path('left'))).toBe(false);
    room.gradeWith(env, ...commands, '--course', 'course.yaml');
    expect(room.feedback('ana')).toMatch(/seen: (class ){4}(expected ){4}(network ){4}variable/);
  });

  it('refuses to start where bubblewrap cannot', () => {
    const room = classOf(
      { ana: { 'main.sh': ADDER } },
      { 'bin/bwrap': '#!/bin/sh\necho "bwrap: No permissions" >&2; exit 1' },
    );
    chmodSync(room.path('bin/bwrap'), 0o755);
    const { status, stderr } = room.gradeWith({ PATH: room.path('bin') }, '--run', './game', '--sandbox');
    expect(stderr).toContain('--sandbox does not work on this machine: bwrap: No permissions');
    expect(status).toBe(2);
  });
});

describe('--memory', () => {
  const inJava = (size: number) => ({
    'Main.java': javaMain('Main', `a + b + (new byte[${size} << 20])[0]`),
  });
  const inNode = (size: number) => ({
    'main.js': `const fs = require('fs'), [a, b] = fs.readFileSync(process.argv[2], 'utf8').split(' ');
      fs.writeFileSync(process.argv[3], String(+a + +b + Buffer.alloc(${size} << 20)[0]));`,
  });
  const inPython = (size: number) => ({
    'main.py': `import sys\nheld = bytearray(${size} << 20)
open(sys.argv[2], 'w').write(str(sum(map(int, open(sys.argv[1]).read().split()))))`,
  });

  function stopsOnlyTheGreedy(
    options: readonly string[],
    taking: (size: number) => Record<string, string>,
    size: number,
  ) {
    const room = classOf({ modest: taking(16), greedy: taking(size) });
    room.grade(...options, '--memory', '64');
    expect(room.failing()).toEqual([['greedy', 'crashed crashed']]);
    expect(room.feedback('greedy')).toContain('It had 64 MiB of memory.');
    expect(room.feedback('greedy')).not.toContain('Picked up');
  }

  it('stops only the program that takes more', (test) => {
    needs(test, 'python3');
    stopsOnlyTheGreedy(['--run', 'python3 main.py {input} {output}'], inPython, 100);
  });

  it.for([
    [['--language', 'java', '--sandbox'], ['javac', 'bwrap'], inJava, 100],
    [['--build', 'javac Main.java', '--run', 'java Main {input} {output}'], ['javac'], inJava, 100],
    [['--language', 'node'], ['node'], inNode, 400],
  ] as const)(
    'leaves room for the runtime, given %j',
    { tags: ['slow'] },
    ([options, tools, taking, size], test) => {
      needs(test, ...tools);
      stopsOnlyTheGreedy(options, taking, size);
    },
  );
});
