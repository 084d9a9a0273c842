import { basename, dirname, join, parse } from 'node:path';
import { distinct } from '../../core/lists.ts';
import { shellWord } from '../../core/shell-word.ts';
import type { LanguageName } from '../course/limits.ts';
import { isTest } from './copies.ts';
import { java } from './java/java.ts';
import { BUILD_FOLDER, codeOf, folderOf, type Language, type Main, type Source } from './language.ts';
import { inItsPackage, isModule } from './python.ts';

const HEADERS = ['.h', '.hpp', '.hh', '.hxx'];

const stemOf = (path: string): string => parse(path).name;
const mainIn = (source: Source): Main => ({ source, name: stemOf(source.path), root: folderOf(source.path) });
/** So that no name is taken for an option. */
const argument = (path: string): string =>
  shellWord(path.startsWith('-') || path === '' ? `./${path}` : path);

/** The names of the files that a source brings in, without folders or extensions. */
const namesIn = ({ text }: Source, imports: RegExp): string[] =>
  [...text.matchAll(imports)].flatMap(([, names]) => names!.match(/[^\s,./()]+/g) ?? []);

function compiled(title: string, compiler: string, extensions: readonly string[]): Language {
  const isUnit = ({ path }: Source): boolean => !HEADERS.includes(parse(path).ext);
  const hasMain = ({ text }: Source): boolean => /(?<![\w.:>])main\s*\([^;{]*\{/.test(codeOf(text));
  const program = `${BUILD_FOLDER}/program`;
  return {
    title,
    extensions: [...extensions, ...HEADERS],
    start: 'a main function',
    tools: [compiler.split(' ')[0]!],
    setup: {
      command: `${compiler} trial${extensions[0]!} -o trial`,
      files: { [`trial${extensions[0]!}`]: '#include <stdio.h>\nint main(void) { return 0; }\n' },
    },
    compiled: /\.(o|gch)$/,
    mainsOf: (sources) => sources.filter((source) => isUnit(source) && hasMain(source)).map(mainIn),
    recipeOf({ main, sources }, { args }) {
      const others = sources.filter((source) => isUnit(source) && !hasMain(source));
      // A file that is itself included must not be compiled a second time.
      const pasted = sources.flatMap((source) => namesIn(source, /^[ \t]*#\s*include\s*"(.*)\.c\w*"/gm));
      const all = others.filter(({ path }) => !pasted.includes(stemOf(path)));
      const headers = sources.filter((source) => !isUnit(source));
      // Of several files with one name, the first is the teacher's or the nearest, and the rest are old copies.
      const needed = distinct(headers.map(({ path }) => stemOf(path))).flatMap(
        (stem) => all.find(({ path }) => stemOf(path) === stem) ?? [],
      );
      const search = distinct(['', ...headers.map(({ path }) => folderOf(path))]).map(argument);
      const build = (units: readonly Source[]): string =>
        [compiler, '-O2 -w -pthread', ...search.map((folder) => `-idirafter ${folder}`)]
          .concat(
            [main.source, ...units].map(({ path }) => argument(path)),
            `-o ${program} -lm`,
          )
          .join(' ');
      // Where both fail, the first tells the cause, and the second only what the linker lacks.
      return { builds: [`${build(all)} || ${build(needed)} 2>/dev/null`], run: `${program} ${args}` };
    },
  };
}

function scripted(
  title: string,
  interpreter: string,
  extensions: readonly string[],
  imports: RegExp,
): Language {
  return {
    title,
    extensions,
    start: 'a start of its own: each is imported by another',
    tools: [interpreter.split(' ').at(-1)!],
    setup: { command: `${interpreter} trial`, files: { trial: '' } },
    compiled: /\.pyc$/,
    mainsOf(sources) {
      const importedBy = (some: readonly Source[]): Set<string> =>
        new Set(some.flatMap((one) => namesIn(one, imports).filter((name) => name !== stemOf(one.path))));
      const imported = importedBy(sources);
      // A program is none the less one for being imported by its tests.
      const used = importedBy(sources.filter((source) => !isTest(source)));
      const isStart = (source: Source): boolean =>
        /__main__|require\.main/.test(source.text) ||
        stemOf(source.path) === 'main' ||
        !(isTest(source) ? imported : used).has(stemOf(source.path));
      const isSetUp = ({ path }: Source): boolean => /^(__init__|setup|.*\.config)$/.test(stemOf(path));
      const paths = new Set(sources.map(({ path }) => path));
      // `lib/index.js` beside `index.js` is no second copy, if something imports `lib`.
      const isPackage = ({ path }: Source): boolean =>
        imported.has(basename(dirname(path))) && paths.has(join(dirname(path), '..', basename(path)));
      return sources
        .filter((source) => isStart(source) && !isSetUp(source) && !isPackage(source))
        .map(mainIn);
    },
    recipeOf: ({ main }, { args }) => ({
      builds: [],
      run: `${interpreter} ${argument(main.source.path)} ${args}`,
    }),
  };
}

function python(): Language {
  const interpreter = (path: string): string => `PYTHONUTF8=1 PYTHONHASHSEED=0 PYTHONPATH=${path} python3`;
  const script = scripted('Python', interpreter('.'), ['.py'], /^[ \t]*(?:from|import) (.*)/gm);
  return {
    ...script,
    mainsOf: (sources) => script.mainsOf(sources).map((main) => inItsPackage(main, sources)),
    recipeOf(copy, toolkit) {
      const { source, name, root } = copy.main;
      if (!isModule(copy.main)) return script.recipeOf(copy, toolkit);
      const path = shellWord(`./${folderOf(source.path)}:./${root}`);
      return { builds: [], run: `${interpreter(path)} -m ${shellWord(name)} ${toolkit.args}` };
    },
  };
}

export const LANGUAGES: Readonly<Record<LanguageName, Language>> = {
  java,
  python: python(),
  c: compiled('C', 'gcc -fcommon', ['.c']),
  cpp: compiled('C++', 'g++', ['.cpp', '.cc', '.cxx']),
  node: scripted(
    'JavaScript',
    'node',
    ['.js', '.mjs', '.cjs'],
    /\b(?:require\(|import\(?|from)\s*['"](\.[^'"\n]*)/g,
  ),
};

/** What counts as a source where no language is named. */
export const SOURCE_ENDINGS = new Set([
  ...Object.values(LANGUAGES).flatMap(({ extensions }) => extensions),
  ...'.asm .cs .go .hs .kt .lua .m .ml .pas .php .pl .r .rb .rkt .rs .s .scala .sh .swift .ts'.split(' '),
]);
