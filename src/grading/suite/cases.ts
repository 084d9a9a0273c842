import { basename, dirname, join, relative } from 'node:path';
import { readBytes, readText } from '../../core/files.ts';
import type { Game } from '../../core/game.ts';
import { InputError, type Warn } from '../../core/input-error.ts';
import { decode, isUtf16, toPlainUtf8 } from '../../core/text-file.ts';
import { counted } from '../../core/wording.ts';
import type { Course } from '../course/course.ts';
import { computeOutputLimit } from '../programs/output-file.ts';
import type { ProgramInput } from '../programs/program.ts';
import { mentions } from '../programs/shell.ts';
import { isFolder, type SuiteInput } from './inputs.ts';
import { readJson } from './json.ts';
import { findFilesFolder, warnOfJudging } from './kattis.ts';
import { pairSuite } from './pairs.ts';
import { SideFiles } from './side-files.ts';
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

/** Refuses an expected file that no right output could match. */
function checkExpected({ expected, expectedPath }: Case, { compare, checker }: Course): void {
  if (compare === 'json') readJson(expectedPath, expected);
  // Text may hold a stray zero byte, but starts with one only in UTF-16 that lacks its byte-order mark.
  else if (compare !== 'exact' && checker === undefined && expected.subarray(0, 2).includes(0))
    decode(expectedPath, expected);
}

/** Under `--compare exact` the files are taken byte for byte, which is seldom meant of those in UTF-16. */
function warnOfUtf16(cases: readonly Case[], onWarning?: Warn): void {
  const [first, ...others] = cases.flatMap(({ source, input, expected, expectedPath }) => [
    ...[...input.files].flatMap(([path, content]) =>
      isUtf16(Buffer.from(content)) ? [join(dirname(source.path), path)] : [],
    ),
    ...(isUtf16(expected) ? [expectedPath] : []),
  ]);
  if (!first) return;
  const also = others.length > 0 ? ` (like ${counted(others.length, 'other file')})` : '';
  onWarning?.(`${first} is in UTF-16${also}; unless programs must use that, save it as UTF-8`);
}

export function loadCases(game: Game, course: Course, onWarning?: Warn): Case[] {
  const { inputs, expected, inputNames, expectedNames, weights } = course;
  requireFolder(inputs, '--inputs');
  requireFolder(expected, '--expected');
  const pairs = pairSuite(inputs, expected, { parts: game.parts, inputNames, expectedNames, onWarning });
  const sources = pairs.map(({ input }) => input);
  const command = course.run ?? course.args;
  const inParts = sources.find(({ parts }) => parts);
  if (inParts && command !== undefined && !mentions(command, 'input'))
    throw new InputError(
      `is a folder, which cannot come on stdin; put {input} in ${course.run === undefined ? '--args' : '--run'}`,
      { file: inParts.path },
    );
  const points = weights === undefined ? undefined : readWeights(readText(weights), sources, onWarning);

  const isExact = course.compare === 'exact';
  // A right program fails on the byte-order mark or the UTF-16 in which the teacher's editor saved an input.
  const readForProgram = (file: string): Buffer => (isExact ? readBytes(file) : toPlainUtf8(readBytes(file)));
  const sideFiles = new SideFiles(command, readForProgram);
  const cases = pairs.map(({ input: source, expectedPath }): Case => {
    const bytes = readBytes(expectedPath);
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
    return { name, points: points?.get(name) ?? 1, source, input, expected: bytes, expectedPath };
  });
  for (const one of cases) checkExpected(one, course);
  warnOfJudging(sources[0]!.path, course, onWarning);
  if (isExact) warnOfUtf16(cases, onWarning);
  const [unused] = sideFiles.unused();
  if (unused !== undefined && (course.run ?? course.language) !== undefined)
    onWarning?.(`no input names ${unused}, so no program gets it; if they need it, pass it with --include`);
  return cases;
}
