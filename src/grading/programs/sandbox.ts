import { spawnSync } from 'node:child_process';
import { statSync } from 'node:fs';
import { homedir, release } from 'node:os';
import { delimiter } from 'node:path';
import { MEBIBYTE } from '../../core/files.ts';
import { distinct, given } from '../../core/lists.ts';
import { printable } from '../../reports/printable.ts';
import { isVisible, planMounts, realPaths, TOOL_VARIABLES, type Mount, type MountRequest } from './mounts.ts';
import type { Conditions } from './process-group.ts';
import { isWithin } from './scratch.ts';
import { findNamedPaths, findNamedVariables, findTool, searchPath } from './shell.ts';

/** Without `--cap-drop`, a program that root starts could take away what covers a hidden folder. */
const ISOLATION = ['--unshare-all', '--die-with-parent', '--as-pid-1', '--cap-drop', 'ALL'];
const DEVICES = ['--proc', '/proc', '--dev', '/dev'];
/** These folders lie in memory, and have no limit of size. */
const SEALING = ['--remount-ro', '/', '--remount-ro', '/dev'];
const TEMPORARY_BYTES = 256 * MEBIBYTE;
const MOST_PROCESSES = 1024;

/** Before 5.14, Linux held all of the teacher's own processes against a sandbox's limit. */
const countsOwnProcesses = (): boolean => release().localeCompare('5.14', 'en', { numeric: true }) >= 0;

/**
 * The script of the sandbox's first process. The kernel ends all others before that one, so none is left to swap a
 * file while the grader reads it. The program cannot be the first process itself, which ignores most signals.
 */
const formatFirstProcess = (): string =>
  [
    'exec 3>&2 2>/dev/null',
    // Bash calls this limit -u, and dash -p.
    ...(countsOwnProcesses() ? [`ulimit -u ${MOST_PROCESSES} || ulimit -p ${MOST_PROCESSES}`] : []),
    // When memory runs out, the kernel ends the largest program and spares the grader.
    'echo 1000 > /proc/self/oom_score_adj',
    '("$@" 2>&3 3>&-)',
    'exit',
  ].join('; ');

const NO_SANDBOX = "Or pass --no-sandbox, which lets students' code read and change all that you can.";
const APPARMOR_REFUSAL = /setting up uid map: Permission denied|RTM_NEWADDR: Operation not permitted/;
const NAMESPACE_REFUSAL = /namespace|Can't mount proc|Failed to make \/ slave|pivot_root/;

/** The cause and the remedy, from what bubblewrap printed when it failed. */
function explainRefusal(complaint: string): string {
  if (APPARMOR_REFUSAL.test(complaint))
    return (
      `AppArmor forbids its user namespaces, as on Ubuntu 24.04 (${complaint}).\n` +
      'Allow them with: sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0'
    );
  if (NAMESPACE_REFUSAL.test(complaint))
    return (
      `this machine forbids its namespaces, as a container such as Docker's or Gradescope's does (${complaint}).\n` +
      'Run sim outside the container, or start it with docker run --privileged.'
    );
  return `bubblewrap failed (${complaint}).\nCheck its installation, and that the kernel allows user namespaces.`;
}

function findCause(platform: NodeJS.Platform): string | undefined {
  if (platform !== 'linux')
    return `it needs Linux, and this is ${platform === 'darwin' ? 'macOS' : platform}.\nRun sim in a Linux virtual machine.`;
  const bubblewrap = findTool('bwrap');
  if (bubblewrap === undefined)
    return 'bubblewrap (bwrap) is not installed, or not on the PATH.\nInstall it, as with: sudo apt install bubblewrap';
  const trial = [...ISOLATION, '--ro-bind', '/', '/', ...DEVICES, '/bin/sh', '-c', ':'];
  const { status, stderr, error } = spawnSync(bubblewrap, trial, { encoding: 'utf8' });
  return status === 0 ? undefined : explainRefusal(printable(error?.message ?? stderr).trim());
}

/** Why the sandbox cannot start on this machine and what to do about it, or undefined if it can. */
export function findSandboxFault(platform = process.platform): string | undefined {
  const cause = findCause(platform);
  return cause && `the sandbox for students' code cannot start: ${cause}\n${NO_SANDBOX}`;
}

export type Access = 'read' | 'write';

/** Runs one of the teacher's commands under bubblewrap, with no network and no sight of the teacher's files. */
export class Sandbox {
  private readonly bubblewrap = findTool('bwrap')!;
  private readonly mounts: readonly Mount[];
  private readonly environment: NodeJS.ProcessEnv;
  private readonly namedPaths: readonly string[];
  private readonly mounting: readonly string[];

  constructor(private readonly request: MountRequest) {
    // The home folder keeps its path, so that `~/tools` in a command means what it does outside.
    const home = realPaths([homedir()]).find((path) => path !== '/') ?? '/tmp';
    this.mounts = planMounts(request);
    this.namedPaths = findNamedPaths(request.command);
    this.environment = {
      LANG: 'C.UTF-8',
      ...Object.fromEntries(TOOL_VARIABLES.map((name) => [name, process.env[name]])),
      ...findNamedVariables(request.command),
      PATH: realPaths(searchPath()).join(delimiter),
      HOME: home,
    };

    // Bubblewrap has `--size` since 0.7.
    const hasSize = spawnSync(this.bubblewrap, ['--help'], { encoding: 'utf8' }).stdout.includes('--size');
    const size = hasSize ? ['--size', String(TEMPORARY_BYTES)] : [];
    const temporary = distinct(['/tmp', '/dev/shm', home]);
    const empty = this.mounts.filter(({ kind, path }) => kind === 'hidden' && statSync(path).isDirectory());
    const wordsFor = (mount: Mount): string[] => {
      if (mount.kind === 'link') return ['--symlink', mount.target, mount.path];
      if (empty.includes(mount)) return [...size, '--tmpfs', mount.path];
      return ['--ro-bind', mount.kind === 'shown' ? mount.path : '/dev/null', mount.path];
    };
    this.mounting = [
      ...temporary.flatMap((path) => [...size, '--tmpfs', path]),
      ...this.mounts.flatMap(wordsFor),
    ];
  }

  /** For a command that has this access to `scratch`, may write to temporary folders, and may read `toolkit`. */
  conditions(scratch: string, toolkit?: string, access: Access = 'write'): Conditions {
    const own = [
      ...given(toolkit).flatMap((path) => ['--ro-bind', path, path]),
      ...[access === 'write' ? '--bind' : '--ro-bind', scratch, scratch],
    ];
    return {
      wrapper: [
        ...[this.bubblewrap, ...ISOLATION, ...DEVICES, ...this.mounting, ...own, ...SEALING],
        ...['/bin/sh', '-c', formatFirstProcess(), 'sandbox'],
      ],
      environment: this.environment,
      hides: (path) => this.hides(path),
      namedPaths: this.namedPaths,
    };
  }

  /** True for a file of the machine that is hidden, and that would be shown if the command named it. */
  private hides(path: string): boolean {
    const [real] = realPaths([path]);
    if (real === undefined || isVisible(this.mounts, real)) return false;
    return !realPaths(this.request.secrets).some((secret) => isWithin(real, secret));
  }
}
