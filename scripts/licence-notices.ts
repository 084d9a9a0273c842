import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join, resolve } from 'node:path';
import type { RolldownOutput } from 'rolldown';

interface Manifest {
  readonly name: string;
  readonly version: string;
  readonly dependencies?: Readonly<Record<string, string>>;
}

const PREFACE =
  'The files of this folder, and the scripts of the pages that sim writes, may include code of these libraries.';
const RULE = `\n\n${'='.repeat(80)}\n`;

const read = (folder: string, file: string): string => readFileSync(join(folder, file), 'utf8').trim();
const manifestOf = (folder: string): Manifest => JSON.parse(read(folder, 'package.json')) as Manifest;

/** The folders of the packages that went into a bundle. */
const packagesIn = ({ output }: RolldownOutput): string[] =>
  output
    .flatMap((file) => (file.type === 'chunk' ? file.moduleIds : []))
    .flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? [])
    .map((folder) => resolve(folder));

function dependenciesOf(folder: string): string[] {
  const lookup = createRequire(join(folder, 'package.json')).resolve;
  return Object.keys(manifestOf(folder).dependencies ?? {}).map((name) =>
    lookup
      .paths(name)!
      .map((modules) => join(modules, name))
      .find(existsSync)!,
  );
}

function noticeOf(folder: string): string {
  const { name, version } = manifestOf(folder);
  const files = readdirSync(folder).filter((file) => /^(licen[cs]e|copying|notice)/i.test(file));
  if (files.length === 0) throw new Error(`${folder} is bundled, but has no licence file.`);
  return [`${name}@${version}`, ...files.map((file) => read(folder, file))].join('\n\n');
}

/** The licence of each library in these bundles, under its name and version. */
export function licenceNotices(bundles: readonly RolldownOutput[]): string {
  const folders = new Set(bundles.flatMap(packagesIn));
  // Some packages are published with their dependencies built in, where the bundler cannot see them.
  for (const folder of folders) for (const dependency of dependenciesOf(folder)) folders.add(dependency);
  const notices = new Set([...folders].map(noticeOf).sort());
  return `${[PREFACE, ...notices].join(RULE)}\n`;
}
