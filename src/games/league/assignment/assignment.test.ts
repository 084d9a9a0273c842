import fc from 'fast-check';
import { expect, it } from 'vitest';
import { Random } from '../../../core/random.ts';
import { LEAGUE_RULES } from '../rules/table.ts';
import { anyInput } from '../testing.ts';
import { leagueAssignment as assignment } from './assignment.ts';

const standard = assignment.editionOf({});

it('places a line of an output in its round or in the results', () => {
  const output =
    '~~ Round 1 ~~\r\n\r\n~~ Round 2 ~~\r\nKnight 0 reached level 1\r\n\r\n~~ Results ~~\r\nK dead\r\n';
  const sections = [1, 2, 3, 4, 6, 7, 99].map((line) => assignment.sectionOf(output, line));
  expect(sections).toEqual([
    'round 1',
    'round 1',
    'round 2',
    'round 2',
    ...Array<string>(3).fill('the results'),
  ]);
  expect(assignment.sectionOf('K dead\n\n', 1)).toBe('the results');
});

it("leaves stage 1 as it is, whatever becomes of stage 2's rules", () => {
  const changes = [...LEAGUE_RULES.rules]
    .filter(([key]) => assignment.stageOfRule(key) === 2)
    .map(([key, rule]) => [key, rule.kind === 'choice' ? rule.choices[1]! : rule.default + 1] as const);
  const changed = assignment.editionOf(Object.fromEntries(changes));
  fc.assert(
    fc.property(anyInput, ({ terrain, heroes, moves }) => {
      expect(changed.play({ terrain, heroes, moves })).toBe(standard.play({ terrain, heroes, moves }));
    }),
  );
});

it.each([1, 2] as const)('drafts only valid inputs of stage %i', (stage) => {
  const random = new Random(1);
  const draft = standard.drafter(random, stage);
  const keys = [
    undefined,
    'wizard.hp',
    'knight.execute.limit',
    'rogue.attack.above_divisor',
    'wizard.deflect.share_cap',
  ];
  for (let drafted = 0; drafted < 300; drafted++) {
    const script = draft(random.pick(keys));
    expect(assignment.read({ name: 'draft', text: assignment.print(script) }, stage)).toEqual(script);
  }
});
