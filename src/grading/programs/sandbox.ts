import { readlinkSync, realpathSync, statSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { basename, delimiter, dirname, isAbsolute, join } from 'node:path';
import { distinct, given } from '../../core/lists.ts';
import { ifPossible, statsAt } from './scratch.ts';
import { COMMON_TOOLS, findTool, searchPath, shellWordsOf, toolsOf } from './tools.ts';

const SYSTEM_FOLDERS = ['/usr', '/etc', '/bin', '/sbin', '/lib', '/lib32', '/lib64', '/nix/store'];
/** Without `--cap-drop`, a program that root starts could take away what covers a hidden folder. */
const ISOLATION = ['--unshare-all', '--die-with-parent', '--cap-drop', 'ALL'];
const DEVICES = ['--proc', '/proc', '--dev', '/dev', '--tmpfs', '/tmp'];

const realPaths = (paths: readonly string[]): string[] =>
  distinct(paths.flatMap((path) => given(ifPossible(() => realpathSync.native(path)))));

export const isWithin = (path: string, folder: string): boolean =>
  join(path, '/').startsWith(join(folder, '/'));

/** What a tool needs to see: the folder that it was installed in, unless that holds the user's own files too. */
function installationOf(tool: string): string[] {
  const [file, folder] = [realpathSync.native(tool), realpathSync.native(dirname(tool))];
  return [folder, dirname(file)].flatMap((bin) => {
    if (!['bin', 'shims'].includes(basename(bin))) return [file];
    const prefix = dirname(bin);
    const isShared =
      [homedir(), tmpdir()].some((own) => isWithin(own, prefix)) || basename(prefix) === '.local';
    return isShared ? [bin, join(prefix, 'lib')] : [prefix];
  });
}

/** Bubblewrap, set up to show the system's folders and the tools that the commands need, and none of the secrets. */
export class Sandbox {
  readonly environment: NodeJS.ProcessEnv;
  private readonly mounts: string[];

  constructor(
    private readonly bubblewrap: string,
    commands: readonly string[],
    secrets: readonly string[],
  ) {
    const hidden = realPaths(secrets);
    const isSecret = new Set(hidden);
    const tools = [...COMMON_TOOLS, ...commands.flatMap(toolsOf)].flatMap((name) => given(findTool(name)));
    // A path in a command, such as a jar on a class path, is one that the teacher means a program to read.
    const named = commands
      .flatMap(shellWordsOf)
      .flatMap((word) => word.split(/[:=]/))
      .filter((path) => isAbsolute(path) && !/^\/(dev|proc)\//.test(path));
    const isHarmless = (path: string): boolean =>
      !isWithin(tmpdir(), path) && !hidden.some((secret) => isWithin(path, secret));
    const installed = realPaths([...SYSTEM_FOLDERS, ...tools.flatMap(installationOf)]);
    const shown = distinct([...installed, ...realPaths(named).filter(isHarmless)]);
    const isShown = (path: string): boolean => shown.some((folder) => isWithin(path, folder));
    const binds = shown.map((path) => ['--ro-bind', path, path]);
    const isCovered = (path: string): boolean => isSecret.has(dirname(path));
    const covers = [...hidden, ...realPaths([tmpdir()])]
      .filter((path) => isShown(path) && !isCovered(path))
      .map((path) => (statSync(path).isDirectory() ? ['--tmpfs', path] : ['--ro-bind', '/dev/null', path]));
    const links = distinct([...SYSTEM_FOLDERS, ...named])
      .filter((path) => statsAt(path)?.isSymbolicLink() && !isShown(realpathSync.native(dirname(path))))
      .map((path) => ['--symlink', readlinkSync(path), path]);
    // Outer folders come first, so that a tool shows inside a hidden folder, and a secret is hidden inside a shown one.
    this.mounts = [...binds, ...covers, ...links].sort((a, b) => a.at(-1)!.length - b.at(-1)!.length).flat();
    this.environment = { PATH: realPaths(searchPath()).join(delimiter), HOME: '/tmp', LANG: 'C.UTF-8' };
  }

  /** The words to put before a program, which may then write only to `scratch`, and read `alsoShown` too. */
  wrapper(scratch: string, alsoShown?: string): string[] {
    const shown = given(alsoShown).flatMap((path) => ['--ro-bind', path, path]);
    return [this.bubblewrap, ...ISOLATION, ...DEVICES, ...this.mounts, ...shown, '--bind', scratch, scratch];
  }
}
