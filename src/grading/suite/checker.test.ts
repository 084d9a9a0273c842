import { describe, expect, it } from 'vitest';
import { workspace } from '../../testing/command.ts';
import { runChecker } from './checker.ts';

const one = {
  input: { path: 'a.in', files: new Map([['a.in', 'in']]), outputLimit: 100 },
  expected: Buffer.from('right'),
  expectedPath: 'res/a.out',
};
const check = async (command: string, timeout = 20, folder = '.') =>
  (await runChecker({ command, folder, timeout }, one, Buffer.from('mine')))?.reason;

describe('a checker', () => {
  it.each([
    ['true', undefined],
    ['exit 42', undefined],
    ['false', 'The checker rejects the output.'],
    ['cat {input} {expected} "{output}"; exit 1', 'inrightmine'],
    ['cat >&2; exit 1', 'mine'],
    ['echo {output}; exit 1', 'output.out'],
    ['echo too long > {feedback}teammessage.txt; exit 43', 'too long'],
    ['echo "Traceback (most recent call last):"; exit 1', 'Traceback (most recent call last):'],
  ])('%s gives the reason %j', async (command, reason) => {
    expect(await check(command)).toBe(reason);
  });

  it('runs in its own folder', async () => {
    expect(await check('sh own.sh', 20, workspace({ 'own.sh': 'echo no; exit 1' }).path('.'))).toBe('no');
  });

  it.each([
    ['./no-such-checker', 'ended with status 127'],
    ['echo oops; exit 2', 'ended with status 2:\noops'],
    ['kill -SEGV $$', 'SIGSEGV'],
    [`'${process.execPath}' -e 'null.x'`, 'crashed'],
    ['printf "Traceback (most recent call last):\\nValueError" >&2; exit 1', 'crashed'],
  ])('%s is broken', async (command, message) => {
    await expect(check(command)).rejects.toThrow(message);
  });

  it('is stopped at its time limit', async () => {
    await expect(check('sleep 60', 0.05)).rejects.toThrow('the checker was stopped');
  });

  it('keeps the message for judges from the student', async () => {
    const command = 'echo 42 > {feedback}judgemessage.txt; exit 43';
    expect(await runChecker({ command, folder: '.', timeout: 20 }, one, Buffer.from('mine'))).toEqual({
      reason: 'The checker rejects the output.',
      judgeMessage: '42',
    });
  });
});
