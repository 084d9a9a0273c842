import { execSync } from 'node:child_process';
import { describe, expect, it } from 'vitest';
import { startClock } from './process-group.ts';
import { needs } from './testing.ts';

describe('clockOf', () => {
  it('counts no more seconds than have passed, however many threads were busy', (test) => {
    needs(test, 'ps');
    // This session has had a processor for far longer than a millisecond.
    const session = Number(execSync(`ps -o sess= -p ${process.pid}`));
    expect(startClock(session)(0.001)).toBe(0.001);
  });
});
