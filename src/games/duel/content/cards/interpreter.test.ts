import { describe, expect, it } from 'vitest';
import type { Rules } from '../../rules.ts';
import { cardText, loadDeck, monster, rulesWith, type MonsterFixture } from '../../testing.ts';
import { runCard } from './interpreter.ts';

function cast(
  code: string,
  plans: { own?: MonsterFixture; enemy?: MonsterFixture; rules?: Partial<Rules> } = {},
) {
  const targets = { slot: 2, own: monster(plans.own), enemy: monster(plans.enemy) };
  return { ...targets, ...runCard(loadDeck(cardText(code))[0]!, targets, rulesWith(plans.rules)) };
}

/** Whether a condition holds after some code; undefined if the card fizzles. */
function holds(condition: string, before = '') {
  const { changes, fault } = cast(`${before}; if (${condition}) { $IncrementATK(1, 1) }`);
  return fault ? undefined : changes.length === 1;
}

describe('the worked example', () => {
  const LEECH_VINE = `
    int n, total;  [< both start at 0 >]
    if ($GetHP(2) <= 20) { $DecrementHP(2, 20) } else {
      n = $GetHP(2) / 3;
      while (n > 0) { total = total + n; n = n - 10 };
      $DecrementHP(2, total); };
    if (total > 0) { $IncrementHP(1, total / 2) };`;

  it.each([
    [75, 62, 30, 15],
    [20, 40, 0, 3],
  ])('on an enemy at %i HP leaves the two at %i and %i, in %i steps', (hp, ownHp, enemyHp, steps) => {
    const within = (step_budget: number) =>
      cast(LEECH_VINE, { own: { hp: 40 }, enemy: { hp }, rules: { step_budget } });
    expect(within(steps)).toMatchObject({ own: { hp: ownHp }, enemy: { hp: enemyHp }, fault: undefined });
    expect(within(steps - 1)).toMatchObject({ own: { hp: 40 }, enemy: { hp }, fault: 'budget' });
  });
});

describe('an expression', () => {
  it.each([
    ['7 / 2', '3.5'],
    ['-7 // 2', '-3'],
    ['7.9 // 2', '3'],
    ['-7 % 3', '-1'],
    ['7 % -3', '1'],
    ['2 + 3 * 4', '14'],
    ['(2 + 3) * 4', '20'],
    ['10 - 3 - 2', '5'],
    ['24 / 4 * 2', '12'],
    ['- -2 + +1', '3'],
    ['0.1 + 0.2', '0.30000000000000004'],
    ['True || False && False', 'False'],
    ['False && False || True', 'True'],
    ['!True || !False', 'True'],
    ['1 < 2 && 2 <= 2 && 3 > 2 && 2 >= 2 && 1 != 2', 'True'],
    ['2 < 2 || 3 <= 2 || 2 > 2 || 1 >= 2 || 1 != 1', 'False'],
    ["'a' == 'a' && 'a' != 'A' && '' != 'a'", 'True'],
  ])('%s is %s', (expression, value) => {
    expect([holds(`(${expression}) == ${value}`), holds(`(${expression}) != ${value}`)]).toEqual([
      true,
      false,
    ]);
  });

  it('skips the right of "&&" and "||" when the left decides', () => {
    const conditions = ['False && 1 / 0 > 0', 'True || 1 / 0 > 0', 'True && 1 / 0 > 0'];
    expect(conditions.map((condition) => holds(condition))).toEqual([false, true, undefined]);
  });

  it('may have a thousand operators', () => {
    expect(holds('x == 1001', `x = 1${' + 1'.repeat(1000)}`)).toBe(true);
  });

  it('reads the headers, also above their lines, and the cast slot as the position', () => {
    const code =
      "if (description == 'd' && image == 'i') { $IncrementATK(1, price * 10 + position) }; price = 4";
    expect(cast(code).own.atk).toBe(55 + 42);
  });

  it("reads each target's current values", () => {
    const code = `$DecrementHP(2, 1);
      if ($GetHP(2) == 6 && $GetMaxHP(2) == 100 && $GetATK(2) == 8 && $GetDEF(2) == 9 && $GetATK(1) == 55
        && $GetType(2) == 'Water' && $GetType(1) == 'Dark' && $GetType(2) != '') { $IncrementDEF(1, 1) }`;
    expect(cast(code, { enemy: { hp: 7, atk: 8, def: 9, element: 'Water' } }).own.def).toBe(31);
  });
});

describe('a variable', () => {
  it.each([
    ['int i; float f; bool b; string s', "i == 0 && f == 0 && !b && s == ''"],
    ['if (False) { late = 5 }', 'late == 0'],
    ['int up, down; up = 2.9; down = -2.9', 'up == 2 && down == -2'],
    ['float f; f = 2.5; g = 1; g = g / 2', 'f == 2.5 && g == 0.5'],
    ['i = 0; while (i < 3) { int n; n = n + 1; i = i + 1 }', 'n == 3'],
    ['toString = 1; constructor = 2; int valueOf', 'toString + constructor + valueOf == 3'],
    ['a = 1; A = 2', 'a == 1'],
  ])('after %j satisfies %j', (code, condition) => {
    expect(holds(condition, code)).toBe(true);
  });

  it('starts afresh at each cast', () => {
    const [card] = loadDeck(cardText('int n; n = n + 1; $IncrementATK(1, n)'));
    const targets = { slot: 0, own: monster(), enemy: monster() };
    runCard(card!, targets, rulesWith());
    runCard(card!, targets, rulesWith());
    expect(targets.own.atk).toBe(57);
  });
});

describe('an effect', () => {
  it.each([
    ['$DecrementHP(2, 7 / 2 * 3)', { hp: 90 }],
    ['$IncrementHP(2, -10.9)', { hp: 90 }],
    ['$DecrementDEF(2, -5); $DecrementATK(2, 5)', { def: 35, atk: 50 }],
    ['$IncrementHP(2, 50); $DecrementHP(2, 10)', { hp: 90 }],
    ['$DecrementATK(2, 99); $DecrementDEF(2, 99); $DecrementHP(2, 999)', { atk: 0, def: 0, hp: 0 }],
    ['$IncrementATK(2, 1000000000); $IncrementDEF(2, 10000)', { atk: 9999, def: 9999 }],
  ])('%j leaves the enemy with %j', (code, stats) => {
    expect(cast(code).enemy).toMatchObject(stats);
  });

  it('heals up to stat_max when heal_cap is 0', () => {
    expect(cast('$IncrementHP(1, 10000)', { rules: { heal_cap: 0 } }).own.hp).toBe(9999);
  });

  it('does nothing to a monster that has just died', () => {
    const { changes } = cast('$DecrementHP(2, 100); $IncrementHP(2, 50); $IncrementATK(2, 1)');
    expect(changes).toEqual([{ side: 'enemy', stat: 'hp', from: 100, to: 0 }]);
  });
});

describe('a fault', () => {
  it.each([
    ['$DecrementHP(2, 1 / 0)', 'division'],
    ['x = 1 // 0', 'division'],
    ['x = 0 % -0.0', 'division'],
    ['x = 1000000000 + 1 - 5', 'overflow'],
    ['x = -1000000000 - 1', 'overflow'],
    ['x = 2; while (True) { x = x * x }', 'overflow'],
    ['x = 2 / 0.000000001', 'overflow'],
    ['x = 2 // 0.000000001', 'overflow'],
    ['while (True) { }', 'budget'],
  ])('in %j is %s, and undoes every effect', (code, fault) => {
    const effects = '$IncrementATK(1, 5); $IncrementATK(1, 5); $DecrementHP(2, 100)';
    expect(cast(`${effects}; ${code}`)).toMatchObject({
      fault,
      changes: [],
      own: monster(),
      enemy: monster(),
    });
  });

  it('is not a result of exactly 1e9', () => {
    expect(holds('999999999 + 1 == 1000000000')).toBe(true);
  });

  it('comes with step 1,001', () => {
    const loop = (count: number) => cast(`int i; while (i < ${count}) { i = i + 1 }; $IncrementDEF(1, 1)`);
    expect(loop(499)).toMatchObject({ fault: undefined, own: { def: 31 } });
    expect(loop(500)).toMatchObject({ fault: 'budget', own: { def: 30 } });
  });
});
