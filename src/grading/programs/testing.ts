import { execFileSync, spawnSync } from 'node:child_process';
import type { TestContext } from 'vitest';
import { findTool } from './tools.ts';

/** A killed process that nobody has reaped yet is dead all the same. */
export function isRunning(pid: number | string): boolean {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=', '-o', 'stat='], { encoding: 'utf8' });
  return new RegExp(`^\\s*${Number(pid)}\\s+[^Z\\s]`, 'm').test(rows);
}

/** Skips a test, and says so, unless the machine has these programs. CI must have them. */
export function needs(test: TestContext, ...tools: string[]): void {
  const isUsable = (tool: string) =>
    tool === 'bwrap'
      ? spawnSync(tool, ['--unshare-all', '--ro-bind', '/', '/', '--proc', '/proc', 'true']).status === 0
      : findTool(tool) !== undefined;
  const missing = process.env.CI ? undefined : tools.find((tool) => !isUsable(tool));
  if (missing === undefined) return;
  const note = `Skipped "${test.task.name}": no ${missing} that works on this machine.`;
  console.warn(note);
  test.skip(note);
}
