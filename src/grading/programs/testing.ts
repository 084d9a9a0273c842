import { execFileSync } from 'node:child_process';
import type { TestContext } from 'vitest';
import { findSandboxFault } from './sandbox.ts';
import { findTool } from './shell.ts';

const HAS_SANDBOX = findSandboxFault() === undefined;

/** The arguments with which `sim grade` runs programs on this machine: in the sandbox, unless that cannot start. */
export const SANDBOX_IF_POSSIBLE = HAS_SANDBOX ? [] : ['--no-sandbox'];

/** A killed process that nobody has reaped yet is dead all the same. */
export function isRunning(pid: number | string): boolean {
  const rows = execFileSync('ps', ['-A', '-o', 'pid=', '-o', 'stat='], { encoding: 'utf8' });
  return new RegExp(`^\\s*${Number(pid)}\\s+[^Z\\s]`, 'm').test(rows);
}

/** Skips a test, and says so, unless the machine has these programs. CI must have them. */
export function needs(test: TestContext, ...tools: string[]): void {
  const isUsable = (tool: string) => (tool === 'bwrap' ? HAS_SANDBOX : findTool(tool) !== undefined);
  const missing = process.env.CI ? undefined : tools.find((tool) => !isUsable(tool));
  if (missing === undefined) return;
  const note = `Skipped "${test.task.name}": no ${missing} that works on this machine.`;
  console.warn(note);
  test.skip(note);
}
