import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { workspace } from '../../testing/command.ts';
import { MEBIBYTE } from '../../core/files.ts';
import { shellWord } from '../../core/shell-word.ts';
import { ProgramRunner, runProgram } from './program.ts';
import { isRunning, needs } from './testing.ts';

const input = { path: "it's.in", files: new Map([["it's.in", '1 2\n']]), outputLimit: MEBIBYTE };

async function run(command: string, { timeout = 60, space = workspace({ answer: '3\n' }) } = {}) {
  const { folder } = space;
  const result = await runProgram({ command, folder, timeout }, input);
  return 'output' in result ? { ...result, output: result.output.toString() } : result;
}

describe('runProgram', () => {
  it.each(['cat', 'cat {input}', 'cat > {output}', 'cp {input} {output}', 'cat /dev/stdin > /dev/stdout'])(
    'takes the output of `%s`',
    async (command) => {
      expect(await run(command)).toEqual({ output: '1 2\n', log: '' });
    },
  );

  it('logs stdout where a file is judged, without the names of scratch folders', async () => {
    const result = await run('echo {input}; echo "$PWD/main.py" >&2; cp answer {output}');
    expect(result).toEqual({ output: '3\n', log: "in/it's.in\nmain.py\n" });
  });

  it('keeps the start and the end of a long log', async () => {
    const { log } = await run('seq 100000 >&2');
    expect(log).toMatch(/^1\n2\n[^]{1900,2100}\n100000\n$/);
  });

  it('names the signal that ended a program', async () => {
    const reason = 'The program ended with status 139 (SIGSEGV).';
    expect(await run('kill -SEGV $$')).toMatchObject({ fault: 'crashed', reason });
  });

  it('stops a program that ignores SIGTERM, and its children', async (test) => {
    needs(test, 'ps');
    const result = await run("trap '' TERM; sleep 600 & echo $! >&2; wait", { timeout: 0.5 });
    expect(result).toMatchObject({ fault: 'timeout' });
    await expect.poll(() => isRunning(result.log)).toBe(false);
  });

  // Each run takes 0.3 s of one shared core and sleeps for 1.5 s, so it uses 1.8 s of its 3, in more than 3.
  it.for([
    ['before', 8],
    ['after', 14],
  ] as const)(
    'does not blame a program for the waiting of a child that ends %s the timeout',
    { tags: ['slow'] },
    async ([, count], test) => {
      needs(test, 'taskset');
      const onOneCore = `taskset -c ${/Cpus_allowed_list:\s*(\d+)/.exec(readFileSync('/proc/self/status', 'utf8'))![1]!}`;
      const spin = 'for (let used; (used = process.cpuUsage()).user + used.system < 300_000; );';
      const work = `${onOneCore} ${shellWord(process.execPath)} -e '${spin}'`;
      const runs = await Promise.all(
        Array.from({ length: count }, () => run(`${work}; sleep 1.5`, { timeout: 3 })),
      );
      expect(runs.filter((one) => 'fault' in one)).toEqual([]);
    },
  );

  it('does not blame a program for the time that this process was busy', async () => {
    const space = workspace();
    const running = run('echo done; touch ended', { timeout: 0.01, space });
    const pause = (ms: number) => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, ms);
    while (!existsSync(space.path('ended'))) pause(10);
    pause(300);
    expect(await running).toMatchObject({ output: 'done\n' });
  });

  it.each([
    ['stdout', 'yes'],
    ['stderr', 'yes >&2'],
    ['its output file', 'yes > {output}'],
    ['its output file, deaf to errors', "trap '' XFSZ; while :; do yes >> {output}; done"],
    ['a file beside its output', 'yes > {output}.log'],
  ])('stops a program that writes to %s without end', async (_, command) => {
    expect(await run(command)).toMatchObject({ fault: 'output-limit' });
  });

  it('stops a program that fills its folder, and takes the space back', async () => {
    const space = workspace({ 'copy/answer': '3\n' });
    const command = 'echo more >> answer; i=0; while :; do i=$((i+1)); head -c 9000000 /dev/zero > $i; done';
    const runner = new ProgramRunner({ command, folder: space.path('copy'), timeout: 60 }, space.folder);
    expect(await runner.run(input)).toMatchObject({ fault: 'output-limit' });
    expect(readdirSync(space.path('copy'))).toEqual(['answer']);
    expect(space.read('copy/answer')).toBe('3\n');
  });

  it('caps a file that it cannot see', async () => {
    const elsewhere = workspace().path('flood');
    expect(await run(`yes > ${elsewhere}`)).toMatchObject({ fault: 'output-limit' });
    expect(statSync(elsewhere).size).toBeLessThanOrEqual(2 * 65 * MEBIBYTE);
  });

  it.each([
    ['a link', 'ln -s "$PWD/answer" {output}'],
    ['a hard link', 'ln answer {output}'],
    ['a named pipe', 'mkfifo {output}'],
    ['a folder', 'mkdir {output}'],
    ['gone with its folder', 'rm -r "$(dirname {output})"'],
  ])('finds no output where it is %s', async (_, command) => {
    expect(await run(command)).toMatchObject({ fault: 'no-output' });
  });

  it('leaves no scratch folder behind', async () => {
    const space = workspace();
    await run('echo {input} > path', { space });
    expect(space.read('path')).toMatch(/\.in\n$/);
    expect(existsSync(space.read('path').trim())).toBe(false);
  });
});
