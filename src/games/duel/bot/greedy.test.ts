import { describe, expect, it } from 'vitest';
import { Random } from '../../../core/random.ts';
import type { RuleValues } from '../../../core/rule-table.ts';
import { samplerOf } from '../../../testing/sampling.ts';
import type { State } from '../engine/state.ts';
import { duel } from '../game.ts';
import { print } from '../notation.ts';
import { battle, cardText, DEAD, FIELD, HAND, newGame } from '../testing.ts';
import { greedy } from './greedy.ts';

const choiceOf = ({ state }: { state: State }) => print(state, greedy()(state, new Random(1)));

/** One monster a side, whose attack takes 55 - 30 = 25 HP, and one card on offer. */
const withCard = (code: string, rules: RuleValues = {}, own = FIELD) =>
  choiceOf(battle([own, DEAD, DEAD], [FIELD, DEAD, DEAD], { magics: cardText(code), rules }));

describe('the greedy bot', () => {
  it.each([
    [{}, 'pick 1'],
    [{ 'c.defense': 45 }, 'pick 2'],
    [{ 'a.hp': 300 }, 'pick 0'],
  ])('picks the monster that would beat the others under %j', (rules, move) => {
    const monsters = `A - a - a - atk 50, def 30
B - b - b - atk 59, def 30
C - c - c - atk 50, def 31`;
    const game = newGame({ monsters, rules });
    game.play('done');
    expect(choiceOf(game)).toBe(move);
  });

  it('summons all its monsters before it fights', () => {
    expect(choiceOf(battle([FIELD, HAND, FIELD], [FIELD]))).toBe('summon 1');
  });

  it('kills where it can, with an attacker that is strong enough', () => {
    const game = battle([{ atk: 40 }, { atk: 59 }, DEAD], [FIELD, FIELD, { hp: 29 }], { offer: [] });
    expect(choiceOf(game)).toBe('attack 1 2');
  });

  it.each([
    [24, 'attack 0 0'],
    [26, 'cast 0 0'],
  ])('weighs a new card that is set to take %i HP against an attack of 25', (amount, move) => {
    expect(withCard('$DecrementHP(2, 1)', { 'x.decrement_hp': amount })).toBe(move);
  });

  it('heals only a monster that is hurt', () => {
    expect(withCard('$IncrementHP(1, 90)')).toBe('attack 0 0');
    expect(withCard('$IncrementHP(1, 90)', {}, { hp: 10 })).toBe('cast 0 0');
  });

  it.each(['', '$DecrementHP(1, 50)', '$IncrementATK(2, 9)', '$DecrementHP(2, 99); x = 1 / 0'])(
    'would rather pass than cast %j',
    (code) => {
      expect(withCard(code, {}, { atk: 30 })).toBe('pass');
    },
  );

  it('raises its ATK towards a DEF that it cannot pass yet', () => {
    expect(withCard('$IncrementATK(1, 5)', {}, { atk: 10 })).toBe('cast 0 0');
  });

  it('attacks a higher DEF once min_damage makes that count', () => {
    expect(withCard('', { min_damage: 5 }, { atk: 10 })).toBe('attack 0 0');
  });

  it('beats the naive bot in most games', () => {
    const means = samplerOf(duel, { bots: ['greedy', 'naive'] }).means(1, 200);
    expect(means['rates/greedy/rate']).toBeGreaterThan(0.8);
  });
});
