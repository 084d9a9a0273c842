import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, parse, resolve } from 'node:path';
import { onPath, readText } from '../../core/files.ts';
import type { GameInput } from '../../core/game-input.ts';
import type { InputPart } from '../../core/game.ts';
import { InputError } from '../../core/input-error.ts';
import { listed } from '../../core/wording.ts';

const INPUT_EXTENSIONS = ['.in', '.txt', '.yaml', '.yml', '.json'];
const EXPECTED_EXTENSIONS = ['.res', '.ref', '.out', '.txt'];

/** One input of a suite. */
export interface SuiteInput {
  /** Its path under the suite's folder, with `/` and without its extension. */
  readonly name: string;
  /** Its file, or the folder of its parts. */
  readonly path: string;
  /** For a folder, the file of each part. */
  readonly parts?: Readonly<Record<string, string>>;
}

export const isFolder = (path: string): boolean => onPath('read', path, () => statSync(path).isDirectory());

function entriesOf(folder: string): string[] {
  return onPath('read', folder, () => readdirSync(folder))
    .filter((entry) => !/^[._]/.test(entry))
    .sort();
}

/** The files of a folder that holds an input in parts, or undefined for any other folder. */
function partsIn(folder: string, parts: readonly InputPart[]): Record<string, string> | undefined {
  const entries = entriesOf(folder);
  const filesOf = ({ name }: InputPart): string[] =>
    entries.filter((entry) =>
      ['', '.csv', '.tsv', '.txt'].some((extension) => entry.toLowerCase() === name + extension),
    );
  if (parts.length === 0 || parts.some((part) => part.required && filesOf(part).length === 0))
    return undefined;
  const found: Record<string, string> = {};
  for (const part of parts) {
    const [file, rival] = filesOf(part);
    if (rival)
      throw new InputError(`both ${file!} and ${rival} could be the ${part.name}; keep one`, {
        file: folder,
      });
    if (file) found[part.name] = join(folder, file);
  }
  return found;
}

function inputsUnder(
  folder: string,
  prefix: string,
  parts: readonly InputPart[],
  seen: Set<string>,
): SuiteInput[] {
  if (seen.has(realpathSync(folder))) return [];
  const above = new Set(seen).add(realpathSync(folder));
  return entriesOf(folder).flatMap((entry) => {
    const path = join(folder, entry);
    if (isFolder(path)) {
      const files = partsIn(path, parts);
      return files
        ? [{ name: prefix + entry, path, parts: files }]
        : inputsUnder(path, `${prefix}${entry}/`, parts, above);
    }
    return INPUT_EXTENSIONS.includes(extname(entry).toLowerCase())
      ? [{ name: prefix + parse(entry).name, path }]
      : [];
  });
}

/** One input, or all those under a folder, in the order of their paths. `parts` tells a folder that is one input. */
export function findInputs(path: string, parts: readonly InputPart[] = []): SuiteInput[] {
  if (!isFolder(path)) return [{ name: parse(path).name, path }];
  const files = partsIn(path, parts);
  if (files) return [{ name: basename(resolve(path)), path, parts: files }];

  const inputs = inputsUnder(path, '', parts, new Set());
  if (inputs.length === 0)
    throw new InputError(`holds no inputs (${listed(INPUT_EXTENSIONS)} files)`, { file: path });
  const paths = new Map<string, string>();
  for (const input of inputs) {
    const rival = paths.get(input.name);
    if (rival) throw new InputError(`has the same case name as ${rival}; rename one`, { file: input.path });
    paths.set(input.name, input.path);
  }
  return inputs;
}

export function readInput({ path, parts }: SuiteInput): GameInput {
  if (!parts) return readText(path);
  return { parts: Object.fromEntries(Object.entries(parts).map(([name, file]) => [name, readText(file)])) };
}

function candidatesFor(input: SuiteInput, folder: string): string[] {
  const stem = join(folder, input.name);
  const paths = [
    join(dirname(stem), `${basename(input.path)}.res`),
    ...EXPECTED_EXTENSIONS.map((ending) => stem + ending),
  ];
  return [...new Set(paths)].filter((path) => resolve(path) !== resolve(input.path));
}

/** The file under a folder that pairs with an input, if there is one. */
export function pairedFile(input: SuiteInput, folder: string): string | undefined {
  const [path, rival] = candidatesFor(input, folder).filter((candidate) => existsSync(candidate));
  if (rival) throw new InputError(`pairs with both ${path!} and ${rival}; keep one`, { file: input.path });
  return path;
}

export function expectedFile(input: SuiteInput, folder: string): string {
  const path = pairedFile(input, folder);
  if (path !== undefined) return path;
  const names = candidatesFor(input, folder).map((candidate) => basename(candidate));
  const reason = `has no expected file; looked for ${listed(names)} in ${dirname(join(folder, input.name))}`;
  throw new InputError(reason, { file: input.path });
}
