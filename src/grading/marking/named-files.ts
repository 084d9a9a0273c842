import { readdirSync, statSync, type Stats } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { dirname, extname, join, resolve } from 'node:path';
import { digestFile } from '../../core/digest.ts';
import { distinct, given } from '../../core/lists.ts';
import { listJudges, type PartialCourse } from '../course/course.ts';
import { LANGUAGES, SOURCE_ENDINGS } from '../languages/languages.ts';
import { realPaths, SYSTEM_FOLDERS, TOOL_VARIABLES } from '../programs/mounts.ts';
import { ifPossible, isWithin } from '../programs/scratch.ts';
import { findNamedPaths, findNamedVariables, findTool, listTools } from '../programs/shell.ts';
import { listCommands, listSecrets } from './toolchain.ts';

const SYSTEM_PROGRAM = /^\/(usr\/(local\/)?)?s?bin\//;

/** The files of this machine that the teacher's commands read. If one changes, the class is graded again. */
export interface NamedFiles {
  /** The digests of the files that the commands name, which the shards of one run must agree on. */
  readonly contents: readonly string[];
  /** What differs from machine to machine: named variables, and the sizes and times of tools and of named folders' files. */
  readonly stamps: readonly unknown[];
}

const tryStat = (path: string): Stats | undefined => ifPossible(() => statSync(path));

const listEntries = (folder: string): string[] =>
  (ifPossible(() => readdirSync(folder)) ?? []).sort().map((name) => join(folder, name));

/** The files under a folder, except those under `skipped`. Links to folders are not followed. */
function listFiles(folder: string, skipped: ReadonlySet<string>): string[] {
  const entries = ifPossible(() => readdirSync(folder, { withFileTypes: true })) ?? [];
  return entries.flatMap((entry) => {
    const path = join(folder, entry.name);
    return skipped.has(path) ? [] : entry.isDirectory() ? listFiles(path, skipped) : path;
  });
}

/** True for a folder such as `/` or `/usr`, which a command may name without reading all that is in it. */
const isTooWide = (folder: string): boolean =>
  [homedir(), tmpdir(), ...SYSTEM_FOLDERS].some((inner) => isWithin(inner, folder));

export function readNamedFiles(course: PartialCourse): NamedFiles {
  const { language } = course;
  const commands = listCommands(course);
  const judges = listJudges(course);
  const all = [...commands, ...judges.map(({ command }) => command)];
  const namedByJudges = judges.flatMap(({ command, folder }) => findNamedPaths(command, folder));
  const named = distinct([...commands.flatMap((command) => findNamedPaths(command)), ...namedByJudges]);
  const files = named.filter((path) => tryStat(path)?.isFile());
  const folders = realPaths(named).filter((path) => tryStat(path)?.isDirectory() && !isTooWide(path));
  const secrets = new Set(realPaths(listSecrets(course)));

  const tools = [...(language ? LANGUAGES[language].tools : []), ...all.flatMap(listTools)];
  // No sandbox keeps a script from importing its neighbours.
  const scripts = (course.sandbox ? namedByJudges : named).filter((path) =>
    SOURCE_ENDINGS.has(extname(path)),
  );
  const neighbours = distinct([...scripts.map(dirname), ...judges.map(({ folder }) => resolve(folder))])
    .flatMap(listEntries)
    .filter((path) => SOURCE_ENDINGS.has(extname(path)) && !files.includes(path));
  const stamped = [
    ...tools.flatMap((name) => given(findTool(name))),
    ...files.filter((path) => SYSTEM_PROGRAM.test(path)),
    ...folders.filter((folder) => !secrets.has(folder)).flatMap((folder) => listFiles(folder, secrets)),
    ...neighbours,
  ];
  return {
    contents: files.filter((path) => !SYSTEM_PROGRAM.test(path)).map(digestFile),
    stamps: [
      ...stamped.sort().map((path) => [path, tryStat(path)?.size, tryStat(path)?.mtimeMs]),
      ...all.map(findNamedVariables),
      ...TOOL_VARIABLES.map((name) => process.env[name]),
    ],
  };
}
