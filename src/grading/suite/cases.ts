import { basename, dirname, relative } from 'node:path';
import { readBytes, readText } from '../../core/files.ts';
import type { Game } from '../../core/game.ts';
import { InputError } from '../../core/input-error.ts';
import type { Warn } from '../../core/warnings.ts';
import { counted } from '../../core/wording.ts';
import type { Course } from '../course/course.ts';
import { outputLimitFor } from '../programs/output-file.ts';
import type { ProgramInput } from '../programs/program.ts';
import { mentions } from '../programs/shell.ts';
import { fromUtf16 } from './encoding.ts';
import { isFolder, type SuiteInput } from './inputs.ts';
import { readJson } from './json.ts';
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

/** Refuses an expected file that no output could match, and tells of those in UTF-16. */
function checkExpected(cases: readonly Case[], { compare }: Course, onWarning?: Warn): void {
  if (compare === 'json')
    for (const { expected, expectedPath } of cases) readJson(expectedPath, fromUtf16(expected) ?? expected);
  const [first, ...others] = cases.filter(({ expected }) => fromUtf16(expected));
  if (!first) return;
  const also = others.length > 0 ? ` (like ${counted(others.length, 'other expected file')})` : '';
  onWarning?.(`${first.expectedPath} is in UTF-16${also}; unless programs must write that, save it as UTF-8`);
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

  const sideFiles = new SideFiles(command);
  const cases = pairs.map(({ input: source, expectedPath }): Case => {
    const bytes = readBytes(expectedPath);
    const { name, path, parts } = source;
    const files = parts
      ? Object.values(parts).map((file) => [file, readBytes(file)] as const)
      : sideFiles.withInput(path);
    const input = {
      path: basename(path),
      files: new Map(files.map(([file, content]) => [relative(dirname(path), file), content])),
      outputLimit: outputLimitFor(bytes.length),
    };
    return { name, points: points?.get(name) ?? 1, source, input, expected: bytes, expectedPath };
  });
  checkExpected(cases, course, onWarning);
  const [unused] = sideFiles.unused();
  if (unused !== undefined && (course.run ?? course.language) !== undefined)
    onWarning?.(`no input names ${unused}, so no program gets it; if they need it, pass it with --include`);
  return cases;
}
