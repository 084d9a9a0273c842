import { isUtf8 } from 'node:buffer';
import type { LanguageName } from '../course/limits.ts';

const SOURCES: Record<LanguageName, RegExp> = {
  java: /\.java$/i,
  python: /\.py$/i,
  c: /\.c$/i,
  cpp: /\.(cpp|cc|cxx)$/i,
  node: /\.[cm]?js$/i,
};

/** With a command of their own, teachers grade any language; with none, outputs already made. */
const OTHER_SOURCES =
  /\.(adb|asm|clj|cs|d|dart|erl|exs?|f90|fs|go|hs|ipynb|jl|kt|lisp|lua|m|ml|nim|pas|php|pl|r|rb|rkt|rs|s|scala|scm|sh|sql|swift|ts|v|zig|ans|out|ref|res)$/i;

export const isSource = (path: string, language?: LanguageName): boolean =>
  (language ? [SOURCES[language]] : [...Object.values(SOURCES), OTHER_SOURCES]).some((source) =>
    source.test(path),
  );

/** Includes the kinds that cannot be opened, so that their authors learn why. A jar is a library, and no archive. */
export const ARCHIVE_ENDING = /(\.tar)?\.(zip|tar|t?gz|rar|7z|t?xz|t?bz2|zst)$/i;

export const isArchive = (path: string): boolean => ARCHIVE_ENDING.test(path);

/** Whether a path is, or lies in, something that macOS adds to folders and zips. */
export const isJunk = (path: string): boolean => /(^|\/)(\._|(__MACOSX|\.DS_Store)(\/|$))/.test(path);

/** A name that is not UTF-8 does not say what it is. Latin-1 gives each of its bytes a letter. */
export const decodeName = (bytes: Buffer): string => bytes.toString(isUtf8(bytes) ? 'utf8' : 'latin1');
