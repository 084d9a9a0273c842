import { statfsSync } from 'node:fs';
import { basename, dirname, isAbsolute } from 'node:path';
import { MEBIBYTE } from '../../core/files.ts';
import { given } from '../../core/lists.ts';
import { printable } from '../../reports/printable.ts';
import type { ShellCommand, Ending } from './process-group.ts';
import { isWithin } from './scratch.ts';
import { COMMON_TOOLS, findTool, listTools } from './shell.ts';

/** The shell's statuses for a command that it may not run or cannot find, whatever language it says it in. */
const [NOT_ALLOWED, NOT_FOUND] = [126, 127];

export const isNotStarted = (ending?: Ending): boolean => ending === NOT_ALLOWED || ending === NOT_FOUND;

/** A fault of the machine or of the teacher's tools, which must never count against a student. */
export class MachineFault extends Error {}

export const graderFault = (error: unknown): string =>
  `The grader failed, through no fault of the submission: ${printable(error instanceof MachineFault ? error.message : String(error))}`;

export const notInstalled = (tool: string): string => `${tool} is not installed, or not on the PATH`;

/**
 * Throws if the disk is full. A tool that ran out of space has since removed its files, so then 256 MiB must be free.
 */
export function requireRoom(scratch: string, log: string, mebibytes = 1): void {
  const { bavail, bsize, files, ffree } = statfsSync(scratch);
  const least = (log.includes('No space left on device') ? 256 : mebibytes) * MEBIBYTE;
  if (bavail * bsize < least || (files > 0 && ffree === 0) || log.includes('Disk quota exceeded'))
    throw new MachineFault('the disk that holds TMPDIR is full');
}

const NOT_THERE = /not found|No such file|can(no|')t (open|find module)/i;

/** The words of the lines in which a command complains of something that is not there. */
export const findMissingNames = (log: string): string[] =>
  log
    .split('\n')
    .filter((line) => NOT_THERE.test(line))
    .flatMap((line) => line.match(/[^\s:'"‘’]+/g) ?? []);

/** Throws if a command could not find a file of the teacher's because the sandbox hides it. */
export function requireFiles(
  { conditions }: ShellCommand,
  log: string,
  isTeachers: (path: string) => boolean,
): void {
  const hidden = findMissingNames(log).find(
    (name) => isAbsolute(name) && isTeachers(name) && conditions?.hides?.(name),
  );
  if (hidden !== undefined)
    throw new MachineFault(
      `the sandbox hides ${hidden}; if your script needs it, start your command with ": ${hidden};"`,
    );
}

/** Throws if a command failed for lack of a tool. Shells, `env` and `make` all name that tool before a colon. */
export function requireTools(step: ShellCommand, log: string, ending?: Ending): void {
  const { command, conditions } = step;
  // Only a path beside the teacher's scripts counts. Any other may be a student's attempt to read the teacher's files.
  requireFiles(
    step,
    log,
    (path) => conditions?.namedPaths?.some((script) => isWithin(path, dirname(script))) ?? false,
  );
  const lines = log.split('\n').filter((line) => ending === NOT_FOUND || NOT_THERE.test(line));
  const named = new Set(lines.join('\n').match(/[^\s:'‘’]+(?=['’]?:)/g));
  const tools = [...listTools(command), ...COMMON_TOOLS];
  const missing = tools.find((tool) => named.has(tool) && findTool(tool) === undefined);
  if (missing !== undefined) throw new MachineFault(notInstalled(missing));
  // `sim` is hidden on purpose.
  const hidden = [...named]
    .flatMap((name) => given(name === 'sim' || name.includes('/') ? undefined : findTool(name)))
    .find((path) => conditions?.hides?.(path));
  if (hidden !== undefined)
    throw new MachineFault(
      `the sandbox hides ${basename(hidden)}; to show it, start your command with "hash ${basename(hidden)};"`,
    );
  const [complaint] = /^bwrap: .*/.exec(log) ?? [];
  if (complaint !== undefined) throw new MachineFault(complaint);
}

/** What javac, gcc, clang and the JVM itself print when they break down. */
const BREAKDOWNS = [
  /^(An exception has occurred in the compiler|The system is out of resources).*/m,
  /^\S+: (internal compiler error|fatal error: Killed signal terminated program|out of memory allocating).*/m,
  /^(virtual memory exhausted|PLEASE submit a bug report).*/m,
  /^(# There is insufficient memory for the Java Runtime|Error occurred during initialization of VM).*/m,
];

/** What Maven, Gradle, npm, pip and their kin print when a build needs more than the machine has. */
const FAILED_DOWNLOADS = [
  /^\[(ERROR|FATAL)\].*(could not be resolved|No plugin found for prefix|Could not resolve dependencies|Non-resolvable).*/m,
  /^[> ]*(Plugin \[id: .* was not found|Could not resolve all (files|dependencies|artifacts)).*/m,
  /^.*(UnknownHostException|Temporary failure in name resolution|Could(n't| not) resolve host|EAI_AGAIN|ENOTCACHED).*/m,
];

export const findLine = (log: string, patterns: readonly RegExp[]): string | undefined =>
  patterns.map((pattern) => pattern.exec(log)?.[0]).find((line) => line !== undefined);

/** Throws if a build or a check failed because its tool broke down, or lacks a plugin or a library. */
export function requireWorkingTools(log: string): void {
  const breakdown = findLine(log, BREAKDOWNS);
  if (breakdown !== undefined) throw new MachineFault(`a tool crashed: ${breakdown}`);
  if (/^An annotation processor threw an uncaught exception/m.test(log))
    throw new MachineFault(
      'an annotation processor crashed, as one does that is older than this Java; use a newer jar or an older JDK\n' +
        (log.match(/^(Caused by: )?[\w.]+(Exception|Error)\b.*/gm)?.at(-1) ?? ''),
    );
  const download = findLine(log, FAILED_DOWNLOADS);
  if (download !== undefined)
    throw new MachineFault(
      'a plugin or a library is missing on this machine, and the sandbox has no network; download it first, and ' +
        `name its folder in the command, as in mvn -o -Dmaven.repo.local=$HOME/.m2/repository\n${download}`,
    );
}

/** Python, Java and Node exit with 1 when a script breaks, as they do when it rejects. They then print one of these. */
export const CRASH_REPORTS = [
  // Python's unittest draws a line above the traceback of a test that fails.
  /(?<!-{70}\n)^Traceback \(most recent call last\):$|^ {2}File ".*", line \d+$|^\S+: No module named \S+$/m,
  /^(Exception in thread "|[\w.]+\.CheckstyleException: ).*/m,
  /^(Error: (Could not find or load|Unable to access|LinkageError)|error: compilation failed).*/m,
  /^Node\.js v\d+/m,
];
