import { execFileSync } from 'node:child_process';

/** A killed process that nobody has reaped yet is dead all the same. */
export function isRunning(pid: number | string): boolean {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=', '-o', 'stat='], { encoding: 'utf8' });
  return new RegExp(`^\\s*${Number(pid)}\\s+[^Z\\s]`, 'm').test(rows);
}
