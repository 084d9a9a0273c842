import { distinct, given } from './lists.ts';

/** The names of exceptions, and places in source files such as `Main.java:12` or `main.py", line 12`. */
const CRASH_MARKS = /\w*(?:Exception|Error)\b|\w+\.[a-z]+(?::|", line )\d+/g;

/** A run that left no output. */
interface FailedRun {
  readonly fault: string;
  readonly status?: number | undefined;
  readonly log: string;
}

/**
 * Gives the same text for two runs that fail in the same way: a line for the fault, and one for each exception and place
 * that a crash names. It leaves out what changes with the input, such as the program's own prints and any place in the
 * file at `inputPath`.
 */
export function signFault({ fault, status, log }: FailedRun, inputPath = ''): string {
  if (fault !== 'crashed') return fault;
  const marks = distinct(log.match(CRASH_MARKS) ?? []).filter(
    (mark) => !inputPath.endsWith(mark.split(':')[0]!),
  );
  return [given<unknown>(fault, status).join(' '), ...marks].join('\n');
}
