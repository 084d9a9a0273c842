// Shared by scripts/record-release, which asks a release for its facts, and the test that asks today's build for them.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { parse as parseCsv } from 'csv-parse/sync';

/** `sim check` passes over a name that starts with `_`. */
export const RELEASES = fileURLToPath(new URL('../../fixtures/_releases', import.meta.url));

/** Text by path. */
export type Files = Record<string, string>;

/** Whether only the names and types of a command's fields are promised, or their values too. */
export type Kept = 'fields' | 'values';

export interface Promised {
  readonly command: string;
  readonly kept: Kept;
  readonly facts: readonly string[];
}

export interface Outcome {
  readonly status: number;
  readonly stdout: string;
  readonly stderr: string;
  readonly written: Files;
}

/** Fields whose wording may change. */
const PROSE = /\b(description|finding|message|output|diagnosis)$/;
/** What only `sim` itself reads. */
const PRIVATE = /(^|\/)(\.|shard\.json$)/;

/** Runs a shell command among these files, with a built checkout as `sim` and as the package. */
export async function runWith(checkout: string, files: Files, command: string): Promise<Outcome> {
  const home = mkdtempSync(join(tmpdir(), 'sim-promise-'));
  const cwd = join(home, 'work');
  try {
    for (const folder of ['work', 'bin', 'node_modules']) mkdirSync(join(home, folder));
    symlinkSync(checkout, join(home, 'node_modules/league-sim'));
    const launcher = `#!/bin/sh\nexec "${process.execPath}" "${checkout}/dist/sim.cjs" "$@"\n`;
    writeFileSync(join(home, 'bin/sim'), launcher, { mode: 0o755 });
    for (const [name, content] of Object.entries(files)) {
      mkdirSync(dirname(join(cwd, name)), { recursive: true });
      writeFileSync(join(cwd, name), content);
    }
    const start = Date.now();

    const env = { ...process.env, PATH: [join(home, 'bin'), process.env.PATH].join(delimiter) };
    const child = spawn(command, { cwd, env, shell: true, stdio: ['ignore', 'pipe', 'pipe'] });
    const [stdout, stderr] = await Promise.all([
      text(child.stdout),
      text(child.stderr),
      once(child, 'close'),
    ]);
    const written = readdirSync(cwd, { recursive: true, encoding: 'utf8' })
      .sort()
      .filter((name) => {
        const entry = statSync(join(cwd, name));
        return entry.isFile() && (!(name in files) || entry.mtimeMs > start + 1);
      })
      .map((name) => [name, readFileSync(join(cwd, name), 'utf8')] as const);
    return { status: child.exitCode ?? -1, stdout, stderr, written: Object.fromEntries(written) };
  } finally {
    rmSync(home, { recursive: true, force: true });
  }
}

const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null;

/** A figure is known by its cell, and any other item by its place in the list. */
const nameOf = (item: unknown, at: number): string =>
  isNested(item) && 'table' in item && 'row' in item && 'column' in item
    ? [item.table, item.row, item.column].join('.')
    : String(at);

function jsonFacts(value: unknown, path: string, kept: Kept): string[] {
  if (kept === 'values' && (Array.isArray(value) ? !value.some(isNested) : !isNested(value)))
    return PROSE.test(path) ? jsonFacts(value, path, 'fields') : [`${path} = ${JSON.stringify(value)}`];
  if (Array.isArray(value))
    return value.flatMap((item, at) =>
      jsonFacts(item, `${path}[${kept === 'values' ? nameOf(item, at) : ''}]`, kept),
    );
  if (isNested(value))
    return Object.entries(value).flatMap(([key, item]) => jsonFacts(item, `${path}.${key}`, kept));
  return value === null ? [] : [`${path} is a ${typeof value}`];
}

/** A row is known by its first cell. */
function csvFacts(content: string, kept: Kept): string[] {
  const [header = [], ...rows] = parseCsv(content, { bom: true });
  const cells = (row: string[]): string[] =>
    header.flatMap((column, at) =>
      at === 0 || PROSE.test(column) ? [] : `${row[0]!} ${column} = ${row[at]!}`,
    );
  return [...header.map((column) => `column ${column}`), ...(kept === 'values' ? rows.flatMap(cells) : [])];
}

/** Commands, flags and their choices. An entry starts a line, and any further lines of it are indented deeply. */
function helpFacts(help: string): string[] {
  return help.split(/\n(?! {7})/).flatMap((entry) => {
    const names = /^ +(sim(?: [a-z]+)+|-[\w-]+(?:, -[\w-]+)*) /.exec(entry)?.[1];
    if (names === undefined) return [];
    const choices = /\[choices: ([^\]]*)/.exec(entry)?.[1]?.match(/[\w-]+/g) ?? [];
    return [...names.split(', '), ...choices.map((choice) => `${names} ${choice}`)];
  });
}

function contentFacts(name: string, content: string, kept: Kept): string[] {
  if (name.endsWith('.csv')) return csvFacts(content, kept);
  if (name.endsWith('.json') || (name === 'stdout' && content.startsWith('{')))
    return jsonFacts(JSON.parse(content), '', kept);
  if (content.includes('\nOptions:\n')) return helpFacts(content.split('\nExamples:')[0]!);
  return kept === 'values' && content && /^stdout$|\.out$/.test(name) ? [content] : [];
}

/** All that a program could rely on in an outcome. A later version may add facts, and must keep each. */
export function factsOf({ status, stdout, written }: Outcome, kept: Kept): string[] {
  const files = Object.entries(written).filter(([name]) => !PRIVATE.test(name));
  const facts = [
    `exits ${status}`,
    ...contentFacts('stdout', stdout, kept),
    ...files.flatMap(([name, content]) => [
      `writes ${name}`,
      ...contentFacts(name, content, kept).map((fact) => `${name}: ${fact}`),
    ]),
  ];
  return [...new Set(facts)];
}
