import { execSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { workspace } from '../../testing/command.ts';
import { LineProcess, startClock } from './process-group.ts';
import { needs } from './testing.ts';

describe('startClock', () => {
  it('counts no more seconds than have passed, however many threads were busy', (test) => {
    needs(test, 'ps');
    // This session has had a processor for far longer than a millisecond.
    const session = Number(execSync(`ps -o sess= -p ${process.pid}`));
    expect(startClock(session)(0.001)).toBe(0.001);
  });
});

describe.runIf(existsSync(`/proc/self/task/${process.pid}/children`))(
  'pausing a process that answers lines',
  () => {
    const start = (command: string) => new LineProcess({ command, folder: workspace().path('.') }, 1000);

    it('stops it until it is next asked', async () => {
      const echo = start('while read line; do echo $$; done');
      const pid = await echo.ask(['one'], 60);
      expect(echo.pause()).toBe(true);
      await expect
        .poll(() => readFileSync(`/proc/${pid!}/stat`, 'latin1'), { timeout: 60_000 })
        .toContain(') T ');
      expect(await echo.ask(['two'], 60)).toBe(pid);
      await echo.close();
    });

    it('tells if it has started another process', async () => {
      const forker = start('echo ready; read line; sleep 600 & echo forked; read line');
      await forker.ask([], 60);
      expect(forker.pause()).toBe(true);
      await forker.ask(['go'], 60);
      expect(forker.pause()).toBe(false);
      await forker.close();
    });
  },
);
