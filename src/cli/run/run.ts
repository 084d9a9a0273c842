import { fileHost, type FileHost } from '../../core/file-host.ts';
import type { GameInput } from '../../core/game-input.ts';
import type { RunRequest } from '../../core/game.ts';
import { InputError, type Warn } from '../../core/input-error.ts';
import { given } from '../../core/lists.ts';
import { settingsFrom } from '../options.ts';
import { readInput, writeOutput } from '../streams.ts';
import type { RunArguments, RunOptions } from './options.ts';

/** One `sim run`: what is to be played, and where its report goes. */
export interface Run {
  readonly source: GameInput;
  readonly request: RunRequest;
  readonly host: FileHost;
  readonly input: string | undefined;
  readonly output: string | undefined;
  /** Refuses to replace a file that the run has read, or one of `alsoRead`. */
  write(report: string, alsoRead?: readonly string[]): void;
}

function readSource(input: string | undefined, parts: readonly [string, string][]): GameInput {
  if (parts.length > 0) {
    if (input !== undefined)
      throw new InputError('give one input or separate files, not both; -o names the output');
    return { parts: Object.fromEntries(parts.map(([name, path]) => [name, readInput(path)])) };
  }
  if (input === undefined)
    throw new InputError('name an input, as in "sim input.txt output.txt"; see "sim --help"');
  return readInput(input);
}

export function openRun(args: RunArguments, options: RunOptions, warn: Warn): Run {
  const { input, format } = args;
  const [output, rival] = given(args.output, args.o);
  if (rival !== undefined) throw new InputError('the output is named twice; drop the second path or -o');
  const parts = options.parts.flatMap((name): [string, string][] =>
    typeof args[name] === 'string' ? [[name, args[name]]] : [],
  );
  const host = fileHost(input ?? '.', warn);
  return {
    source: readSource(input, parts),
    request: { format: format ?? 'text', settings: settingsFrom(args), options: options.valuesIn(args) },
    host,
    input,
    output,
    write(report, alsoRead = []) {
      const read = [...given(input, args.rules), ...parts.map(([, path]) => path), ...host.paths];
      writeOutput(output, report, [...read, ...alsoRead]);
      const meant = format === undefined && /\.(html|json|csv)$/i.exec(output ?? '')?.[1]?.toLowerCase();
      if (meant) warn(`${output!} was written as plain text; did you mean --format ${meant}?`);
    },
  };
}
