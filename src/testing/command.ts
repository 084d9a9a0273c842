import { spawnSync } from 'node:child_process';
import {
  chmodSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const SIM = join(ROOT, 'dist/sim.cjs');

/** Runs the built command. */
export function sim(args: readonly string[], options: { cwd?: string; input?: string } = {}) {
  const run = spawnSync(process.execPath, [SIM, ...args], {
    encoding: 'utf8',
    maxBuffer: Infinity,
    ...options,
  });
  return { status: run.status, stdout: run.stdout, stderr: run.stderr };
}

/** An environment in which a shell finds the built command as `sim`, for one test. */
export function withSimOnPath() {
  const bin = workspace({ sim: `#!/bin/sh\nexec "${process.execPath}" "${SIM}" "$@"\n` });
  chmodSync(bin.path('sim'), 0o755);
  return { ...process.env, PATH: `${bin.folder}:${process.env.PATH!}` };
}

/** What a folder holds, by path: a file's text, `-> target` for a link, and `empty folder`. */
export function readTree(folder: string, prefix = ''): Record<string, string> {
  const entries = readdirSync(folder, { withFileTypes: true }).flatMap((entry): [string, string][] => {
    const [name, path] = [prefix + entry.name, join(folder, entry.name)];
    if (entry.isSymbolicLink()) return [[name, `-> ${readlinkSync(path)}`]];
    if (!entry.isDirectory()) return [[name, readFileSync(path, 'utf8')]];
    const inside = Object.entries(readTree(path, `${name}/`));
    return inside.length > 0 ? inside : [[name, 'empty folder']];
  });
  return Object.fromEntries(entries);
}

/** A folder that holds these files and lasts for one test. */
export function workspace(files: Record<string, string | Uint8Array> = {}) {
  const folder = mkdtempSync(join(tmpdir(), 'sim-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  const path = (name: string) => join(folder, name);
  const write = (name: string, content: string | Uint8Array) => {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), content);
  };
  for (const [name, content] of Object.entries(files)) write(name, content);
  return {
    folder,
    path,
    write,
    read: (name: string) => readFileSync(path(name), 'utf8'),
    sim: (...args: string[]) => sim(args, { cwd: folder }),
  };
}
