import type { LanguageName } from '../course/limits.ts';
import { compiled } from './compiled.ts';
import { java } from './java/java.ts';
import type { Language } from './language.ts';
import { python, scripted } from './scripted.ts';

export const LANGUAGES: Readonly<Record<LanguageName, Language>> = {
  java,
  python,
  c: compiled('C', 'gcc -fcommon', ['.c']),
  cpp: compiled('C++', 'g++', ['.cpp', '.cc', '.cxx', '.C'], '-std=gnu++20'),
  node: scripted(
    'JavaScript',
    'node',
    ['.js', '.mjs', '.cjs'],
    /\b(?:require\s*\(|import\s*\(?|from)\s*['"`](\.[^'"`\n]*)/g,
    /^Error.*: Cannot find (?:module|package) '([^./].*?)'/gm,
  ),
};

/** What counts as a source where no language is named. */
export const SOURCE_ENDINGS = new Set([
  ...Object.values(LANGUAGES).flatMap(({ extensions }) => extensions),
  ...'.asm .cs .go .hs .kt .lua .m .ml .pas .php .pl .r .rb .rkt .rs .s .scala .sh .swift .ts'.split(' '),
]);
