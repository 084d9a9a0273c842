import { spawnSync } from 'node:child_process';
import { copyFileSync, existsSync, mkdtempSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { onPath } from '../../core/files.ts';
import { InputError } from '../../core/input-error.ts';

const TIMEOUT_MS = 30_000;

/** The committer's time of a clone's last commit, in ISO form, or nothing if the folder is no clone or has none. */
export function lastCommitOf(folder: string): string | undefined {
  const theirs = resolve(folder, '.git');
  const head = join(theirs, 'HEAD');
  if (!existsSync(head) || !statSync(head).isFile()) return undefined;
  // A clone's config can name programs that even reading a commit runs, so git is shown a repository without it.
  const ours = onPath('write', tmpdir(), () => mkdtempSync(join(tmpdir(), 'sim-git-')));
  try {
    onPath('read', head, () => copyFileSync(head, join(ours, 'HEAD')));
    for (const name of ['objects', 'refs', 'packed-refs']) symlinkSync(join(theirs, name), join(ours, name));
    const { error, stdout } = spawnSync('git', ['--no-replace-objects', 'cat-file', 'commit', 'HEAD'], {
      env: { PATH: process.env.PATH, GIT_DIR: ours, GIT_CONFIG_NOSYSTEM: '1' },
      encoding: 'utf8',
      timeout: TIMEOUT_MS,
    });
    if (error && 'code' in error && error.code === 'ENOENT')
      throw new InputError('the times of the last commits need git, which is not installed');
    const seconds = /^committer .*> (\d{1,11}) [+-]\d+$/m.exec(stdout)?.[1];
    return seconds && new Date(Number(seconds) * 1000).toISOString();
  } finally {
    rmSync(ours, { recursive: true, force: true });
  }
}
