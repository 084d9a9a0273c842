import { homedir } from 'node:os';
import { isAbsolute, resolve } from 'node:path';
import { distinct } from '../../core/lists.ts';
import { statsAt } from './scratch.ts';
import { shellWordsOf } from './tools.ts';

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
  const paths = shellWordsOf(command.replace(REDIRECTED_OUTPUT, ''))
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
