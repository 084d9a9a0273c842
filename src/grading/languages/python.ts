import { shellWord } from '../../core/shell-word.ts';
import {
  folderOf,
  foundIn,
  PROGRAM_FOLDER,
  stemOf,
  type Language,
  type Main,
  type Source,
} from './language.ts';
import { scripted } from './scripted.ts';

const IMPORTS = /^[ \t]*(?:from|import) (.*)/gm;
/** The dots of `from ..heroes import Knight`. */
const RELATIVE_IMPORTS = /^[ \t]*from +(\.+)/gm;
/** The `game` of `from game.heroes import Knight`. */
const ABSOLUTE_IMPORTS = /^[ \t]*(?:from|import) +(\w+)/gm;

/** A program that imports from the package around it is a module of that package, and starts from the folder above. */
function inItsPackage({ source, root }: Main, sources: readonly Source[]): Main {
  const folders = source.path.split('/').slice(0, -1);
  const beside = sources.filter(({ path }) => path.startsWith(root));
  const isBeside = (name: string): boolean =>
    beside.some(({ path }) => path === `${root}${name}.py` || path.startsWith(`${root}${name}/`));
  const imported = new Set(beside.flatMap((one) => foundIn(one, ABSOLUTE_IMPORTS)));
  const depths = [
    ...foundIn(source, RELATIVE_IMPORTS).map((dots) => folders.length - dots.length),
    ...folders
      .filter((name) => imported.has(name) && !isBeside(name))
      .map((name) => folders.lastIndexOf(name)),
  ];
  const depth = Math.min(folders.length, ...depths);
  // An import from above the top makes the program's own folder the package.
  const packages = depth < 0 ? [PROGRAM_FOLDER, ...folders] : folders.slice(depth);
  return {
    source,
    name: [...packages, stemOf(source.path)].join('.'),
    root: [...folders.slice(0, Math.max(depth, 0)), ''].join('/'),
  };
}

const interpreter = (path: string): string =>
  `PYTHONUTF8=1 PYTHONHASHSEED=0 PYTHONPATH=${shellWord(path)} python3`;

const script = scripted('Python', interpreter('.'), ['.py'], IMPORTS);

export const python: Language = {
  ...script,
  compiled: /\.pyc$/i,
  // Python imports only files that end in `.py`.
  imports: undefined,
  withoutComments: (text) => text.replace(/^[ \t]*#.*/gm, ''),
  mainsOf: (sources) => script.mainsOf(sources).map((main) => inItsPackage(main, sources)),
  recipeOf(copy, toolkit) {
    const { source, name, root } = copy.main;
    if (name === stemOf(source.path)) return script.recipeOf(copy, toolkit);
    const path = `./${folderOf(source.path)}:./${root}:..`;
    return { builds: [], run: `${interpreter(path)} -m ${shellWord(name)} ${toolkit.args}` };
  },
};
