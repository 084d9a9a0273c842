import { describe, expect, it } from 'vitest';
import { chooseBestCopy, type Attempt } from './attempt.ts';

const failedCopy = (path: string, verdict?: string) =>
  ({
    plan: { path },
    isDone: true,
    lostPoints: 1,
    lost: [{}],
    marks: verdict ? [{ verdict }] : [],
    obstacle: verdict ? undefined : { reason: 'The program does not compile.', log: '' },
  }) as unknown as Attempt;

describe('of copies that earn the same', () => {
  it('one that builds is graded, and of those one that runs', async () => {
    const copies = [failedCopy('broken'), failedCopy('crashing', 'crashed'), failedCopy('wrong', 'wrong')];
    expect((await chooseBestCopy(copies.slice(0, 2))).chosen.plan.path).toBe('crashing');
    expect((await chooseBestCopy(copies)).chosen.plan.path).toBe('wrong');
  });
});
