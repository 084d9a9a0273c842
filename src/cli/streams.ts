import { existsSync } from 'node:fs';
import { explainRefusal, readStandardInput, readText, refuseToOverwrite, writeText } from '../core/files.ts';
import { InputError } from '../core/input-error.ts';
import type { TextFile } from '../core/text-file.ts';
import { nearMiss } from '../core/wording.ts';
import { COMMAND_NAMES } from './command-names.ts';
import { reportFailure } from './failure.ts';

export function readInput(path: string): TextFile {
  if (path === '-') return readStandardInput();
  const command = /^[a-z]+$/i.test(path) && !existsSync(path) && nearMiss(path, COMMAND_NAMES);
  if (command)
    throw new InputError(`no such file or command; did you mean "sim ${command}"?`, { file: path });
  return readText(path);
}

function onStdoutError(error: NodeJS.ErrnoException): void {
  // A reader that has seen enough, as `head` does, is no failure.
  if (error.code !== 'EPIPE') reportFailure(explainRefusal('write', '<stdout>', error));
}

export function print(text: string): void {
  if (!process.stdout.listeners('error').includes(onStdoutError)) process.stdout.on('error', onStdoutError);
  process.stdout.write(text);
}

/** Logs go to stderr as plain lines, like errors, since people read them there. */
export const printLog = (level: string, message: string): void =>
  void process.stderr.write(`${level === 'warn' ? 'warning' : level}: ${message}\n`);

/** Writes to a file, or to stdout for `-` or no path. It refuses to replace one of `inputs`. */
export function writeOutput(path: string | undefined, text: string, inputs: readonly string[]): void {
  if (path === undefined || path === '-' || path === '/dev/stdout') {
    print(text);
    return;
  }
  refuseToOverwrite(
    [path],
    inputs.map((input) => (input === '-' ? '/dev/stdin' : input)),
  );
  writeText(path, text);
}
