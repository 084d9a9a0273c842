import { extname } from 'node:path';
import { distinct, given } from '../../core/lists.ts';
import { counted, listed } from '../../core/wording.ts';
import type { Obstacle, Submission } from '../class/submission.ts';
import type { PartialCourse } from '../course/course.ts';
import { choose, isMethod, layOut } from '../languages/copies.ts';
import type { Language, Main, Recipe } from '../languages/language.ts';
import { LANGUAGES, SOURCE_ENDINGS } from '../languages/languages.ts';
import {
  findUsedFiles,
  isOwnWork,
  makePackageTest,
  namesItsFolders,
  readSources,
  withPlainExtensions,
} from '../languages/sources.ts';
import { graderFault } from '../programs/machine.ts';
import { withScratch } from '../programs/scratch.ts';
import { Tree, type TreeEntry } from '../programs/tree.ts';
import type { Toolchain } from './toolchain.ts';

const MOST_PLANS = 8;
const DEFAULT_ARGS = '{input} {output}';
const BUILD_FILE = /^((gnu)?makefile|cmakelists\.txt|pom\.xml|build\.gradle)$/i;
/** Files such as a README, which may lie beside the one folder that holds all of the work. */
const COVER = /^(\.|(readme|licen[cs]e)[^/]*$|[^/]*\.(md|pdf)$)/i;

/** One way to grade a submission: a copy of the program, or the teacher's command in one of its folders. */
export interface Plan {
  /** The path of the folder or of the main source. If that source has several mains, the main's name follows. */
  readonly path: string;
  /** The student's files and the teacher's, as they are to lie in the folder that the program runs in. */
  readonly own: Tree;
  readonly included: Tree;
  /** What `{sources}` names and `--keep-sources` keeps. */
  readonly sources: Tree;
  /** `toolkit` is where the language's setup ran. Outputs already made have no recipe. */
  readonly recipe: ((toolkit: string) => Recipe) | undefined;
}

export interface Plans {
  /** Never empty. The likeliest copy, or the outermost folder, comes first. */
  readonly plans: readonly Plan[];
  /** What there is to choose from, as sentences. */
  readonly notes: readonly string[];
}

/** The one folder that holds all of the work, if there is one. */
function findWrapperFolder(tree: Tree): string | undefined {
  const [first, second] = tree.entries.filter(
    ({ path, stats }) =>
      !path.includes('/') && !(COVER.test(path) && (stats.isFile() || path.startsWith('.'))),
  );
  return first?.stats.isDirectory() && !second ? `${first.path}/` : undefined;
}

/** The student's sources in any language. One in a hidden folder counts if a source or a build file names that folder. */
function findOwnSources(tree: Tree, included: Tree): Tree {
  const replaced = new Set(included.entries.map(({ path }) => path));
  const isInPackage = makePackageTest(tree);
  const files = tree.files.filter((file) => !replaced.has(file.path) && !isInPackage(file));
  const isCode = ({ path }: TreeEntry): boolean => SOURCE_ENDINGS.has(extname(path).toLowerCase());
  const evident = files.filter((file) => isCode(file) && isOwnWork(file));
  const others = files.filter((file) => !isCode(file) || !isOwnWork(file));
  const used = findUsedFiles([...evident, ...others.filter(({ path }) => BUILD_FILE.test(path))], others, {
    imports: /(?:#\s*include\s*|\brequire\()["']([^"'\n]*)/g,
    isUsed: (file, words) => isCode(file) && !file.path.includes('.git/') && namesItsFolders(words, file),
  });
  return new Tree([...evident, ...used]);
}

function planByFolder(tree: Tree, included: Tree, { build, run }: PartialCourse): Plans {
  const recipe = run === undefined ? undefined : () => ({ builds: given(build), run });
  const plans: Plan[] = [];
  for (let path = '', own = tree; plans.length < MOST_PLANS;) {
    plans.push({ path, own, included, sources: findOwnSources(own, included), recipe });
    const wrapper = findWrapperFolder(own);
    if (wrapper === undefined) break;
    [path, own] = [path + wrapper, own.inside(wrapper)];
  }
  return { plans, notes: [] };
}

function explainNoSources(tree: Tree, { title, extensions, compiled }: Language): string {
  const files = tree.files.filter(isOwnWork).map(({ path }) => path);
  const lack = `The submission holds no ${title} source (${extensions[0]!}).`;
  if (files.length === 0) return `${lack} It is empty.`;
  if (files.some((path) => compiled?.test(path)))
    return `${lack} Hand in the sources, and not what is compiled from them.`;
  return `${lack} It holds ${listed(files.length > 3 ? [...files.slice(0, 3), 'more'] : files, 'and')}.`;
}

/** A class starts with a capital, so the last word of `app.Game.play` is a method's. `Game.java` is a file. */
const METHOD_NAME = /(^|\.)[A-Z][\w$]*\.(?!java$)[a-z_][\w$]*$/;

function explainNoMain(found: readonly Main[], { title, start }: Language, course: PartialCourse): string {
  const { main = '', language } = course;
  if (language === 'java' && METHOD_NAME.test(main))
    return `The program must start in ${main}, but the submission has no such method that is static and takes only strings.`;
  const paths = distinct(found.filter((one) => !isMethod(one)).map(({ source }) => source.path));
  if (paths.length === 0) return `No ${title} source has ${start}.`;
  return `The program must start in ${main}, but the submission starts only in ${listed(paths.slice(0, MOST_PLANS), 'and')}.`;
}

async function planByCopy(
  tree: Tree,
  included: Tree,
  language: Language,
  course: PartialCourse,
  toolchain: Toolchain,
): Promise<Plans | Obstacle> {
  const { title } = language;
  const sources = await toolchain.parse(await readSources(tree, language));
  if (sources.length === 0) return { reason: explainNoSources(tree, language), log: '' };
  const includedSources = await toolchain.parse(await readSources(included, language));
  // Both are searched together, since a student's file that the teacher's main imports is no program of its own.
  const all = language.findMains([...sources, ...includedSources]);
  const teachers = all.filter(({ source }) => includedSources.includes(source));
  const own = all.filter((main) => !teachers.includes(main));
  const mains = choose(own, teachers, course.main);
  if (mains.length === 0) return { reason: explainNoMain(own, language, course), log: '' };

  const plans = mains.slice(0, MOST_PLANS).map((main) => {
    const { copy, ...trees } = layOut(main, mains, { tree, sources, included, includedSources }, language);
    const recipe = (folder: string): Recipe =>
      language.makeRecipe(copy, { folder, args: course.args ?? DEFAULT_ARGS });
    const sharesFile = mains.some((other) => other !== main && other.source === main.source);
    return { path: main.source.path + (sharesFile ? ` (${main.name})` : ''), ...trees, recipe };
  });
  const paths = listed(
    plans.map(({ path }) => path),
    'and',
  );
  const note =
    mains.length === 1
      ? `The ${title} program starts in ${paths}.`
      : mains.length === plans.length
        ? `There are ${mains.length} ${title} programs, which start in ${paths}.`
        : `There are ${mains.length} ${title} programs. Only ${MOST_PLANS} are tried, which start in ${paths}.`;
  const isInPackage = makePackageTest(tree);
  const hasPackages = tree.files.some(
    (file) => isInPackage(file) && language.extensions.includes(extname(file.path)),
  );
  return {
    plans,
    notes: [note, ...(hasPackages ? ['It brings its own npm packages, which count as libraries.'] : [])],
  };
}

/** The ways in which a submission could be graded, or why there is none. It only reads. */
export async function listPlans(
  tree: Tree,
  included: Tree,
  course: PartialCourse,
  toolchain: Toolchain,
): Promise<Plans | Obstacle> {
  if (!course.language) return planByFolder(tree, included, course);
  const language = LANGUAGES[course.language];
  return planByCopy(
    withPlainExtensions(tree, language),
    withPlainExtensions(included, language),
    language,
    course,
    toolchain,
  );
}

function describe({ plans, notes }: Plans, { language }: PartialCourse): string[] {
  const { path, own, recipe } = plans.at(-1)!;
  if (language && plans.length > 1) return [...notes, 'The one that earns the most points would be graded.'];
  if (language) return [...notes, ...(recipe!('').notes ?? [])];
  const size = `It holds ${counted(own.files.length, 'file')}.`;
  return path === ''
    ? [size]
    : [size, `All of the work lies in ${path}, which is tried if the top gives no output.`];
}

/** What would be graded of a submission, or why nothing would, as sentences. It builds and runs nothing. */
export function preview(
  submission: Submission,
  included: Tree,
  course: PartialCourse,
  toolchain: Toolchain,
): Promise<string[]> {
  return withScratch(async (scratch) => {
    const opened = await submission.open(scratch);
    if ('reason' in opened) return [opened.reason];
    const found = await listPlans(await Tree.read(opened.folder, course.out), included, course, toolchain);
    return [...opened.notes, ...('reason' in found ? [found.reason] : describe(found, course))];
  }).catch((error: unknown) => [graderFault(error)]);
}
