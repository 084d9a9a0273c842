import { basename, dirname, join } from 'node:path';
import { shellWord } from '../../core/shell-word.ts';
import {
  findAll,
  getFolder,
  getStem,
  PROGRAM_FOLDER,
  toArgument,
  toMain,
  withoutComments,
  type Language,
  type Main,
  type Source,
} from './language.ts';
import { isTest } from './sources.ts';

const isSetUp = ({ path }: Source): boolean => /^(__init__|setup|.*\.config)$/.test(getStem(path));

/** The names of the other files that some sources import, and of their folders. */
const listImported = (sources: readonly Source[], imports: RegExp): Set<string> =>
  new Set(
    sources.flatMap((source) =>
      findAll(source, imports)
        .flatMap((names) => names.match(/[^\s,./()]+/g) ?? [])
        .filter((name) => name !== getStem(source.path)),
    ),
  );

function findStarts(sources: readonly Source[], imports: RegExp): Source[] {
  const imported = listImported(sources, imports);
  // A file that only tests import may still be where the program starts.
  const used = listImported(
    sources.filter((source) => !isTest(source)),
    imports,
  );
  const isStart = (source: Source): boolean =>
    /__main__|require\.main/.test(source.text) ||
    getStem(source.path) === 'main' ||
    !(isTest(source) ? imported : used).has(getStem(source.path));
  const paths = new Set(sources.map(({ path }) => path));
  // `lib/index.js` beside `index.js` is no second copy, if something imports `lib`.
  const isPackage = ({ path }: Source): boolean =>
    imported.has(basename(dirname(path))) && paths.has(join(dirname(path), '..', basename(path)));
  const scripts = sources.filter((source) => !isSetUp(source) && !isPackage(source));
  // Where the imports go round in a circle, any file may be the start.
  return scripts.some(isStart) ? scripts.filter(isStart) : scripts;
}

/** A language that needs no build. `imports` finds each import, with what it names in its first group. */
export const scripted = (
  title: string,
  interpreter: string,
  extensions: readonly string[],
  imports: RegExp,
  lacks: RegExp,
): Language => ({
  title,
  extensions,
  start: 'a program in it; put yours in a file named main',
  tools: [interpreter.split(' ').at(-1)!],
  setup: { command: `${interpreter} trial`, files: { trial: '' } },
  imports,
  lacks: [lacks],
  withoutComments,
  findMains: (sources) => findStarts(sources, imports).map(toMain),
  makeRecipe: ({ main }, { args }) => ({
    builds: [],
    run: `${interpreter} ${toArgument(main.source.path)} ${args}`,
  }),
});

const IMPORTS = /^[ \t]*(?:from|import) (.*)/gm;
/** The dots of `from ..shapes import Circle`. */
const RELATIVE_IMPORTS = /^[ \t]*from +(\.+)/gm;
/** The `game` of `from game.shapes import Circle`. */
const ABSOLUTE_IMPORTS = /^[ \t]*(?:from|import) +(\w+)/gm;

/** A program that imports from the package around it is a module of that package, and starts from the folder above. */
function inItsPackage({ source, root }: Main, sources: readonly Source[]): Main {
  const folders = source.path.split('/').slice(0, -1);
  const beside = sources.filter(({ path }) => path.startsWith(root));
  const isBeside = (name: string): boolean =>
    beside.some(({ path }) => path === `${root}${name}.py` || path.startsWith(`${root}${name}/`));
  const imported = new Set(beside.flatMap((one) => findAll(one, ABSOLUTE_IMPORTS)));
  const depths = [
    ...findAll(source, RELATIVE_IMPORTS).map((dots) => folders.length - dots.length),
    ...folders
      .filter((name) => imported.has(name) && !isBeside(name))
      .map((name) => folders.lastIndexOf(name)),
  ];
  const depth = Math.min(folders.length, ...depths);
  // An import from above the top makes the program's own folder the package.
  const packages = depth < 0 ? [PROGRAM_FOLDER, ...folders] : folders.slice(depth);
  return {
    source,
    name: [...packages, getStem(source.path)].join('.'),
    root: [...folders.slice(0, Math.max(depth, 0)), ''].join('/'),
  };
}

const interpreter = (path: string): string =>
  `PYTHONUTF8=1 PYTHONHASHSEED=0 PYTHONPATH=${shellWord(path)} python3`;

const script = scripted(
  'Python',
  interpreter('.'),
  ['.py'],
  IMPORTS,
  /^ModuleNotFoundError: No module named '(.+?)'/gm,
);

export const python: Language = {
  ...script,
  compiled: /\.pyc$/i,
  // Python imports only files that end in `.py`.
  imports: undefined,
  withoutComments: (text) => text.replace(/^[ \t]*#.*/gm, ''),
  findMains: (sources) => script.findMains(sources).map((main) => inItsPackage(main, sources)),
  makeRecipe(copy, toolkit) {
    const { source, name, root } = copy.main;
    if (name === getStem(source.path)) return script.makeRecipe(copy, toolkit);
    const path = `./${getFolder(source.path)}:./${root}:..`;
    return { builds: [], run: `${interpreter(path)} -m ${shellWord(name)} ${toolkit.args}` };
  },
};
