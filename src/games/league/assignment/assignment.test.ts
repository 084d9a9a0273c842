import fc from 'fast-check';
import { expect, it } from 'vitest';
import type { Options } from '../../../core/game-input.ts';
import { Random } from '../../../core/random.ts';
import { LEAGUE_RULES } from '../rules/table.ts';
import { anyInput } from '../testing.ts';
import { leagueAssignment as assignment } from './assignment.ts';
import { script } from './testing.ts';

const standard = assignment.reference({});

it('places a line of an output in its round or in the results', () => {
  const output =
    '~~ Round 1 ~~\r\n\r\n~~ Round 2 ~~\r\nKnight 0 reached level 1\r\n\r\n~~ Results ~~\r\nK dead\r\n';
  const sections = [1, 2, 3, 4, 6, 7, 99].map((line) => assignment.findSection(output, line).name);
  expect(sections).toEqual([
    'round 1',
    'round 1',
    'round 2',
    'round 2',
    ...Array<string>(3).fill('the results'),
  ]);
  expect(assignment.findSection('K dead\n\n', 1).name).toBe('the results');
});

it("offers the explanation and the replay page, open at the section's round", () => {
  const viewsOf = (output: string) => assignment.findSection(output, 1).views;
  const page = '-o game.html --format html  # then open game.html';
  expect(viewsOf('~~ Round 12 ~~\n')).toEqual(['--explain', `${page}#round=12`]);
  expect(viewsOf('K dead\n')).toEqual(['--explain', page]);
});

it("refuses a file with a scenario's name", () => {
  expect(() => assignment.read({ name: 'a.yaml', text: '1 1\nL\n1\nK 0 0\n0\n' }, {})).toThrow(
    'a.yaml: expected an input of League of OOP, but this is a scenario',
  );
});

it('describes a suite by the latest stage in it', () => {
  const [first, second] = [script('1 1/L/1/K 0 0/1/_'), script('1 1/L/1/K 0 0/1/_/0')];
  expect(assignment.inferOptions([first, first])).toEqual({ stage: 1 });
  expect(assignment.inferOptions([first, second, first])).toEqual({ stage: 2 });
});

it('takes stage 2 where the options name none', () => {
  const uses = (options: Options) => assignment.usesRule('reading.heal_cap', options);
  expect([uses({}), uses({ stage: 2 }), uses({ stage: 1 })]).toEqual([true, true, false]);
  expect(standard.createGenerator(new Random(1), {})()).toHaveProperty('angels');
});

it("leaves stage 1 as it is, whatever becomes of stage 2's rules", () => {
  const changes = [...LEAGUE_RULES.rules]
    .filter(([key]) => !assignment.usesRule(key, { stage: 1 }))
    .map(([key, rule]) => [key, rule.kind === 'choice' ? rule.choices[1]! : rule.default + 1] as const);
  const changed = assignment.reference(Object.fromEntries(changes));
  fc.assert(
    fc.property(anyInput, ({ terrain, heroes, moves }) => {
      expect(changed.play({ terrain, heroes, moves })).toBe(standard.play({ terrain, heroes, moves }));
    }),
  );
});

it.each([1, 2] as const)('generates only valid inputs of stage %i', (stage) => {
  const random = new Random(1);
  const generate = standard.createGenerator(random, { stage });
  const keys = [
    undefined,
    'wizard.hp',
    'knight.execute.limit',
    'rogue.attack.above_divisor',
    'wizard.deflect.share_cap',
  ];
  for (let count = 0; count < 300; count++) {
    const input = generate(random.pick(keys));
    expect(assignment.read({ name: 'generated', text: assignment.print(input) }, { stage })).toEqual(input);
  }
});
