import { extname } from 'node:path';
import { distinct, given } from '../../core/lists.ts';
import {
  BUILD_FOLDER,
  findAll,
  getFolder,
  getStem,
  PROGRAM_FOLDER,
  stripToCode,
  toArgument,
  toMain,
  withoutComments,
} from './language.ts';
import type { Copy, Language, Recipe, Source } from './language.ts';

const HEADERS = ['.h', '.hpp', '.hh', '.hxx'];
const INCLUDES = /^[ \t]*#\s*include\s*"([^"\n]*)"/gm;
const PROGRAM = `${BUILD_FOLDER}/program`;
/** A `void main` leaves its exit status to chance, so it is renamed and called from this one. */
const CALLER =
  '#undef main\nvoid void_main(int, char **);\nint main(int count, char **words) { void_main(count, words); return 0; }\n';

const isUnit = ({ path }: Source): boolean => !HEADERS.includes(extname(path));
const hasMain = ({ text }: Source): boolean => /(?<![\w.:>])main\s*\([^;{]*\{/.test(stripToCode(text));

/** The `#include` names that only Windows would resolve, in other capitals or with `\`, each with its file. */
function findMisnamedIncludes(sources: readonly Source[]): (readonly [name: string, path: string])[] {
  const endingIn = (name: string, spell: (path: string) => string): Source | undefined =>
    sources.find(({ path }) => spell(`/${path}`).endsWith(spell(`/${name}`)));
  return distinct(sources.flatMap((source) => findAll(source, INCLUDES)))
    .filter((name) => !endingIn(name, (path) => path))
    .flatMap((name) =>
      given(endingIn(name, (path) => path.replaceAll('\\', '/').toLowerCase())).map(
        ({ path }) => [name, path] as const,
      ),
    );
}

/** The files to link with the main. All of them are tried first, and then only those that have a header. */
function selectUnits(sources: readonly Source[]): { all: Source[]; needed: Source[] } {
  // A file that is itself included must not be compiled a second time.
  const pasted = sources
    .flatMap((source) => findAll(source, INCLUDES))
    .filter((name) => /\.c\w*$/.test(name))
    .map(getStem);
  const all = sources.filter((one) => isUnit(one) && !hasMain(one) && !pasted.includes(getStem(one.path)));
  const stems = distinct(sources.filter((one) => !isUnit(one)).map(({ path }) => getStem(path)));
  // Of several files with one name, the first is the teacher's or the nearest, and the rest are old copies.
  return { all, needed: stems.flatMap((stem) => given(all.find(({ path }) => getStem(path) === stem))) };
}

function makeRecipe({ main, sources }: Copy, args: string, compiler: string, laterStandard?: string): Recipe {
  const { all, needed } = selectUnits(sources);
  const misnamed = findMisnamedIncludes(sources);
  const isVoid =
    extname(main.source.path) === '.c' && /\bvoid\s+main\s*\(/.test(stripToCode(main.source.text));
  const folders = sources.filter((source) => !isUnit(source)).map(({ path }) => getFolder(path));
  const search = distinct(['', ...folders, `${BUILD_FOLDER}/include`, '..']);
  const build = (units: readonly Source[], ...options: string[]): string =>
    [
      ...[compiler, '-O2 -w -pthread', ...options],
      ...search.map((folder) => `-idirafter ${toArgument(folder)}`),
      ...[main.source, ...units].map(({ path }) => toArgument(path)),
      ...(isVoid ? [`-Dmain=void_main ${BUILD_FOLDER}/caller.c`] : []),
      `-o ${PROGRAM} -lm`,
    ].join(' ');
  const retries = [build(needed), ...given(laterStandard).map((standard) => build(all, standard))];
  return {
    files: new Map([
      ['caller.c', CALLER],
      ...misnamed.map(
        ([name, path]) => [`include/${name}`, `#include <${PROGRAM_FOLDER}/${path}>\n`] as const,
      ),
    ]),
    // If every try fails, only the first one's errors are shown.
    builds: [[build(all), ...retries.map((retry) => `${retry} 2>/dev/null`)].join(' || ')],
    run: `${PROGRAM} ${args}`,
    notes: misnamed.map(([name, path]) => `#include "${name}" is taken for ${path}.`),
  };
}

/** C or C++. `laterStandard` is an option to try for a program that the compiler's own standard rejects. */
export const compiled = (
  title: string,
  compiler: string,
  extensions: readonly string[],
  laterStandard?: string,
): Language => ({
  title,
  extensions: [...extensions, ...HEADERS],
  start: 'a main function',
  tools: [compiler.split(' ')[0]!],
  setup: {
    command: `${compiler} trial${extensions[0]!} -o trial`,
    files: { [`trial${extensions[0]!}`]: '#include <stdio.h>\nint main(void) { return 0; }\n' },
  },
  compiled: /\.(o|gch)$/i,
  imports: /^[ \t]*#\s*include\s*(?:"|<(?=.*\.))([^">\n]*)/gm,
  lacks: [/: fatal error: (\S+): No such file or directory$/gm],
  withoutComments,
  // Every such file is linked into the program.
  isUsed: (source) => isUnit(source) && !hasMain(source),
  findMains: (sources) => sources.filter((source) => isUnit(source) && hasMain(source)).map(toMain),
  makeRecipe: (copy, { args }) => makeRecipe(copy, args, compiler, laterStandard),
});
