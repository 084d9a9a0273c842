import { existsSync, realpathSync } from 'node:fs';
import { basename, dirname, extname, join, relative, resolve } from 'node:path';
import type { InputPart } from '../../core/game.ts';
import { InputError, unlessRefused, type Warn } from '../../core/input-error.ts';
import { distinct, given } from '../../core/lists.ts';
import { counted, listed, quote } from '../../core/wording.ts';
import {
  EXPECTED_EXTENSIONS,
  FileFinder,
  filesUnder,
  hasInputName,
  isGroupSettings,
  locate,
  NO_INPUTS,
  onlyOne,
  refuseNamesakes,
  singleInput,
  usualNames,
  type SuiteInput,
} from './inputs.ts';
import { checkNaming, lowerExtension, matchStar, suggestNaming, withStar, type Naming } from './names.ts';

const MOST_NAMED = 10;

export interface Pair {
  readonly input: SuiteInput;
  readonly expectedPath: string;
}

export interface PairRequest extends Naming {
  /** What tells a folder that is one input. */
  readonly parts: readonly InputPart[];
  /** Pairs an input that has no expected file with the path that one should get. */
  readonly mayBeMissing?: boolean | undefined;
  readonly onWarning?: Warn | undefined;
}

interface Suite extends PairRequest {
  readonly inputs: string;
  readonly expected: string;
  /** All that lies among the inputs. */
  readonly files: readonly SuiteInput[];
  readonly finder: FileFinder;
}

const isReadme = ({ path }: SuiteInput): boolean => /^readme(\.|$)/i.test(basename(path));

const hasExpectedName = ({ path }: SuiteInput): boolean =>
  EXPECTED_EXTENSIONS.flat().some((extension) => lowerExtension(path).endsWith(extension));

/** Whether a file could be an input under some name that is not known yet. */
const couldBeInput = (file: SuiteInput): boolean =>
  !isReadme(file) && !isGroupSettings(file) && (hasInputName(file) || !hasExpectedName(file));

function listExpectedNames(input: SuiteInput, { inputNames, expectedNames }: Naming): string[][] {
  if (expectedNames === undefined) return [given(input.expectedName), ...usualNames(input)];
  const file = basename(input.path);
  const stars = inputNames === undefined ? [basename(input.name), file] : [matchStar(inputNames, file)!];
  return stars.map((star) => [withStar(expectedNames, star)]);
}

const findExpectedFiles = (input: SuiteInput, suite: Suite): string[] =>
  suite.finder.find(listExpectedNames(input, suite), input, suite.expected);

/** The files that are named like inputs. If there are none, the files with an extension that has expected files. */
function listCandidates(suite: Suite): SuiteInput[] {
  const { files, inputNames } = suite;
  const isPaired = (file: SuiteInput): boolean => findExpectedFiles(file, suite).length > 0;
  if (inputNames !== undefined)
    return files.filter(({ path }) => matchStar(inputNames, basename(path)) !== undefined);

  const paths = new Set(files.map(({ path }) => lowerExtension(path)));
  const isSettings = (file: SuiteInput): boolean =>
    isGroupSettings(file)
      ? suite.finder.find(usualNames(file).slice(0, 1), file, suite.expected).length === 0
      : /\.yaml$/i.test(file.path) && paths.has(file.path.replace(/yaml$/i, 'in'));
  const named = files.filter((file) => hasInputName(file) && !isSettings(file));
  if (named.length > 0) return named;

  const getKind = ({ name, path }: SuiteInput): string =>
    basename(path).slice(basename(name).length).toLowerCase();
  const others = files.filter(couldBeInput);
  const kinds = new Set(others.filter(isPaired).map(getKind));
  return others.filter((file) => kinds.has(getKind(file)));
}

/** Where inputs and expected files share a folder, the expected file of one input is no other input. */
function selectInputs(suite: Suite): SuiteInput[] {
  const candidates = listCandidates(suite);
  const expected = new Set(candidates.flatMap((file) => findExpectedFiles(file, suite)).map(locate));
  return candidates.filter(({ path }) => !expected.has(locate(path)));
}

/** One of a suite's two folders may lie inside the other, and is then no part of it. */
function passedOver(other: string, folder: string): Set<string> {
  const isOther = existsSync(other) && realpathSync(other) !== realpathSync(folder);
  return new Set(isOther ? [realpathSync(other)] : []);
}

/** Lists the expected files for advice and warnings only, so a folder that cannot be listed is no error. */
function listExpected({ inputs, expected }: Suite): SuiteInput[] {
  if (!existsSync(expected)) return [];
  return unlessRefused(() => filesUnder(expected, [], passedOver(inputs, expected))) ?? [];
}

function adviseOnNaming(suite: Suite, refused?: SuiteInput): string | undefined {
  const under = (folder: string, files: readonly SuiteInput[]): string[] =>
    files.map(({ path }) => relative(folder, path));
  const paired = selectInputs(suite).filter((input) => findExpectedFiles(input, suite).length > 0);
  return suggestNaming({
    inputs: under(suite.inputs, suite.files.filter(couldBeInput)),
    expected: under(suite.expected, listExpected(suite)),
    paired: new Set(under(suite.inputs, paired)),
    refused: refused && relative(suite.inputs, refused.path),
  });
}

function pairInput(input: SuiteInput, suite: Suite): Pair {
  const path = onlyOne(findExpectedFiles(input, suite), input);
  if (path !== undefined) {
    const isUsual =
      suite.expectedNames === undefined &&
      basename(path).toLowerCase() !== basename(input.path).toLowerCase();
    return { input: isUsual ? input : { ...input, expectedName: basename(path) }, expectedPath: path };
  }
  const folder = join(suite.expected, dirname(input.name));
  const names = distinct(listExpectedNames(input, suite).flat());
  if (suite.mayBeMissing) {
    const isNamed = (suite.expectedNames ?? input.expectedName) !== undefined;
    // Under `ref_*`, the expected file of `a.json` is `ref_a.json`, while that of `a.in` is no input and so `ref_a`.
    const keepsEnding = suite.expectedNames?.endsWith('*') && !/\.(in|ya?ml)$/i.test(input.path);
    const name = isNamed ? names.at(keepsEnding ? -1 : 0)! : `${basename(input.name)}.out`;
    return { input, expectedPath: join(folder, name) };
  }
  const others = names.filter((name) => resolve(folder, name) !== resolve(input.path));
  const looked = others.length > 0 ? `looked for ${listed(others)} in ${folder}` : 'it cannot be its own';
  throw new InputError(`has no expected file; ${adviseOnNaming(suite, input) ?? looked}`, {
    file: input.path,
  });
}

/** The files that are named like expected files, and are in no pair. */
function listUnpaired(suite: Suite, pairs: readonly Pair[]): string[] {
  const { inputs, expected, expectedNames } = suite;
  const used = new Set(
    pairs.flatMap(({ input, expectedPath }) => [resolve(input.path), resolve(expectedPath)]),
  );
  const kinds = new Set(pairs.map(({ expectedPath }) => extname(expectedPath).toLowerCase()));
  const hasNamesake = ({ path }: SuiteInput): boolean => {
    const namesake = join(inputs, relative(expected, path));
    return existsSync(namesake) && locate(namesake) !== locate(path) && !used.has(resolve(namesake));
  };
  const looksExpected = (file: SuiteInput): boolean =>
    expectedNames === undefined
      ? hasExpectedName(file) || kinds.has(extname(file.path).toLowerCase()) || hasNamesake(file)
      : matchStar(expectedNames, basename(file.path)) !== undefined;
  return listExpected(suite)
    .filter((file) => !used.has(resolve(file.path)) && !isReadme(file) && looksExpected(file))
    .map(({ path }) => path);
}

/** Pairs one input, or all those under a folder, with the expected files at the same places under another. */
export function pairSuite(inputs: string, expected: string, request: PairRequest): Pair[] {
  checkNaming(request);
  const { inputNames, onWarning } = request;
  const parts = inputNames === undefined ? request.parts : [];
  const single = singleInput(inputs, parts);
  const files = single ? [] : filesUnder(inputs, parts, passedOver(expected, inputs), onWarning);
  const suite = { ...request, inputs, expected, files, finder: new FileFinder() };
  if (single) return [pairInput(single, suite)];

  const found = selectInputs(suite);
  if (found.length === 0) {
    const reason = inputNames === undefined ? NO_INPUTS : `holds no inputs named ${quote(inputNames)}`;
    throw new InputError(given(reason, adviseOnNaming(suite)).join('; '), { file: inputs });
  }
  refuseNamesakes(found, 'rename one, or choose the inputs with --input-names');
  const pairs = found.map((input) => pairInput(input, suite));

  const unpaired = listUnpaired(suite, pairs);
  if (unpaired.length > 0) {
    const more = unpaired.length > MOST_NAMED ? [counted(unpaired.length - MOST_NAMED, 'other file')] : [];
    const names = listed([...unpaired.slice(0, MOST_NAMED), ...more]);
    onWarning?.(`no input pairs with ${names}, so ${unpaired.length > 1 ? 'they are' : 'it is'} left out`);
  }
  return pairs;
}
