import { describe, expect, it } from 'vitest';
import { needs } from '../programs/testing.ts';
import { classOf, javaMain } from './testing.ts';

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
    [['--language', 'java'], ['javac', 'bwrap'], inJava, 100],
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
