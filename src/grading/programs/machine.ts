import { statfsSync } from 'node:fs';
import { MEBIBYTE } from '../../core/files.ts';
import type { Ending } from './process-group.ts';
import { COMMON_TOOLS, findTool, toolsOf } from './tools.ts';

/** The shell's statuses for a command that it may not run or cannot find, whatever language it says it in. */
const [NOT_ALLOWED, NOT_FOUND] = [126, 127];

export const isNotStarted = (ending?: Ending): boolean => ending === NOT_ALLOWED || ending === NOT_FOUND;

/** What keeps a program from its chance, and so must never count against its author. */
export class MachineFault extends Error {}

export const notInstalled = (tool: string): string => `${tool} is not installed, or not on the PATH`;

/** A write that fails leaves little room. A compiler that then removes its files leaves more, and may say why. */
export function requireRoom(scratch: string, log: string, mebibytes = 1): void {
  const { bavail, bsize, files, ffree } = statfsSync(scratch);
  const least = (log.includes('No space left on device') ? 256 : mebibytes) * MEBIBYTE;
  if (bavail * bsize < least || (files > 0 && ffree === 0) || log.includes('Disk quota exceeded'))
    throw new MachineFault('the disk that holds TMPDIR is full');
}

/** Shells, `env` and `make` all name a program that they cannot find before a colon. */
export function requireTools(command: string, log: string, ending?: Ending): void {
  const lines = log.split('\n').filter((line) => ending === NOT_FOUND || /not found|No such file/.test(line));
  const named = new Set(lines.join('\n').match(/[^\s:'‘’]+(?=['’]?:)/g));
  const tools = [...toolsOf(command), ...COMMON_TOOLS];
  const missing = tools.find((tool) => named.has(tool) && findTool(tool) === undefined);
  if (missing !== undefined) throw new MachineFault(notInstalled(missing));
  const [complaint] = /^bwrap: .*/.exec(log) ?? [];
  if (complaint !== undefined) throw new MachineFault(complaint);
}
