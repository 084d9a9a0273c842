import { basename, dirname, join } from 'node:path';
import { isTest } from './file-kinds.ts';
import {
  toArgument,
  foundIn,
  mainAt,
  stemOf,
  withoutComments,
  type Language,
  type Source,
} from './language.ts';

const isSetUp = ({ path }: Source): boolean => /^(__init__|setup|.*\.config)$/.test(stemOf(path));

/** The names of the other files that some sources import, and of their folders. */
const importedBy = (sources: readonly Source[], imports: RegExp): Set<string> =>
  new Set(
    sources.flatMap((source) =>
      foundIn(source, imports)
        .flatMap((names) => names.match(/[^\s,./()]+/g) ?? [])
        .filter((name) => name !== stemOf(source.path)),
    ),
  );

function startsIn(sources: readonly Source[], imports: RegExp): Source[] {
  const imported = importedBy(sources, imports);
  // A program is none the less one for being imported by its tests.
  const used = importedBy(
    sources.filter((source) => !isTest(source)),
    imports,
  );
  const isStart = (source: Source): boolean =>
    /__main__|require\.main/.test(source.text) ||
    stemOf(source.path) === 'main' ||
    !(isTest(source) ? imported : used).has(stemOf(source.path));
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
): Language => ({
  title,
  extensions,
  start: 'a program in it; put yours in a file named main',
  tools: [interpreter.split(' ').at(-1)!],
  setup: { command: `${interpreter} trial`, files: { trial: '' } },
  imports,
  withoutComments,
  mainsOf: (sources) => startsIn(sources, imports).map(mainAt),
  recipeOf: ({ main }, { args }) => ({
    builds: [],
    run: `${interpreter} ${toArgument(main.source.path)} ${args}`,
  }),
});
