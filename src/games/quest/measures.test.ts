import { describe, expect, it } from 'vitest';
import { strengthsOf } from '../../testing/strengths.ts';
import { components, measures } from './measures.ts';
import { listBags, inMarket, listSlots } from './testing.ts';

/** A won run of six steps: two purchases, a defeat at level 1, a flight at level 1 and a victory at level 12. */
function measured() {
  const { state, hero, meet, play } = inMarket({ rules: { goal_level: 12, allowed_defeats: 1 } });
  play('buy 1 mend_1');
  play('buy 1 mend_1');
  meet({ damage: 1000 });
  play('attack 1');
  meet({});
  play('flee');
  hero.level = 12;
  meet({ hp: 1 });
  play('attack 1');

  return Object.fromEntries(
    measures(state.setup).map((measure) => [
      `${measure.table} ${measure.row} ${measure.column}`,
      measure.count(state),
    ]),
  );
}

describe("an experiment's measures", () => {
  it('count battles by their ends, and the pace of the run', () => {
    expect(measured()).toMatchObject({
      'battles won share': [1, 3],
      'battles lost share': [1, 3],
      'battles fled share': [1, 3],
      'battles stalemate share': [0, 3],
      'pace rounds_per_battle mean': [3, 3],
      'pace battles_per_run mean': [3, 1],
      'pace steps_per_run mean': [6, 1],
      'pace steps_per_won_run mean': [6, 1],
    });
  });

  it("place defeats by the party's level when the battle began", () => {
    expect(measured()).toMatchObject({
      'defeats level_1 share_of_defeats': [1, 1],
      'defeats level_2 share_of_defeats': [0, 1],
      'defeats level_1 battles_lost': [1, 2],
      'defeats level_10_up battles_lost': [0, 1],
    });
  });

  it('count purchases by item', () => {
    expect(measured()).toMatchObject({
      'purchases mend_1 per_run': [2, 1],
      'purchases mend_2 per_run': [0, 1],
    });
  });
});

describe('the strength of an item', () => {
  const WEAPONS = `id,price,level,damage,hands
twig,0,1,1,1
giant,1,1,500,1
dud,1,1,0,1
heirloom,0,1,500,1
`;
  const planted = (fields: object) =>
    strengthsOf(
      { game: 'quest', party: ['paladin'], weapons: 'w.csv', games: 150, ...fields },
      { 'w.csv': WEAPONS },
    );

  it('is highest for a giant that costs next to nothing, and unknown for what greedy never takes', () => {
    const { ranking, of, summary } = planted({});
    expect(ranking[0]).toBe('giant');
    expect(of('giant').effect.low).toBeGreaterThan(0);
    for (const name of ['dud', 'heirloom', 'world_bulwark'])
      expect(of(name)).toMatchObject({ used: 0, effect: { mean: 0 } });
    expect(summary).toContain('no verdict');
  });

  it('is measured for the gear that a hero starts in, and is nil for a dud', () => {
    const { ranking, of } = planted({ equipped: ['heirloom', 'dud'], rules: { 'bot.shops': 0 } });
    expect(ranking[0]).toBe('heirloom');
    expect(of('dud')).toMatchObject({ used: 1, effect: { mean: 0 } });
  });
});

it('takes a withheld item from the Market, the bags and the slots', () => {
  const options = { equipped: ['reed_shiv', 'pot_lid'], carried: ['reed_shiv', 'ember', 'reed_shiv'] };
  const { state, hero, refusal } = inMarket({ options });
  components.withhold(state, 0, 'reed_shiv');
  expect([listSlots(hero), listBags(hero)]).toEqual([[undefined, 'pot_lid'], ['ember']]);
  expect(refusal('buy 1 reed_shiv')).toContain('not on sale');
});
