// Records what a release promises, for src/promises.test.ts: npx tsx scripts/record-release/main.ts <built checkout>
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { dump, load } from 'js-yaml';
import { shellWord } from '../../src/core/shell-word.ts';
import { factsOf, RELEASES, runWith, type Kept, type Promised } from '../../src/testing/promises.ts';
import { typeFactsOf } from '../../src/testing/type-facts.ts';

const beside = (name: string): string => join(import.meta.dirname, name);
const HEADER = '# Written by scripts/record-release. Never record a release again to make a test pass.\n';

if (process.argv.length !== 3) throw new Error('Name the built checkout of a release.');
const checkout = resolve(process.argv[2]!);
const { version } = JSON.parse(readFileSync(join(checkout, 'package.json'), 'utf8')) as {
  version: string;
};
const folder = join(RELEASES, version);
const save = (name: string, data: unknown): void =>
  writeFileSync(join(folder, name), HEADER + dump(data, { lineWidth: -1 }));

const stored = await runWith(checkout, {}, ['sh', beside('store.sh'), checkout].map(shellWord).join(' '));
if (stored.status !== 0) throw new Error(`store.sh failed: ${stored.stderr}`);
const files = { ...stored.written, 'program.mjs': readFileSync(beside('program.mjs'), 'utf8') };

const commands = load(readFileSync(beside('commands.yaml'), 'utf8')) as Record<Kept, string[]>;
const promises: Promised[] = [];
for (const kept of ['values', 'fields'] as const) {
  for (const command of commands[kept]) {
    const outcome = await runWith(checkout, files, command);
    // A slip in a command would otherwise be recorded as a promise to fail.
    if (outcome.status !== 0) console.error(`Exit ${outcome.status}: ${command}\n${outcome.stderr}`);
    promises.push({ command, kept, facts: factsOf(outcome, kept) });
  }
}

mkdirSync(folder, { recursive: true });
save('files.yml', files);
save('promises.yml', promises);
save('types.yml', typeFactsOf(checkout));
