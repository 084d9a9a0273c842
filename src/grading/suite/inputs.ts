import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, parse, resolve } from 'node:path';
import { onPath, readText } from '../../core/files.ts';
import type { GameInput } from '../../core/game-input.ts';
import type { InputPart } from '../../core/game.ts';
import { InputError, unlessRefused, type Warn } from '../../core/input-error.ts';
import { distinct, given, groupBy } from '../../core/lists.ts';
import { listed } from '../../core/wording.ts';
import { findPackage, GROUP_SETTINGS, selectCaseEntries } from './kattis.ts';
import { lowerExtension } from './names.ts';

const INPUT_EXTENSIONS = ['.in', '.txt', '.yaml', '.yml', '.json'];
/** A file of the first list wins over one of the second. */
export const EXPECTED_EXTENSIONS = [
  ['.res', '.ref', '.out', '.txt'],
  ['.ans', '.ok'],
] as const;

export const NO_INPUTS = `holds no inputs (${listed(INPUT_EXTENSIONS)} files)`;

/** One input of a suite. */
export interface SuiteInput {
  /** Its path under the suite's folder, with `/` and without its extension. */
  readonly name: string;
  /** Its file, or the folder of its parts. */
  readonly path: string;
  /** For a folder, the file of each part. */
  readonly parts?: Readonly<Record<string, string>>;
  /** The name of its expected file, where a Kattis package or `--expected-names` gave it, or it is the input's own. */
  readonly expectedName?: string | undefined;
}

export const isFolder = (path: string): boolean => onPath('read', path, () => statSync(path).isDirectory());

function listVisibleEntries(folder: string): string[] {
  return onPath('read', folder, () => readdirSync(folder))
    .filter((entry) => !/^[._]/.test(entry))
    .sort();
}

/** The files of a folder that holds an input in parts, or undefined for any other folder. */
function findParts(folder: string, parts: readonly InputPart[]): Record<string, string> | undefined {
  const entries = listVisibleEntries(folder);
  const listPartFiles = ({ name }: InputPart): string[] =>
    entries.filter((entry) =>
      ['', '.csv', '.tsv', '.txt'].some((extension) => entry.toLowerCase() === name + extension),
    );
  if (parts.length === 0 || parts.some((part) => part.required && listPartFiles(part).length === 0))
    return undefined;
  const found: Record<string, string> = {};
  for (const part of parts) {
    const [file, rival] = listPartFiles(part);
    if (rival)
      throw new InputError(`both ${file!} and ${rival} could be the ${part.name}; keep one`, {
        file: folder,
      });
    if (file) found[part.name] = join(folder, file);
  }
  return found;
}

/** The `1` of `test.1` is no extension, or all such cases would have one name. */
const dropExtension = (entry: string): string => (/\.\d+$/.test(entry) ? entry : parse(entry).name);

/** All that could be an input under a folder, in the order of their paths. The real paths in `skipped` are passed over. */
export function filesUnder(
  top: string,
  parts: readonly InputPart[] = [],
  skipped: ReadonlySet<string> = new Set(),
  onWarning?: Warn,
): SuiteInput[] {
  function walk(folder: string, prefix: string, seen: ReadonlySet<string>): SuiteInput[] {
    if (seen.has(realpathSync(folder))) return [];
    const above = new Set(seen).add(realpathSync(folder));
    const isInPackage = findPackage(folder) !== undefined;
    return selectCaseEntries(folder, listVisibleEntries(folder), onWarning).flatMap((entry) => {
      const [path, stem] = [join(folder, entry), dropExtension(entry)];
      if (!isFolder(path))
        return [{ name: prefix + stem, path, ...(isInPackage && { expectedName: `${stem}.ans` }) }];
      const files = findParts(path, parts);
      return files ? [{ name: prefix + entry, path, parts: files }] : walk(path, `${prefix}${entry}/`, above);
    });
  }
  return walk(top, '', skipped);
}

/** The input that a path is, unless it is a folder of inputs. */
export function singleInput(path: string, parts: readonly InputPart[]): SuiteInput | undefined {
  if (!isFolder(path)) return { name: parse(path).name, path };
  const files = findParts(path, parts);
  return files && { name: basename(resolve(path)), path, parts: files };
}

export const isGroupSettings = ({ path }: SuiteInput): boolean =>
  GROUP_SETTINGS.includes(lowerExtension(basename(path)));

export const hasInputName = ({ path, parts }: SuiteInput): boolean =>
  parts !== undefined || INPUT_EXTENSIONS.includes(extname(path).toLowerCase());

export function refuseNamesakes(inputs: readonly SuiteInput[], advice = 'rename one'): void {
  const paths = new Map<string, string>();
  for (const { name, path } of inputs) {
    const rival = paths.get(name);
    if (rival) throw new InputError(`has the same case name as ${rival}; ${advice}`, { file: path });
    paths.set(name, path);
  }
}

/** One input, or all those under a folder, in the order of their paths. `parts` tells a folder that is one input. */
export function findInputs(path: string, parts: readonly InputPart[] = []): SuiteInput[] {
  const single = singleInput(path, parts);
  if (single) return [single];
  const inputs = filesUnder(path, parts).filter((file) => hasInputName(file) && !isGroupSettings(file));
  if (inputs.length === 0) throw new InputError(NO_INPUTS, { file: path });
  refuseNamesakes(inputs);
  return inputs;
}

export function readInput({ path, parts }: SuiteInput): GameInput {
  if (!parts) return readText(path);
  return { parts: Object.fromEntries(Object.entries(parts).map(([name, file]) => [name, readText(file)])) };
}

/** The names that pair with an input by default, in ranks from the first choice to the last. */
export function usualNames({ name, path, parts }: SuiteInput): string[][] {
  const [stem, file] = [basename(name), basename(path)];
  const [first, second] = EXPECTED_EXTENSIONS;
  return [
    [`${file}.res`, ...first.map((ending) => stem + ending)],
    [...second.map((ending) => stem + ending), `${file}.ref`, `${file}.out`],
    parts ? [] : [file],
  ];
}

/** One spelling of a path, whatever links lead to its folder. */
export const locate = (path: string): string => join(realpathSync.native(dirname(path)), basename(path));

/** Finds the files that pair with inputs. It lists each folder once at most. */
export class FileFinder {
  private readonly listings = new Map<string, Map<string, string[]>>();

  /** The files in the first rank of names that has any, at the input's own place under a folder. */
  find(ranks: readonly (readonly string[])[], input: SuiteInput, top: string): string[] {
    const folder = join(top, dirname(input.name));
    const asSpelled = (name: string): string[] => (existsSync(join(folder, name)) ? [name] : []);
    const inAnyCase = (name: string): string[] => {
      const spellings = this.listSpellings(folder, name);
      // Where `a.in` and `A.in` are two cases, `a.out` must not serve both.
      const hasTwin = (): boolean => this.listSpellings(dirname(input.path), basename(input.path)).length > 1;
      return spellings.filter((other) => lowerExtension(other) === lowerExtension(name) || !hasTwin());
    };
    for (const lookUp of [asSpelled, inAnyCase]) {
      for (const names of ranks) {
        const found = distinct(names.flatMap(lookUp))
          .map((name) => join(folder, name))
          .filter((path) => existsSync(path) && locate(path) !== locate(input.path));
        if (found.length > 0) return found;
      }
    }
    return [];
  }

  /** The entries of a folder that have a name in any letter case. */
  private listSpellings(folder: string, name: string): string[] {
    if (!this.listings.has(folder)) {
      const entries = unlessRefused(() => listVisibleEntries(folder)) ?? [];
      this.listings.set(
        folder,
        groupBy(entries, (entry) => entry.toLowerCase()),
      );
    }
    return this.listings.get(folder)!.get(name.toLowerCase()) ?? [];
  }
}

export function onlyOne([path, rival]: readonly string[], input: SuiteInput): string | undefined {
  if (rival) throw new InputError(`pairs with both ${path!} and ${rival}; keep one`, { file: input.path });
  return path;
}

/** The recorded output under a folder that pairs with an input, if there is one. */
export function pairedFile(input: SuiteInput, folder: string): string | undefined {
  // Beside a student's outputs, `1.in` is a copy of the input, unless the expected file is named so too.
  const usual = usualNames(input).map((names) =>
    names.filter((name) => extname(name).toLowerCase() !== '.in'),
  );
  return onlyOne(new FileFinder().find([given(input.expectedName), ...usual], input, folder), input);
}
