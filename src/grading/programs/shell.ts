import { accessSync, constants, statSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, isAbsolute, join, resolve } from 'node:path';
import { distinct } from '../../core/lists.ts';
import { shellWord } from '../../core/shell-word.ts';
import { ifPossible, statsAt } from './scratch.ts';

// Quotes that the user put around a placeholder go with it, and `${input}` stays the shell's own variable.
const PLACEHOLDERS = /(["']?)(?<!\$)\{(\w+)\}\1/g;

export const mentions = (command: string, placeholder: string): boolean =>
  [...command.matchAll(PLACEHOLDERS)].some((match) => match[2] === placeholder);

export const fillIn = (
  command: string,
  paths: Readonly<Record<string, string | readonly string[]>>,
): string =>
  command.replace(PLACEHOLDERS, (match, _quote, name: string) =>
    Object.hasOwn(paths, name) ? [paths[name]!].flat().map(shellWord).join(' ') : match,
  );

/** Tools that a makefile or a script may call, though the teacher's command does not name them. */
export const COMMON_TOOLS =
  'cc c++ gcc g++ clang clang++ as ld make cmake java javac mvn python3 node npm'.split(' ');

export const searchPath = (): string[] => (process.env.PATH ?? '').split(delimiter).filter(isAbsolute);

const isProgram = (path: string): boolean =>
  ifPossible(() => {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  }) ?? false;

/** Where the shell would find a program. */
export const findTool = (name: string): string | undefined =>
  (isAbsolute(name) ? [name] : searchPath().map((folder) => join(folder, name))).find(isProgram);

/** The words of a shell command, roughly: without their quotes, and with each operator as `;`. */
export const splitShellWords = (command: string): string[] =>
  (command.match(/[;&|(`\n]+|(?:'[^']*'|"[^"]*"|[^\s;&|()`<>'"])+/g) ?? []).map((word) =>
    /^[;&|(`\n]/.test(word) ? ';' : word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2'),
  );

/** Words after which a command is still to come: keywords, wrappers, their options, and assignments. */
const PREFIX = /^([;!{]|if|then|else|do|exec|env|hash|time|timeout|nice|xargs|-.*|[\d.]+[smh]?|\w+=.*)$/;
const BUILT_IN =
  /^(cd|command|eval|exit|export|read|set|source|test|trap|type|ulimit|umask|unset|wait|for|while|until|case|fi|done)$/;

/** The machine's programs that a command starts. One with a relative path, such as `./game`, is the student's. */
export function listTools(command: string): string[] {
  const tools: string[] = [];
  let isDue = true;
  for (const word of splitShellWords(command)) {
    if (word === ';') isDue = true;
    if (!isDue || PREFIX.test(word)) continue;
    isDue = false;
    if (/^(\/[^$*]+|\w[\w.+-]*)$/.test(word) && !BUILT_IN.test(word)) tools.push(word);
  }
  return tools;
}

/** The tool that a command certainly needs: its first word, unless the command has more parts, as in `a || b`. */
export function findRequiredTool(command: string): string | undefined {
  const [tool] = listTools(command);
  const isPlain = !/[;|(\n]/.test(command) && (process.env.PATH ?? '').split(delimiter).every(isAbsolute);
  return tool !== undefined && isPlain && command.startsWith(tool) ? tool : undefined;
}

const VARIABLE = /\$(?:(\w+)|\{(\w+)\})/g;
/** A command gets its own values of these, and not the teacher's. */
const OWN_VARIABLES = ['PWD', 'OLDPWD', 'PATH', 'TMPDIR'];
const REDIRECTED_OUTPUT = />+\s*(?:'[^']*'|"[^"]*"|[^\s;&|()])+/g;
/** What stands before a path in `-I/opt/include` and `@/opt/options`. */
const OPTION_PREFIX = /^(-[A-Za-z]|@)(?=[/~])/;

/** The teacher's environment variables that a command names, with their values. */
export function findNamedVariables(command: string): Record<string, string> {
  const names = Array.from(command.matchAll(VARIABLE), ([, bare, braced]) => bare ?? braced!);
  return Object.fromEntries(
    names.flatMap((name) => {
      const value = process.env[name];
      return value === undefined || OWN_VARIABLES.includes(name) ? [] : [[name, value]];
    }),
  );
}

/**
 * The files and folders that a command names and may read, such as a script or a jar on a class path. A relative path
 * counts only if the command's `folder` is given. A pattern such as `lib/*` stands for its folder.
 */
export function findNamedPaths(command: string, folder?: string): string[] {
  const variables = findNamedVariables(command);
  const paths = splitShellWords(command.replace(REDIRECTED_OUTPUT, ''))
    .map((word) =>
      word.replace(VARIABLE, (whole, bare?: string, braced?: string) => variables[bare ?? braced!] ?? whole),
    )
    .flatMap((word) => [word, ...word.split(/[:=,]/)])
    .map((word) =>
      word
        .replace(OPTION_PREFIX, '')
        .replace(/^~(?=\/)/, homedir)
        .replace(/\/[^/]*[*?].*/, '/'),
    )
    .filter((path) => isAbsolute(path) || (folder !== undefined && path !== ''))
    .map((path) => resolve(folder ?? '/', path));
  return distinct(paths).filter((path) => !/^\/(dev|proc)(\/|$)/.test(path) && statsAt(path));
}
