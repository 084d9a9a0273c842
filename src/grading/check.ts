import { existsSync } from 'node:fs';
import { dirname, extname, join } from 'node:path';
import { fileHost } from '../core/file-host.ts';
import { makeFolder, readBytes, readText, refuseToOverwrite, writeText } from '../core/files.ts';
import type { GameInput } from '../core/game.ts';
import { settingsOf, type RuleValues, type Setting } from '../core/rule-table.ts';
import { decode } from '../core/text-file.ts';
import { gameOf, MAIN_GAME } from '../games/registry.ts';
import { firstDifference, type Comparison } from './compare.ts';
import { formatDiff } from './diff.ts';
import { expectedFile, findInputs, isFolder, pairedFile, type SuiteInput } from './suite.ts';

export interface CheckOptions {
  /** Default `tokens`. */
  readonly compare?: Comparison | undefined;
  /** Writes the expected files that differ or are missing. */
  readonly update?: boolean | undefined;
  /** Changes to the rule table, by key. */
  readonly rules?: RuleValues | undefined;
  /** Makes a League input of the other stage an error. */
  readonly stage?: 1 | 2 | undefined;
  readonly onWarning?: ((message: string) => void) | undefined;
}

export interface CheckedCase {
  readonly name: string;
  /** The path of its expected file. */
  readonly expected: string;
  readonly status: 'passed' | 'failed' | 'updated';
  /** For a failed case. */
  readonly diff?: string;
}

export interface CheckRequest extends Omit<CheckOptions, 'rules'> {
  readonly settings: readonly Setting[];
  /** Other files that the caller has read and will write, so that none of either is overwritten. */
  readonly alsoRead?: readonly string[];
  readonly alsoWritten?: readonly string[];
}

export function readInput({ path, parts }: SuiteInput): GameInput {
  if (!parts) return readText(path);
  return { parts: Object.fromEntries(Object.entries(parts).map(([name, file]) => [name, readText(file)])) };
}

function pairUp(inputs: string, expected: string, update: boolean): { input: SuiteInput; path: string }[] {
  const found = findInputs(inputs, MAIN_GAME.parts);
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
  const { compare = 'tokens', update = false, settings, stage, onWarning } = request;
  const pairs = pairUp(inputs, expected, update);
  const read = [...(request.alsoRead ?? [])];
  const updates = new Map<string, string>();

  const cases = pairs.map(({ input, path }): CheckedCase => {
    const source = readInput(input);
    const host = fileHost(input.path, onWarning);
    const actual = gameOf(source).run(source, { format: 'text', settings, stage }, host);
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

/** Plays one input, or every input under a folder, and compares each report with its expected file. */
export const check = (
  inputs: string,
  expected: string,
  { rules, ...options }: CheckOptions = {},
): CheckedCase[] => checkSuite(inputs, expected, { ...options, settings: settingsOf(rules) });
