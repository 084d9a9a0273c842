import { existsSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { fileHost } from '../core/file-host.ts';
import { makeFolder, readBytes, refuseToOverwrite, writeText } from '../core/files.ts';
import type { GameInput, Host } from '../core/game-input.ts';
import type { InputPart } from '../core/game.ts';
import { inFile } from '../core/input-error.ts';
import { decode } from '../core/text-file.ts';
import { firstDifference, type Comparison } from './suite/compare.ts';
import { formatDiff } from './suite/diff.ts';
import {
  expectedFile,
  findInputs,
  isFolder,
  pairedFile,
  readInput,
  type SuiteInput,
} from './suite/inputs.ts';

export interface CheckedCase {
  readonly name: string;
  /** The path of its expected file. */
  readonly expected: string;
  readonly status: 'passed' | 'failed' | 'updated';
  /** For a failed case. */
  readonly diff?: string;
}

export interface CheckRequest {
  /** What tells a folder that is one input. */
  readonly parts: readonly InputPart[];
  /** Gives an input's report. A suite may mix games. */
  readonly play: (input: GameInput, host: Host) => string;
  readonly compare?: Comparison | undefined;
  readonly update?: boolean | undefined;
  readonly onWarning?: ((message: string) => void) | undefined;
  /** Other files that the caller has read and will write, so that none of either is overwritten. */
  readonly alsoRead?: readonly string[];
  readonly alsoWritten?: readonly string[];
}

function pairUp(
  inputs: string,
  expected: string,
  { parts, update }: CheckRequest,
): { input: SuiteInput; path: string }[] {
  const found = findInputs(inputs, parts);
  const isSingle = found[0]!.path === inputs;
  const namesFile = existsSync(expected) ? !isFolder(expected) : extname(expected) !== '';
  if (isSingle && namesFile) return [{ input: found[0]!, path: expected }];
  return found.map((input) => ({
    input,
    path: update
      ? (pairedFile(input, expected) ?? join(expected, `${input.name}.out`))
      : expectedFile(input, expected),
  }));
}

function diffAgainst(path: string, actual: string, comparison: Comparison): string | undefined {
  const bytes = readBytes(path);
  // Decoding drops a byte-order mark, which an exact comparison must see.
  const expected = comparison === 'exact' ? bytes.toString() : decode(path, bytes).text;
  return firstDifference(expected, actual, comparison) && formatDiff(expected, actual, comparison);
}

export function checkSuite(inputs: string, expected: string, request: CheckRequest): CheckedCase[] {
  const { compare = 'tokens', update = false, play, onWarning } = request;
  const pairs = pairUp(inputs, expected, request);
  const read = [...(request.alsoRead ?? [])];
  const updates = new Map<string, string>();

  const cases = pairs.map(({ input, path }): CheckedCase => {
    const host = fileHost(input.path, onWarning);
    const actual = inFile(input.path, () => play(readInput(input), host));
    read.push(input.path, ...Object.values(input.parts ?? {}), ...host.paths);

    const checked = { name: input.name, expected: path };
    const diff = update && !existsSync(path) ? '' : diffAgainst(path, actual, compare);
    if (diff === undefined) return { ...checked, status: 'passed' };
    if (!update) return { ...checked, status: 'failed', diff };
    updates.set(path, actual);
    return { ...checked, status: 'updated' };
  });

  // Nothing is written until every input has played, so a bad one leaves all expected files as they were.
  refuseToOverwrite([...updates.keys()], read);
  refuseToOverwrite(request.alsoWritten ?? [], [...read, ...pairs.map(({ path }) => path)]);
  for (const [path, text] of updates) {
    makeFolder(dirname(path));
    writeText(path, text);
  }
  return cases;
}
