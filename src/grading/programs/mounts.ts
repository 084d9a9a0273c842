import { readdirSync, readlinkSync, realpathSync } from 'node:fs';
import { createRequire } from 'node:module';
import { homedir, tmpdir } from 'node:os';
import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { distinct, given } from '../../core/lists.ts';
import { PACKAGE_NAME } from '../../core/version.ts';
import { ifPossible, isWithin, statsAt } from './scratch.ts';
import { COMMON_TOOLS, findNamedPaths, findTool, listTools, searchPath } from './shell.ts';

export const SYSTEM_FOLDERS = ['/usr', '/etc', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store'];
const ANYONE_READS = 0o004;

/** What a sandbox has at a path. The mount of an inner path covers that of a folder around it. */
export type Mount =
  | { readonly kind: 'shown' | 'hidden'; readonly path: string }
  | { readonly kind: 'link'; readonly path: string; readonly target: string };

export interface MountRequest {
  /** The teacher's command that is to run. */
  readonly command: string;
  /** Commands whose tools and files it may need too, as a run needs the libraries of its build. */
  readonly related: readonly string[];
  /** Files and folders that stay hidden even where a command names them. */
  readonly secrets: readonly string[];
}

/** Leaves out the paths that lead nowhere. */
export const realPaths = (paths: readonly string[]): string[] =>
  distinct(paths.flatMap((path) => given(ifPossible(() => realpathSync.native(path)))));

const isWithinAny = (path: string, folders: readonly string[]): boolean =>
  folders.some((folder) => isWithin(path, folder));

/** Folders that hold the teacher's own files, such as a solution. */
const listPrivateFolders = (): string[] => realPaths([homedir(), tmpdir(), '.']);

/** The variables by which a tool finds its installation. */
export const TOOL_VARIABLES = ['JAVA_HOME', 'RUSTUP_HOME'];

/** Where tools look for more of themselves, as Python looks for a user's packages under `.local/lib`. */
const listToolHomes = (): string[] => [
  ...['.local/lib', '.rustup'].map((folder) => join(homedir(), folder)),
  ...given(...TOOL_VARIABLES.map((name) => process.env[name])).filter(isAbsolute),
];

/** What a tool needs to see: the folder that it was installed in, unless that holds the teacher's own files too. */
function findInstallation(tool: string, teachers: readonly string[]): string[] {
  const [file, folder] = [realpathSync.native(tool), realpathSync.native(dirname(tool))];
  return [folder, dirname(file)].flatMap((bin) => {
    if (!['bin', 'shims'].includes(basename(bin))) return [file];
    const prefix = dirname(bin);
    const isShared = teachers.some((own) => isWithin(own, prefix)) || basename(prefix) === '.local';
    return isShared ? [bin, join(prefix, 'lib')] : [prefix];
  });
}

/** The folder of each copy of `sim` that a program could find: this one, and those installed beside a Node. */
function findSimPackages(): string[] {
  const bins = [...searchPath(), dirname(process.execPath), '/usr/bin', '/usr/local/bin'];
  const entries = realPaths([
    ...given(ifPossible(() => createRequire(import.meta.url).resolve(PACKAGE_NAME))),
    ...bins.flatMap((bin) => [
      join(bin, 'sim'),
      join(bin, '../lib/node_modules', PACKAGE_NAME, 'dist/sim.cjs'),
    ]),
  ]);
  return distinct(
    entries.filter((entry) => basename(dirname(entry)) === 'dist').map((entry) => join(entry, '../..')),
  );
}

/** A teacher who grades as root could read the machine's passwords and keys, and so could a program. */
function findUnreadable(folder: string): string[] {
  return (ifPossible(() => readdirSync(folder)) ?? []).flatMap((name) => {
    const path = join(folder, name);
    const stats = statsAt(path);
    if (stats && (stats.mode & ANYONE_READS) === 0) return path;
    return stats?.isDirectory() ? findUnreadable(path) : [];
  });
}

const findTools = (command: string): string[] => listTools(command).flatMap((name) => given(findTool(name)));

/** A program that could call `sim` would have it solve the assignment, so only the teacher's command may show it. */
function findSimMounts(command: string): {
  shown: string[];
  hidden: string[];
  isSim: (path: string) => boolean;
} {
  const packages = findSimPackages();
  const code = packages.flatMap((folder) => realPaths([join(folder, 'dist'), join(folder, 'package.json')]));
  const launchers = realPaths(given(findTool('sim')));
  const isSim = (path: string): boolean =>
    realPaths([path]).some((real) => isWithinAny(real, [...code, ...launchers]));
  const isNamed = [...findTools(command), ...findNamedPaths(command)].some(isSim);
  return { shown: isNamed ? code : [], hidden: packages, isSim };
}

/** Whether a program can see a path, given mounts in the order of `planMounts`. */
export const isVisible = (mounts: readonly Mount[], path: string): boolean =>
  mounts.findLast((mount) => isWithin(path, mount.path))?.kind === 'shown';

/** Outer folders come first, so that a tool shows inside a hidden folder, and a secret is hidden inside a shown one. */
const sortOuterFirst = (mounts: readonly Mount[]): Mount[] =>
  mounts.toSorted((a, b) => a.path.length - b.path.length);

/** What a command sees of the machine: the system's folders, the usual tools and what the teacher names. */
export function planMounts({ command, related, secrets }: MountRequest): Mount[] {
  const sim = findSimMounts(command);
  const gather = (find: (command: string) => string[]): string[] =>
    distinct([
      ...find(command),
      ...related.flatMap((other) => find(other)).filter((path) => !sim.isSim(path)),
    ]);
  const tools = [...COMMON_TOOLS.flatMap((name) => given(findTool(name))), ...gather(findTools)];
  const named = gather(findNamedPaths);
  const hidden = realPaths([
    ...secrets,
    ...findUnreadable('/etc'),
    join(homedir(), '.cargo/credentials.toml'),
  ]);
  const teachers = [...listPrivateFolders(), ...realPaths(secrets)];
  const isHarmless = (path: string): boolean =>
    !realPaths([homedir(), tmpdir()]).some((own) => isWithin(own, path)) && !isWithinAny(path, hidden);
  const shown = distinct([
    ...realPaths([...SYSTEM_FOLDERS, ...listToolHomes()]),
    ...realPaths(tools.flatMap((tool) => findInstallation(tool, teachers))),
    ...realPaths(named).filter(isHarmless),
    ...sim.shown,
  ]);

  let mounts = sortOuterFirst(shown.map((path) => ({ kind: 'shown', path })));
  const covered = [...hidden, ...sim.hidden, ...listPrivateFolders().filter((own) => !shown.includes(own))];
  for (const path of covered.sort((a, b) => a.length - b.length))
    if (isVisible(mounts, path)) mounts = sortOuterFirst([...mounts, { kind: 'hidden', path }]);

  // Only real paths are mounted, so the links that lead to them are made again.
  const links = distinct([...SYSTEM_FOLDERS, ...named, ...tools].flatMap(findLinksIn))
    .filter((path) => !isVisible(mounts, path))
    .map((path): Mount => ({ kind: 'link', path, target: readlinkSync(path) }));
  return sortOuterFirst([...mounts, ...links]);
}

/** The real path of each link that is followed on the way to a path. */
function findLinksIn(path: string): string[] {
  const [folder] = realPaths([dirname(path)]);
  if (folder === undefined || path === dirname(path) || realPaths([path]).length === 0) return [];
  const last = join(folder, basename(path));
  const own = statsAt(last)?.isSymbolicLink()
    ? [last, ...findLinksIn(resolve(folder, readlinkSync(last)))]
    : [];
  return [...findLinksIn(dirname(path)), ...own];
}
