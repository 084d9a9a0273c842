import { readdirSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { onPath, readBytes, readText } from '../../core/files.ts';
import type { Game } from '../../core/game.ts';
import { InputError } from '../../core/input-error.ts';
import { outputLimitFor } from '../programs/output-file.ts';
import type { ProgramInput } from '../programs/program.ts';
import { mentions } from '../programs/shell.ts';
import { expectedFile, findInputs, isFolder, type SuiteInput } from './inputs.ts';
import type { Course } from '../course/course.ts';
import { readWeights } from './weights.ts';

/** A case is read whole before any program runs, so nothing that a program does can change it. */
export interface Case {
  readonly name: string;
  readonly points: number;
  readonly source: SuiteInput;
  readonly input: ProgramInput;
  readonly expected: Buffer;
  readonly expectedPath: string;
}

export function requireFolder(path: string, what: string): void {
  if (!isFolder(path)) throw new InputError(`is not a folder, as ${what} must be`, { file: path });
}

function filesUnder(folder: string, keep: (name: string) => boolean = () => true): string[] {
  return onPath('read', folder, () => readdirSync(folder))
    .filter(keep)
    .sort()
    .map((name) => join(folder, name))
    .flatMap((path) => (isFolder(path) ? filesUnder(path) : path));
}

function once<Value>(make: (key: string) => Value): (key: string) => Value {
  const made = new Map<string, Value>();
  return (key) => made.get(key) ?? made.set(key, make(key)).get(key)!;
}

export function loadCases(
  game: Game,
  { inputs, expected, weights, run }: Course,
  onWarning?: (message: string) => void,
): Case[] {
  requireFolder(inputs, '--inputs');
  requireFolder(expected, '--expected');
  const sources = findInputs(inputs, game.parts);
  const inParts = sources.find(({ parts }) => parts);
  if (inParts && run !== undefined && !mentions(run, 'input'))
    throw new InputError('is a folder, which cannot come on stdin; put {input} in --run', {
      file: inParts.path,
    });
  const points = weights === undefined ? undefined : readWeights(readText(weights), sources, onWarning);

  // Scenarios name side files, such as `_deck.csv`, which must be beside their copies too.
  const sideFilesIn = once((folder) => filesUnder(folder, (name) => name.startsWith('_')));
  const contentOf = once(readBytes);
  return sources.map((source) => {
    const expectedPath = expectedFile(source, expected);
    const bytes = readBytes(expectedPath);
    const { name, path, parts } = source;
    const paths = parts ? Object.values(parts) : [path, ...sideFilesIn(dirname(path))];
    const input = {
      path: basename(path),
      files: new Map(paths.map((file) => [relative(dirname(path), file), contentOf(file)])),
      outputLimit: outputLimitFor(bytes.length),
    };
    return { name, points: points?.get(name) ?? 1, source, input, expected: bytes, expectedPath };
  });
}
