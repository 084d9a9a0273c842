import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { load } from 'js-yaml';
import { describe, expect, it } from 'vitest';
import { VERSION } from './core/version.ts';
import { SANDBOX_IF_POSSIBLE } from './grading/programs/testing.ts';
import { ROOT } from './testing/command.ts';
import { factsOf, RELEASES, runWith, type Files, type Promised } from './testing/promises.ts';
import { typeFactsOf } from './testing/type-facts.ts';

const slow = { tags: ['slow'] };

/** `compare.json` names the version that wrote it, and has digests of that name and of results that may gain fields. */
const OWN_VERSION = /compare\.json: \.(version|digest|results) = /;

const missingFrom = (today: readonly string[], promised: readonly string[]) =>
  promised.filter((fact) => !today.includes(fact) && !OWN_VERSION.test(fact));

/** Takes the upgrade step of CHANGELOG.md for the stand-in students, whose programs call `sim` itself. */
const upgrade = (code: string) =>
  code
    .replaceAll("--run 'sh main.sh", '--no-sandbox $&')
    .replaceAll("run: 'sh main.sh", 'sandbox: false, $&')
    .replaceAll('sim grade ', `$&${SANDBOX_IF_POSSIBLE.join(' ')} `);

describe.each(readdirSync(RELEASES))('what sim %s promised', (version) => {
  const read = (name: string) => load(readFileSync(join(RELEASES, version, name), 'utf8'));
  const files = read('files.yml') as Files;
  const promises = read('promises.yml') as Promised[];
  const run = (command: string) =>
    runWith(ROOT, { ...files, 'program.mjs': upgrade(files['program.mjs']!) }, upgrade(command));

  for (const { command, kept, facts } of promises) {
    it(command, slow, async () => {
      const outcome = await run(command);
      expect(missingFrom(factsOf(outcome, kept), facts), outcome.stderr).toEqual([]);
    });
  }

  it("the library's types", slow, () => {
    // The compiler numbers a symbol, as in `__@iterator@10`, by the order in which it meets declarations.
    const dropNumber = (fact: string) => fact.replace(/(__@\w+)@\d+/, '$1');
    const promised = (read('types.yml') as string[]).map(dropNumber);
    expect(missingFrom(typeFactsOf(ROOT).map(dropNumber), promised)).toEqual([]);
  });

  it('its results can be compared with new ones, even where they replaced newer ones', slow, async () => {
    const { stdout, stderr } = await run(
      'sim balance --games 100 --out now >log && cp -R now old && cp results/* old && sim compare old now',
    );
    expect(stderr).toBe('');
    expect(stdout).toMatch(/^knight\.hp +500 +900$/m);
    expect(stdout).toContain('The rate of knight rose by');
    if (version === '0.1.0') expect(stdout).toMatch(/Before: old, by sim 0\.1[^]*Not paired/);
  });

  it.skipIf(version === VERSION).each(['balance', 'grade'])(
    'its shards of %s are refused',
    async (command) => {
      expect(await run(`sim merge shards/${command} --out out`)).toMatchObject({
        status: 2,
        stderr: `shards/${command}/shard.json: was made by sim ${version}, and this is ${VERSION}\n`,
      });
    },
  );

  it.each([
    ['sim run --help', "| grep -v -e '--seed '", '--seed'],
    ['sim run --help', `| sed 's/"csv", //'`, '--format csv'],
    ['sim rules duel -o rules.csv', '&& sed -i /^heal_cap,/d rules.csv', 'rules.csv: heal_cap value = 1'],
    ['sim duel.yaml --format json', `| sed 's/"winners"/"won"/'`, '.winners = [2]'],
    ['node program.mjs', `| sed 's/"print":"function",//'`, '.exports.print = "function"'],
    ['sim missing.in', '|| exit 1', 'exits 2'],
  ])('it is noticed when "%s %s" loses %s', slow, async (start, damage, lost) => {
    const { command, kept, facts } = promises.find((one) => one.command.startsWith(start))!;
    expect(missingFrom(factsOf(await run(`${command} ${damage}`), kept), facts)).toEqual([lost]);
  });
});
