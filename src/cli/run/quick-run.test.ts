import fc from 'fast-check';
import { expect, it } from 'vitest';
import { buildRunOptions } from '../../commands/run/open.ts';
import { textRunner } from '../../games/league/run.ts';
import { GAMES } from '../../games/registry.ts';
import { buildFlags } from '../flags.ts';
import { buildParser, rewriteForYargs } from '../parser.ts';
import { readQuickly } from './quick-run.ts';

const table = buildFlags(buildRunOptions(GAMES));
const FIELDS = ['input', 'output', ...Object.keys(table)];

/** What the handler of `sim run` would be given, or else why it is not reached. */
async function readByYargs(args: string[]) {
  const read = new Error('read');
  let fields: unknown = 'no command ran';
  try {
    await buildParser(args)
      .middleware((argv) => {
        const isRun = argv._.every((word) => word === 'run');
        fields = isRun ? Object.fromEntries(FIELDS.map((field) => [field, argv[field]])) : argv._;
        throw read;
      })
      .parseAsync(rewriteForYargs(args), {}, () => undefined);
  } catch (error) {
    if (error !== read) return error;
  }
  return fields;
}

const oddWord = fc.oneof(
  fc.constantFrom(
    '',
    '-',
    '--',
    '-1',
    'true',
    'false',
    'run',
    'help',
    'rules',
    '"a"',
    "'a'",
    '007',
    '1e0',
    ' 2',
  ),
  fc.string({ unit: fc.constantFrom(...'ab1=-_.," \n\u0219'.split('')), maxLength: 5 }),
);
const often = (usual: fc.Arbitrary<string>) => fc.oneof({ arbitrary: usual, weight: 3 }, oddWord);
const VALUES: Partial<Record<string, string[]>> = { stage: ['1', '2'], seed: ['7'], format: ['json', 'CSV'] };
const flagWords = fc.constantFrom(...Object.keys(table)).chain((flag) => {
  const usual = flag.length === 1 ? `-${flag}` : `--${flag}`;
  const spelling = fc.oneof(
    { arbitrary: fc.constant(usual), weight: 8 },
    fc.constantFrom(`-${flag}`, `--${flag}`, `--no-${flag}`, usual.toUpperCase()),
  );
  const value = often(fc.constantFrom(...(VALUES[flag] ?? ['a.csv', 'knight.hp=800'])));
  return fc
    .tuple(spelling, value)
    .chain(([name, text]) => fc.constantFrom([name, text], [name, text], [`${name}=${text}`], [name]));
});
const path = often(fc.constantFrom('in.txt', 'out.txt')).map((word) => [word]);
const commandLine = fc
  .tuple(fc.constantFrom([], ['run']), fc.array(fc.oneof(path, flagWords, flagWords), { maxLength: 4 }))
  .map(([command, words]) => [...command, ...words.flat()]);

it('reads what yargs reads, or nothing', async () => {
  await fc.assert(
    fc.asyncProperty(commandLine, async (args) => {
      const quick = readQuickly(args, table);
      // With no flags, the output has always been allowed this name.
      fc.pre(quick !== undefined && quick.output !== 'help');
      expect(await readByYargs(args)).toEqual(quick);
      const ofLeague = readQuickly(args, buildFlags(buildRunOptions([textRunner])));
      expect(ofLeague).toEqual('seed' in quick ? undefined : quick);
    }),
  );
});

it('reads the common spellings itself', () => {
  const words = 'run --stage=2 in --explain -o - --set a=1 --set=b=2 --rules r.csv --format JSON';
  expect(readQuickly(words.split(' '), table)).toEqual({
    ...{ input: 'in', o: '-', stage: 2, explain: true },
    ...{ set: ['a=1', 'b=2'], rules: 'r.csv', format: 'json' },
  });
});
