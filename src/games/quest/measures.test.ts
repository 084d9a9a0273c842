import { describe, expect, it } from 'vitest';
import { measures } from './measures.ts';
import { inMarket } from './testing.ts';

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
