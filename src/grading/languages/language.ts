import { parse } from 'node:path';
import { shellWord } from '../../core/shell-word.ts';
import type { ShellCommand } from '../programs/process-group.ts';
import type { TreeEntry } from '../programs/tree.ts';

/** The name of the folder in which a program is built and run. */
export const PROGRAM_FOLDER = 'submission';
/** The folder for all that a build makes, as a path from the program's folder. */
export const BUILD_FOLDER = '../build';

/** A source file, with its text. */
export interface Source extends TreeEntry {
  readonly text: string;
}

/** A place where a program starts. */
export interface Main<Parsed extends Source = Source> {
  readonly source: Parsed;
  /** What `--main` may call it, other than by its path. */
  readonly name: string;
  /** The folder that the program's imports start from. It ends in `/`, or is empty. */
  readonly root: string;
  /** True for a main that counts only if `--main` names it. */
  readonly isHelper?: boolean;
  /** A static method of the class `name`, to call in place of a main. It counts only if `--main` names it. */
  readonly method?: string;
}

/** One copy of a program. All paths start from the folder that it runs in. */
export interface Copy<Parsed extends Source = Source> {
  readonly main: Main<Parsed>;
  /** The included ones and the student's own. */
  readonly sources: readonly Parsed[];
  readonly included: readonly TreeEntry[];
  /** All that the student handed in, with the paths that it has in the submission. */
  readonly submitted: readonly TreeEntry[];
}

/** How a program is built and run. */
export interface Recipe {
  /** To be written into the build folder first, by their paths in it. */
  readonly files?: ReadonlyMap<string, string | Buffer>;
  /** Shell commands, which are tried in turn until one works. */
  readonly builds: readonly string[];
  /** The same builds as arguments for the language's shared compiler, if that can stand in for the commands. */
  readonly sharedBuilds?: readonly (readonly string[])[] | undefined;
  readonly run: string;
  /** Commands that start a warm JVM to stand in for the program's own processes. The first that fits it is used. */
  readonly warm?: readonly string[];
  /** A sentence to add if the compiler rejects the program, for a cause that its messages would not tell. */
  readonly likelyCause?: string | undefined;
  /** Sentences for the teacher and the student. */
  readonly notes?: readonly string[];
}

/** What is the same for the whole class. */
export interface Toolkit {
  /** Where the language's setup ran. */
  readonly folder: string;
  /** The program's arguments, as part of a shell command. */
  readonly args: string;
}

/** `undecided` if the shared compiler was busy, too slow or broke down, so that the recipe's commands must decide. */
export type SharedBuild = 'built' | 'rejected' | 'undecided';

/** A compiler that stays running for the whole class. */
export interface SharedCompiler<Parsed extends Source = Source> {
  /** Adds to each source what it declares. */
  parse(sources: readonly Source[]): Promise<Parsed[]>;
  /** Carries out a recipe's `sharedBuilds` in a build folder. */
  build(folder: string, builds: readonly (readonly string[])[], timeout: number): Promise<SharedBuild>;
  close(): Promise<void>;
}

/** `Parsed` is a source as the language's shared compiler gives it, if it has one. */
export interface Language<Parsed extends Source = Source> {
  /** The language's name, such as `C++`. */
  readonly title: string;
  /** The first is the usual one. */
  readonly extensions: readonly string[];
  /** What a program must have, to end the sentence "No source has...". */
  readonly start: string;
  readonly tools: readonly string[];
  /** A shell command that tries the tools out. It runs among `files`, and may compile them for the recipes. */
  readonly setup: { readonly command: string; readonly files?: Readonly<Record<string, string>> };
  /** The students' own compiled files, which are never used. */
  readonly compiled?: RegExp;
  /** Finds each import that may name a file of any ending, with that name in its first group. */
  readonly imports?: RegExp | undefined;
  /** Patterns for the message about a missing library, with the library's name in the first group. */
  readonly lacks: readonly RegExp[];
  readonly withoutComments: (text: string) => string;
  /** `toolkit` is where the setup ran. `place` is an empty folder that no program can see. */
  startCompiler?(toolkit: string, place: Omit<ShellCommand, 'command'>): SharedCompiler<Parsed>;
  findMains(sources: readonly Parsed[]): Main<Parsed>[];
  /** Chooses among sources that define the same thing. `own` is sorted by nearness to the main. */
  select?(main: Parsed, own: readonly Parsed[], included: readonly Parsed[]): Parsed[];
  /** Whether a program with these words may use a source that is named like a test. By default, if they name it. */
  isUsed?(source: Parsed, words: ReadonlySet<string>): boolean;
  makeRecipe(copy: Copy<Parsed>, toolkit: Toolkit): Recipe;
}

/** The folder of a path, with its `/`, or nothing at the top. */
export const getFolder = (path: string): string => path.slice(0, path.lastIndexOf('/') + 1);

const COMMENT_OR_LITERAL =
  /\/\/.*|\/\*[^]*?(?:\*\/|$)|"""[^]*?(?:"""|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;

/** Source text in the syntax of C or Java, with a space for each comment and literal. */
export const stripToCode = (text: string): string => text.replace(COMMENT_OR_LITERAL, ' ');

/** The same with its literals, which may name a class or a file. */
export const withoutComments = (text: string): string =>
  text.replace(COMMENT_OR_LITERAL, (found) => (found.startsWith('/') ? ' ' : found));

export const getStem = (path: string): string => parse(path).name;

/** For a language in which a program starts in a file, whatever the file declares. */
export const toMain = (source: Source): Main => ({
  source,
  name: getStem(source.path),
  root: getFolder(source.path),
});

/** A path as a word of a command, such that it is not taken for an option. */
export const toArgument = (path: string): string =>
  shellWord(path.startsWith('-') || path === '' ? `./${path}` : path);

/** The first group of each match of a pattern in a source. */
export const findAll = ({ text }: Source, pattern: RegExp): string[] =>
  Array.from(text.matchAll(pattern), ([, found]) => found!);
