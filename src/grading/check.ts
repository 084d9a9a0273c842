import { existsSync } from 'node:fs';
import { dirname, extname } from 'node:path';
import { fileHost } from '../core/file-host.ts';
import { makeFolder, readBytes, refuseToOverwrite, writeText } from '../core/files.ts';
import type { GameInput, Host } from '../core/game-input.ts';
import type { InputPart } from '../core/game.ts';
import { inFile, InputError, type Warn } from '../core/input-error.ts';
import { decode, isUtf16 } from '../core/text-file.ts';
import { firstDifference, type Comparison } from './suite/compare.ts';
import { formatDiff } from './suite/diff.ts';
import { isFolder, readInput, singleInput } from './suite/inputs.ts';
import type { Naming } from './suite/names.ts';
import { pairSuite, type Pair } from './suite/pairs.ts';

export interface CheckedCase {
  readonly name: string;
  /** The path of its expected file. */
  readonly expected: string;
  readonly status: 'passed' | 'failed' | 'updated';
  /** For a failed case. */
  readonly diff?: string;
}

export interface CheckRequest extends Naming {
  /** What tells a folder that is one input. */
  readonly parts: readonly InputPart[];
  /** Gives an input's report. A suite may mix games. */
  readonly play: (input: GameInput, host: Host) => string;
  readonly compare?: Comparison | undefined;
  readonly tolerance?: number | undefined;
  readonly update?: boolean | undefined;
  readonly onWarning?: Warn | undefined;
  /** Other files that the caller has read and will write, so that none of either is overwritten. */
  readonly alsoRead?: readonly string[];
  readonly alsoWritten?: readonly string[];
}

export function pairUp(inputs: string, expected: string, request: Omit<CheckRequest, 'play'>): Pair[] {
  const single = singleInput(inputs, request.parts);
  if (single && request.inputNames !== undefined)
    throw new InputError('is one input, so --input-names has nothing to choose from', { file: inputs });
  const namesFile = existsSync(expected) ? !isFolder(expected) : extname(expected) !== '';
  if (!single || !namesFile) return pairSuite(inputs, expected, { ...request, mayBeMissing: request.update });
  if (request.expectedNames !== undefined)
    throw new InputError('is one file, so --expected-names has nothing to choose from', { file: expected });
  return [{ input: single, expectedPath: expected }];
}

function diffAgainst(path: string, actual: string, request: CheckRequest): string | undefined {
  const { compare = 'tokens', tolerance, update } = request;
  const bytes = readBytes(path);
  if (compare === 'exact' && !update && isUtf16(bytes))
    throw new InputError('is in UTF-16; save it as UTF-8', { file: path });
  // Decoding drops a byte-order mark, which an exact comparison must see.
  const expected = compare === 'exact' ? bytes.toString() : decode(path, bytes).text;
  return (
    firstDifference(expected, actual, compare, tolerance) && formatDiff(expected, actual, compare, tolerance)
  );
}

interface CheckFiles {
  readonly read: readonly string[];
  readonly pairs: readonly Pair[];
  readonly alsoWritten: readonly string[] | undefined;
}

/** Writes expected files by their paths, unless they or the caller's own files would overwrite one that is read. */
export function writeUpdates(
  updates: ReadonlyMap<string, string | Uint8Array>,
  { read, pairs, alsoWritten = [] }: CheckFiles,
): void {
  refuseToOverwrite([...updates.keys()], read);
  refuseToOverwrite(alsoWritten, [...read, ...pairs.map(({ expectedPath }) => expectedPath)]);
  for (const [path, content] of updates) {
    makeFolder(dirname(path));
    writeText(path, content);
  }
}

export function checkSuite(inputs: string, expected: string, request: CheckRequest): CheckedCase[] {
  const { compare = 'tokens', tolerance, update = false, play, onWarning } = request;
  if (tolerance !== undefined && compare !== 'tokens')
    throw new InputError(`--tolerance cannot go with --compare ${compare}, which reads no numbers`);
  const pairs = pairUp(inputs, expected, request);
  const read = [...(request.alsoRead ?? [])];
  const updates = new Map<string, string>();

  const cases = pairs.map(({ input, expectedPath: path }): CheckedCase => {
    const host = fileHost(input.path, onWarning);
    const actual = inFile(input.path, () => play(readInput(input), host));
    read.push(input.path, ...Object.values(input.parts ?? {}), ...host.paths);

    const checked = { name: input.name, expected: path };
    const diff = update && !existsSync(path) ? '' : diffAgainst(path, actual, request);
    if (diff === undefined) return { ...checked, status: 'passed' };
    if (!update) return { ...checked, status: 'failed', diff };
    updates.set(path, actual);
    return { ...checked, status: 'updated' };
  });

  // Nothing is written until every input has played, so a bad one leaves all expected files as they were.
  writeUpdates(updates, { read, pairs, alsoWritten: request.alsoWritten });
  return cases;
}
