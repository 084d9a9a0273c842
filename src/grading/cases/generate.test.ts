import { expect, it } from 'vitest';
import { OutFolder } from '../../core/out-folder.ts';
import { toSettings, type RuleValues } from '../../core/rule-table.ts';
import { league } from '../../games/league/game.ts';
import { readTree, workspace } from '../../testing/command.ts';
import { generateSuite, SUITE_LAYOUT, writeSuite } from './generate.ts';
import { Problem } from './problem.ts';

const generate = (rules: RuleValues, stage: 1 | 2, budget: number) =>
  generateSuite(new Problem(league, toSettings(rules)), { seed: 1, options: { stage }, budget });

it('says what it found no case for', { tags: ['slow'] }, () => {
  // Stage 1 prints no XP of the dead, so nothing tells whether a mutual kill gives any.
  const { cases, missed } = generate({}, 1, 3_000_000);
  expect(missed).toContainEqual(expect.objectContaining({ key: 'reading.mutual_kill', wrong: 'no_xp' }));
  expect(missed.map(({ key }) => key)).not.toContain('knight.hp');
  expect(cases.filter(({ expected }) => expected.includes('~~'))).toEqual([]);
});

it('sets apart the changes that only an open rule brings to light', { tags: ['slow'] }, () => {
  // Every Wizard's gain is then a fraction of an HP, which a program may round up.
  const { missed, unfairOnly } = generate(
    { 'wizard.defend.gain_divisor': 100, 'wizard.hp_per_level': 0 },
    2,
    10_000_000,
  );
  expect(unfairOnly.map(({ key }) => key)).toContain('wizard.defend.shift');
  expect(missed).toEqual(expect.arrayContaining([...unfairOnly]));
});

it('gives the same suite for the same seed', { tags: ['slow'] }, () => {
  const [first, second] = [generate({}, 2, 1_000_000), generate({}, 2, 1_000_000)];
  expect(second.cases).toEqual(first.cases);
});

it('makes fair cases whose expected files are what a right program prints', () => {
  const problem = new Problem(league, []);
  const { cases } = generate({}, 1, 50_000);
  expect(cases).not.toEqual([]);
  for (const { name, input, expected } of cases) {
    const script = problem.read({ name, text: input });
    expect([problem.right.play(script), problem.right.findAmbiguities(script)]).toEqual([expected, []]);
  }
});

it('refuses rules with which one kill brings countless levels', () => {
  expect(() => generate({ 'xp.kill': 1_000_000 }, 2, 1)).toThrow('raise xp.per_level');
});

/** Writes a suite of one case, and gives the names that its folder then holds. */
async function generateInto(folder: string, name: string) {
  const cases = [{ name, input: 'in\n', expected: 'out\n', size: '' }];
  await OutFolder.open({ folder, inputs: [] }, SUITE_LAYOUT, (out) =>
    writeSuite(out, { cases, statement: '' }),
  );
  return Object.keys(readTree(folder))
    .filter((file) => ![SUITE_LAYOUT.manifest, 'statement.md'].includes(file))
    .sort();
}

it('replaces an earlier suite, beside hidden files and notes', async () => {
  const { folder } = workspace({ 'in/.gitkeep': '', 'notes.txt': '' });
  await generateInto(folder, 'a');
  expect(await generateInto(folder, 'b')).toEqual(['in/.gitkeep', 'in/b.in', 'notes.txt', 'res/b.in.res']);
});

it.each(['in/old.in', 'in/a.in', 'res/more/old.out'])(
  'neither replaces nor joins a suite that has %s',
  async (name) => {
    const { folder, read } = workspace({ [name]: 'mine' });
    expect(await generateInto(folder, 'a')).toEqual([`_moved-aside-1/${name}`, 'in/a.in', 'res/a.in.res']);
    expect(read(`_moved-aside-1/${name}`)).toBe('mine');
  },
);
