import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';
import { onPath, readBytes, readText } from '../../core/files.ts';
import { isScenarioPath } from '../../core/game-input.ts';
import type { Game } from '../../core/game.ts';
import { InputError, unlessRefused, type Warn } from '../../core/input-error.ts';
import { given } from '../../core/lists.ts';
import { decode, isUtf16, toPlainUtf8 } from '../../core/text-file.ts';
import { counted } from '../../core/wording.ts';
import { readYaml } from '../../core/yaml.ts';
import type { Course, PartialCourse } from '../course/course.ts';
import { computeOutputLimit } from '../programs/output-file.ts';
import type { ProgramInput } from '../programs/program.ts';
import { mentions } from '../programs/shell.ts';
import { isFolder, type SuiteInput } from './inputs.ts';
import { readJson } from './json.ts';
import { findFilesFolder, warnOfJudging } from './kattis.ts';
import { pairSuite, type Pair } from './pairs.ts';
import { CaseFinder } from './patterns.ts';
import { readWeights } from './weights.ts';

const GOES_ON = /^[./]?[\p{L}\p{N}_-]/u;

/** Whether a text holds a path whole: `_maps/cove.txt` holds neither `_maps` nor `_maps/cove`. */
function holdsPath(text: string, path: string): boolean {
  for (let at = text.indexOf(path); at !== -1; at = text.indexOf(path, at + 1)) {
    const after = text.slice(at + path.length, at + path.length + 2);
    if (!/\w/.test(text.charAt(at - 1)) && !GOES_ON.test(after)) return true;
  }
  return false;
}

/** Each object is visited once, since YAML's aliases can repeat one without end. */
function collectStrings(data: unknown, seen = new Set<object>()): string[] {
  if (typeof data === 'string') return [data];
  if (!(data instanceof Object) || seen.has(data)) return [];
  seen.add(data);
  return Object.entries(data)
    .flat()
    .flatMap((child) => collectStrings(child, seen));
}

/** In a scenario, a path may be spelled with escapes, and a comment names nothing. */
function readSearchableText(path: string, content: Buffer): string {
  const data = isScenarioPath(path) ? unlessRefused(() => readYaml(decode(path, content)).data) : undefined;
  return data === undefined ? content.toString() : collectStrings(data).join('\n');
}

const listEntries = (folder: string): string[] => onPath('read', folder, () => readdirSync(folder)).sort();

/** The files under `name` that a text names, by their own paths or by that of a folder around them. */
function listNamedFiles(folder: string, name: string, text: string, isInNamed = false): string[] {
  if (!isInNamed && !text.includes(name)) return [];
  const [path, isNamed] = [join(folder, name), isInNamed || holdsPath(text, name)];
  if (!isFolder(path)) return isNamed ? [path] : [];
  return listEntries(path).flatMap((entry) => listNamedFiles(folder, `${name}/${entry}`, text, isNamed));
}

/**
 * What lies beside the inputs under names that start with `_` may hold answers, so a case gets only what it names.
 * It also gets all of its own folder `NAME.files`.
 */
export class SideFiles {
  private readonly entries = new Map<string, string[]>();
  private readonly contents = new Map<string, Buffer>();

  /** Every case gets the side files that `command` names. */
  constructor(
    private readonly command = '',
    private readonly read = readBytes,
  ) {}

  /** The paths and contents of an input and of its side files. */
  withInput(input: string): (readonly [string, Buffer])[] {
    const content = this.read(input);
    const folder = dirname(input);
    const entries = this.entries.get(folder) ?? listEntries(folder).filter((name) => name.startsWith('_'));
    this.entries.set(folder, entries);
    const text = entries.length === 0 ? '' : `${this.command}\n${readSearchableText(input, content)}`;
    const named = [
      ...entries.flatMap((name) => listNamedFiles(folder, name, text)),
      ...given(findFilesFolder(input)).flatMap((name) => listNamedFiles(folder, name, text, true)),
    ];
    for (const path of named) if (!this.contents.has(path)) this.contents.set(path, this.read(path));
    return [[input, content], ...named.map((path) => [path, this.contents.get(path)!] as const)];
  }

  /** The files right beside the inputs that none has named. */
  unused(): string[] {
    return [...this.entries]
      .flatMap(([folder, names]) => names.map((name) => join(folder, name)))
      .filter((path) => !this.contents.has(path) && unlessRefused(() => !isFolder(path)));
  }
}

/** A case is read whole before any program runs, so nothing that a program does can change it. */
export interface Case {
  readonly name: string;
  readonly points: number;
  /** True if students may see only the verdict and the points. */
  readonly isHidden: boolean;
  readonly source: SuiteInput;
  readonly input: ProgramInput;
  readonly expected: Buffer;
  readonly expectedPath: string;
}

function requireFolder(path: string, what: string): void {
  if (!isFolder(path)) throw new InputError(`is not a folder, as ${what} must be`, { file: path });
}

/** Refuses an expected file that no right output could match. */
export function refuseUnmatchable(
  { expected, expectedPath }: Case,
  { compare, checker }: PartialCourse,
): void {
  if (compare === 'json') readJson(expectedPath, expected);
  // Text may hold a stray zero byte, but starts with one only in UTF-16 that lacks its byte-order mark.
  else if (compare !== 'exact' && checker === undefined && expected.subarray(0, 2).includes(0))
    decode(expectedPath, expected);
}

/** Under `--compare exact` the files are taken byte for byte, which is seldom meant of those in UTF-16. */
function warnOfUtf16(cases: readonly Case[], onWarning?: Warn): void {
  const [first, ...others] = cases.flatMap(({ source, input, expected, expectedPath }) => [
    ...[...input.files].flatMap(([path, content]) =>
      typeof content !== 'string' && isUtf16(content) ? [join(dirname(source.path), path)] : [],
    ),
    ...(isUtf16(expected) ? [expectedPath] : []),
  ]);
  if (!first) return;
  const also = others.length > 0 ? ` (like ${counted(others.length, 'other file')})` : '';
  onWarning?.(`${first} is in UTF-16${also}; unless programs must use that, save it as UTF-8`);
}

export function loadCases(game: Game, course: Course, onWarning?: Warn): Case[] {
  const { inputs, expected, inputNames, expectedNames } = course;
  requireFolder(inputs, '--inputs');
  requireFolder(expected, '--expected');
  const pairs = pairSuite(inputs, expected, { parts: game.parts, inputNames, expectedNames, onWarning });
  return readCases(pairs, course, { onWarning });
}

/** For an update, an expected file may hold anything, and one that is missing counts as empty. */
export function readCases(
  pairs: readonly Pair[],
  course: PartialCourse,
  { onWarning, isUpdate }: { readonly onWarning?: Warn | undefined; readonly isUpdate?: boolean },
): Case[] {
  const { weights } = course;
  const sources = pairs.map(({ input }) => input);
  const command = course.run ?? course.args;
  const inParts = sources.find(({ parts }) => parts);
  if (inParts && command !== undefined && course.inputDir === undefined && !mentions(command, 'input'))
    throw new InputError(
      `is a folder, which cannot come on stdin; put {input} in ${course.run === undefined ? '--args' : '--run'}`,
      { file: inParts.path },
    );
  const points = weights === undefined ? undefined : readWeights(readText(weights), sources, onWarning);
  const finder = new CaseFinder(sources);
  const hidden = new Set(course.hidden.flatMap((pattern) => finder.find(pattern, { file: '--hidden' })));

  const isExact = course.compare === 'exact';
  // A right program fails on the byte-order mark or the UTF-16 in which the teacher's editor saved an input.
  const readForProgram = (file: string): Buffer => (isExact ? readBytes(file) : toPlainUtf8(readBytes(file)));
  const sideFiles = new SideFiles(command, readForProgram);
  const cases = pairs.map(({ input: source, expectedPath }): Case => {
    const bytes = isUpdate && !existsSync(expectedPath) ? Buffer.alloc(0) : readBytes(expectedPath);
    const { name, path, parts } = source;
    const files = parts
      ? Object.values(parts).map((file) => [file, readForProgram(file)] as const)
      : sideFiles.withInput(path);
    const input = {
      path: basename(path),
      files: new Map(files.map(([file, content]) => [relative(dirname(path), file), content])),
      workingFiles: findFilesFolder(path),
      outputLimit: computeOutputLimit(bytes.length),
    };
    return {
      name,
      points: points?.get(name) ?? 1,
      isHidden: hidden.has(name),
      source,
      input,
      expected: bytes,
      expectedPath,
    };
  });
  if (!isUpdate) for (const one of cases) refuseUnmatchable(one, course);
  warnOfJudging(sources[0]!.path, course, onWarning);
  if (isExact) warnOfUtf16(cases, onWarning);
  const [unused] = sideFiles.unused();
  if (unused !== undefined && (course.run ?? course.language) !== undefined)
    onWarning?.(`no input names ${unused}, so no program gets it; if they need it, pass it with --include`);
  return cases;
}
