import { accessSync, constants, statSync } from 'node:fs';
import { delimiter, isAbsolute, join } from 'node:path';
import { ifPossible } from './scratch.ts';

/** What a makefile or a script may call with no word of it in the teacher's command. */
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
export const shellWordsOf = (command: string): string[] =>
  (command.match(/[;&|(`\n]+|(?:'[^']*'|"[^"]*"|[^\s;&|()`<>'"])+/g) ?? []).map((word) =>
    /^[;&|(`\n]/.test(word) ? ';' : word.replace(/'([^']*)'|"([^"]*)"/g, '$1$2'),
  );

/** Words after which a command is still to come: keywords, wrappers, their options, and assignments. */
const PREFIX = /^([;!{]|if|then|else|do|exec|env|hash|time|timeout|nice|xargs|-.*|[\d.]+[smh]?|\w+=.*)$/;
const BUILT_IN =
  /^(cd|command|eval|exit|export|read|set|source|test|trap|type|ulimit|umask|unset|wait|for|while|until|case|fi|done)$/;

/** The machine's programs that a command starts. One with a relative path, such as `./game`, is the student's. */
export function toolsOf(command: string): string[] {
  const tools: string[] = [];
  let isDue = true;
  for (const word of shellWordsOf(command)) {
    if (word === ';') isDue = true;
    if (!isDue || PREFIX.test(word)) continue;
    isDue = false;
    if (/^(\/[^$*]+|\w[\w.+-]*)$/.test(word) && !BUILT_IN.test(word)) tools.push(word);
  }
  return tools;
}

/** The tool that a command cannot do without: its first word, where nothing follows that could take its place. */
export function firstToolOf(command: string): string | undefined {
  const [tool] = toolsOf(command);
  const isPlain = !/[;|(\n]/.test(command) && (process.env.PATH ?? '').split(delimiter).every(isAbsolute);
  return tool !== undefined && isPlain && command.startsWith(tool) ? tool : undefined;
}
