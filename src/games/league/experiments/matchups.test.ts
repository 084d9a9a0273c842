import { expect, it } from 'vitest';
import { settingsOf } from '../../../core/rule-table.ts';
import { parse } from '../api.ts';
import { Rulebook } from '../engine/rulebook.ts';
import { playScript } from '../engine/script.ts';
import { LEAGUE_RULES } from '../rules/table.ts';
import { prepare, tallyOf } from './testing.ts';

const setup = 'matchups';

it('has six pairs on four terrains at each level, and counts each duel for both classes', () => {
  const experiment = prepare({ setup, levels: [0, 5, 5] });
  expect(experiment.census!.games).toBe(6 * 4 * 2);
  const tally = tallyOf(experiment, 1, 48);
  expect([tally('knight').base, tally('knight', 'rogue').base, tally('level 5', 'rogue').base]).toEqual([
    24, 8, 12,
  ]);
});

it('has no winner at the round cap, and gives the HP left', () => {
  // On Desert neither has its bonus. Fireblast 350 and Ignite 150 hit a Knight 1.2 times as hard;
  // Execute 200 and Slam 100 hit a Pyromancer 1.1 and 0.9 times.
  expect(prepare({ setup, levels: [0], rounds: 1 }).census!.outcomeOf(3)).toEqual({
    level: 0,
    first: 'knight',
    second: 'pyromancer',
    terrain: 'desert',
    winner: null,
    rounds: 1,
    first_hp: 900 - 420 - 180,
    second_hp: 500 - 220 - 90,
  });
});

it('exports inputs that end as its duels do, at every level', () => {
  const experiment = prepare({ setup, levels: [0, 1, 7] }, { 'wizard.hp': 800 });
  for (let number = 1; number <= experiment.census!.games; number++) {
    const { text, rules } = experiment.export(1, number);
    const heroes = playScript(parse(text), new Rulebook(LEAGUE_RULES.resolve(settingsOf(rules))));
    const { winner, level, first_hp, second_hp } = experiment.census!.outcomeOf(number);
    expect(heroes.find(({ alive }) => alive)?.kind.name ?? null).toBe(winner);
    heroes.forEach((hero, id) => {
      if (hero.alive && hero.level === level) expect(hero.hp).toBe([first_hp, second_hp][id]);
      expect(hero.level).toBeGreaterThanOrEqual(Number(level));
    });
  }
});
