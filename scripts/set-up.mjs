// Installs and builds whatever is missing or stale. Plain JavaScript, because it runs before any tool is installed.
import { execSync } from 'node:child_process';
import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const root = fileURLToPath(new URL('..', import.meta.url));

/** @type {(path: string) => number} */
const changedAt = (path) => statSync(join(root, path), { throwIfNoEntry: false })?.mtimeMs ?? 0;

/** @type {(command: string) => void} Prints to stderr alone, since stdout may carry a report. */
const run = (command) => void execSync(command, { cwd: root, stdio: ['ignore', 2, 2] });

if (changedAt('node_modules/.package-lock.json') < changedAt('package-lock.json')) {
  run('npm ci --include=dev --ignore-scripts --no-audit --no-fund');
}

const sources = ['src', 'scripts'].flatMap((folder) =>
  readdirSync(join(root, folder), { recursive: true, encoding: 'utf8' }).map((path) => join(folder, path)),
);
const builtAt = changedAt('dist/THIRD-PARTY-NOTICES.txt');
if (['package.json', 'package-lock.json', ...sources].some((path) => changedAt(path) > builtAt))
  run('npm run --silent build');
