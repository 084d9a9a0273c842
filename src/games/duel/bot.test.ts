import { describe, expect, it, vi } from 'vitest';
import { Random } from '../../core/random.ts';
import type { RuleValues } from '../../core/rule-table.ts';
import { samplerOf } from '../../testing/sampling.ts';
import { evaluate, greedy, lookahead, naive } from './bot.ts';
import type { State } from './engine/state.ts';
import { duel } from './game.ts';
import { print } from './notation.ts';
import { battle, cardText, DEAD, FIELD, HAND, newGame, type MonsterFixture } from './testing.ts';

const chooseOnce = ({ state }: { state: State }) => print(state, greedy()(state, new Random(1)));

/** One monster a side, whose attack takes 55 - 30 = 25 HP, and one card on offer. */
const withCard = (code: string, rules: RuleValues = {}, own = FIELD) =>
  chooseOnce(battle([own, DEAD, DEAD], [FIELD, DEAD, DEAD], { magics: cardText(code), rules }));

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
    expect(chooseOnce(game)).toBe(move);
  });

  it('summons all its monsters before it fights', () => {
    expect(chooseOnce(battle([FIELD, HAND, FIELD], [FIELD]))).toBe('summon 1');
  });

  it('kills where it can, with an attacker that is strong enough', () => {
    const game = battle([{ atk: 40 }, { atk: 59 }, DEAD], [FIELD, FIELD, { hp: 29 }], { offer: [] });
    expect(chooseOnce(game)).toBe('attack 1 2');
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

/** The bot's move for each value that its one draw can take. */
function listChoices({ state }: { state: State }) {
  const random = new Random(1);
  const below = vi.spyOn(random, 'below');
  const first = naive()(state, random);
  if (below.mock.calls.length === 0) return [print(state, first)];
  expect(below).toHaveBeenCalledOnce();
  return Array.from({ length: below.mock.calls[0]![0] }, (_, drawn) => {
    below.mockReturnValue(drawn);
    return print(state, naive()(state, random));
  });
}

it('never shops', () => {
  expect(listChoices(newGame())).toEqual(['done']);
});

it.each([
  [0, 6],
  [3, 3],
  [9, 6],
])('with bot_pick_pool %i picks among the first %i', (bot_pick_pool, count) => {
  const picks = Array.from({ length: count }, (_, index) => `pick ${index}`);
  expect(listChoices(newGame({ rules: { shop_cap: 0, bot_pick_pool } }))).toEqual(picks);
});

it('summons the lowest slot in hand when its field is empty', () => {
  expect(listChoices(battle([DEAD, HAND, HAND], [FIELD]))).toEqual(['summon 1']);
});

it('passes, and summons no second monster, when the enemy field is empty', () => {
  expect(listChoices(battle([FIELD], [], { offer: ['Last Bell'] }))).toEqual(['pass']);
});

describe('magic', () => {
  const offer = ['Dewdrop', 'Rust Hex', 'Last Bell'];

  it('takes two of eight draws when two of three cards can be cast', () => {
    expect(listChoices(battle([FIELD], [FIELD], { offer }))).toEqual([
      'cast 0',
      'cast 2',
      ...Array<string>(6).fill('attack 0 0'),
    ]);
  });

  it('takes every draw with bot_magic_one_in 1', () => {
    expect(listChoices(battle([FIELD], [FIELD], { offer, rules: { bot_magic_one_in: 1 } }))).toEqual([
      'cast 0',
      'cast 2',
    ]);
  });

  it('goes to the lowest legal slot', () => {
    const game = battle([FIELD], [HAND, FIELD, FIELD], { magics: cardText('$DecrementHP(2, 1)') });
    expect(listChoices(game)[0]).toBe('cast 0 1');
  });
});

describe('an attack', () => {
  it.each([
    [0, 'T1 P2 attack 0 0 damage 28 hp 52'],
    [1, 'T1 P2 attack 0 1 damage 20 hp 0 dead P1.1'],
  ])('with bot_by_hp %i is %j', (bot_by_hp, line) => {
    const first = [
      { atk: 55, def: 30, hp: 80 },
      { atk: 50, def: 38, hp: 10 },
    ];
    const game = battle(first, [{ atk: 58, def: 26, hp: 60 }], { seat: 1, offer: [], rules: { bot_by_hp } });
    expect(game.play(...listChoices(game))).toBe(line);
  });

  it('comes from the highest ATK on the field, or the highest HP', () => {
    const own = [
      { atk: 50, hp: 90 },
      { atk: 99, inHand: true },
      { atk: 51, hp: 80 },
    ];
    expect(listChoices(battle(own, [FIELD], { offer: [] }))).toEqual(['attack 2 0']);
    expect(listChoices(battle(own, [FIELD], { offer: [], rules: { bot_by_hp: 1 } }))).toEqual(['attack 0 0']);
  });

  it('breaks ties to the lowest slot, and is made even for no damage', () => {
    const wall = { def: 99 };
    expect(listChoices(battle([DEAD, FIELD, FIELD], [HAND, wall, wall], { offer: [] }))).toEqual([
      'attack 1 1',
    ]);
  });
});

describe("a seat's worth", () => {
  const rateBattle = (own: MonsterFixture[], enemy: MonsterFixture[]) =>
    evaluate(battle(own, enemy).state, 0);

  it('is even before the battle and between equal teams', () => {
    expect([evaluate(newGame().state, 0), rateBattle([FIELD], [FIELD])]).toEqual([0.5, 0.5]);
  });

  it('rises with each kill, also one that empties the field', () => {
    const worths = [[FIELD], [{ hp: 20 }], [DEAD], [DEAD, DEAD, HAND]].map((enemy) =>
      rateBattle([FIELD], enemy),
    );
    expect(worths).toEqual([...new Set(worths)].sort());
  });

  it('is nearly a win behind a DEF that no enemy can pass, and even when both have one', () => {
    expect(rateBattle([{ def: 60 }], [FIELD])).toBeGreaterThan(0.95);
    expect(rateBattle([{ def: 60 }], [{ def: 60 }])).toBe(0.5);
  });
});

describe('the lookahead', () => {
  it('ends after six turns', () => {
    const state = { ...battle([FIELD], [FIELD]).state, turns: 20 };
    const ends = [20, 25, 26].map((turns) => lookahead(state).isFarEnough({ ...state, turns }));
    expect(ends).toEqual([false, false, true]);
  });
});
