import { existsSync, readdirSync, statSync } from 'node:fs';
import { basename, dirname, extname, join, resolve } from 'node:path';
import { onPath, readBytes } from '../../core/files.ts';
import type { Warn } from '../../core/input-error.ts';
import { groupBy } from '../../core/lists.ts';
import type { PartialCourse } from '../course/course.ts';
import { lowerExtension } from './names.ts';

// The parts of a Kattis problem package that look like cases and are none, by version 2025-09 of its format.

const CASE_FOLDERS = ['sample', 'secret'];
/** The folders that test a package's validators, with the files that each input has there, sorted. */
const VALIDATOR_TESTS = new Map([
  ['invalid_input', '.in'],
  ['invalid_output', '.ans .in .out'],
  ['valid_output', '.ans .in .out'],
]);
/** The settings of a group of cases. */
export const GROUP_SETTINGS = ['testdata.yaml', 'test_group.yaml'];
/** Settings and descriptions, which any input may have beside it. */
const NOTES = ['.yaml', '.desc', '.hint'];

const holdsFolder = (folder: string, name: string): boolean =>
  existsSync(join(folder, name)) && statSync(join(folder, name)).isDirectory();

const isPackage = (folder: string): boolean =>
  existsSync(join(folder, 'problem.yaml')) &&
  CASE_FOLDERS.some((name) => holdsFolder(join(folder, 'data'), name));

const isPackageData = (folder: string): boolean =>
  basename(resolve(folder)) === 'data' && isPackage(resolve(folder, '..'));

/** The package whose `data/sample` or `data/secret` a path is, or lies under. */
export function findPackage(inside: string): string | undefined {
  for (let path = inside; resolve(path) !== resolve(path, '..'); path = join(path, '..'))
    if (CASE_FOLDERS.includes(basename(resolve(path))) && isPackageData(join(path, '..')))
      return join(path, '../..');
  return undefined;
}

/** For each `.in` file under a folder, the sorted extensions of the files of its name, such as `.ans .in`. */
function listFileSets(folder: string): string[] {
  const paths = onPath('read', folder, () => readdirSync(folder, { recursive: true, encoding: 'utf8' }));
  const byStem = groupBy(paths.map(lowerExtension), (path) => path.replace(/\.[^./]+$/, ''));
  return [...byStem.values()]
    .map((files) => files.map(extname).filter((extension) => !NOTES.includes(extension)))
    .filter((extensions) => extensions.includes('.in'))
    .map((extensions) => extensions.sort().join(' '));
}

/** For a `data` folder without its package. Any suite may have real cases of invalid input, so the name is not enough. */
function testsValidators(data: string, name: string): boolean {
  const fileSet = VALIDATOR_TESTS.get(name);
  if (fileSet === undefined || !holdsFolder(data, name)) return false;
  const hasAnswers = (cases: string): boolean =>
    holdsFolder(data, cases) && listFileSets(join(data, cases)).some((files) => files.includes('.ans'));
  return CASE_FOLDERS.some(hasAnswers) && listFileSets(join(data, name)).every((files) => files === fileSet);
}

/** The name of the folder of side files that an input may have beside it: `1.files` for `1.in`. */
export function findFilesFolder(input: string): string | undefined {
  if (!lowerExtension(input).endsWith('.in')) return undefined;
  const name = `${basename(input, extname(input))}.files`;
  return holdsFolder(dirname(input), name) ? name : undefined;
}

/** Keeps the entries of a folder that may be, or hold, the files of cases. */
export function selectCaseEntries(folder: string, entries: readonly string[], onWarning?: Warn): string[] {
  if (isPackage(folder)) return ['data'];
  if (isPackageData(folder)) {
    const isKnown = (name: string): boolean => CASE_FOLDERS.includes(name) || VALIDATOR_TESTS.has(name);
    for (const name of entries.filter((entry) => holdsFolder(folder, entry) && !isKnown(entry)))
      onWarning?.(`${join(folder, name)} is left out: a Kattis package has cases only in sample and secret`);
    return entries.filter((entry) => CASE_FOLDERS.includes(entry));
  }

  const validatorTests = entries.filter((entry) => testsValidators(folder, entry));
  for (const name of validatorTests)
    onWarning?.(
      `${join(folder, name)} is left out as tests of a Kattis package's validators; rename it if it holds cases`,
    );
  const sideFolders = new Set(entries.map((entry) => findFilesFolder(join(folder, entry))));
  const others = entries.filter((entry) => !validatorTests.includes(entry) && !sideFolders.has(entry));
  // A package's `1.out` is only what its statement shows.
  return findPackage(folder)
    ? others.filter((entry) => /\.(in|ans)$/i.test(entry) || holdsFolder(folder, entry))
    : others;
}

/** Warns if a Kattis package has a validator or a tolerance that the teacher's options leave unused. */
export function warnOfJudging(input: string, { checker, tolerance }: PartialCourse, onWarning?: Warn): void {
  const root = findPackage(input);
  if (root === undefined || checker !== undefined) return;
  const validator = ['output_validator', 'output_validators'].find((name) => holdsFolder(root, name));
  if (validator) onWarning?.(`${join(root, validator)} is not used unless you name it in --checker`);
  const data = join(root, 'data');
  const groupSettings = readdirSync(data, { recursive: true, encoding: 'utf8' })
    .filter((path) => GROUP_SETTINGS.includes(basename(path)))
    .map((path) => join(data, path));
  const tolerant = [join(root, 'problem.yaml'), ...groupSettings.sort()].find((path) =>
    /^[^#\n]*float_\w*tolerance/m.test(readBytes(path).toString()),
  );
  if (tolerant && tolerance === undefined)
    onWarning?.(`${tolerant} sets a tolerance, which is not used unless you give it as --tolerance`);
}
