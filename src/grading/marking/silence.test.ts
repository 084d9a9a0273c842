import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { ADDER, classroom } from '../testing.ts';

const BROKEN = 'echo no such card >&2; exit 1';
/** Nine students, of whom the sample is the first, the third and so on. */
const classWith = (working: readonly number[]) =>
  classroom(
    Object.fromEntries(
      Array.from({ length: 9 }, (_, at) => [`s${at}`, working.includes(at) ? ADDER : BROKEN]),
    ),
  );

describe('a class that leaves no output', () => {
  it.each(['1', '9'])('is stopped after five submissions under --jobs %s, with the cause', (jobs) => {
    const room = classWith([1]);
    const { status, stderr } = room.grade('--jobs', jobs, '--log-level', 'info');
    expect(status).toBe(2);
    expect(stderr).toContain('s0, s2, s4, s6 and s8: The program ended with status 1.\n    no such card\n');
    expect(stderr.match(/: graded/g)).toHaveLength(5);
    expect(existsSync(room.path('out/results.json'))).toBe(false);
  });

  it('is graded under --keep-going', () => {
    const room = classWith([1]);
    expect(room.grade('--keep-going').status).toBe(0);
    expect(room.verdicts().s1).toBe('passed passed');
  });

  it('is graded if only those fail whose names come first', () => {
    const room = classWith([8]);
    expect(room.grade().status).toBe(0);
    expect(room.results()).toHaveLength(9);
  });
});
