import { describe, expect, it } from 'vitest';
import type { RuleValues } from '../../../../core/rule-table.ts';
import { leagueAssignment } from '../assignment.ts';
import { script } from '../testing.ts';

/** Each open rule that an input touches, with its round. */
const ambiguities = (lines: string, rules: RuleValues = {}) =>
  leagueAssignment
    .reference(rules)
    .findAmbiguities(script(lines))
    .map(({ rule, at }) => `${rule} ${at.round!}`);

describe("a Wizard's arithmetic", () => {
  it('is open where the exact damage ends in a half', () => {
    // Deflect: 0.35 x 500 x 1.3 = 227.5.
    expect(ambiguities('1 1/L/2/W 0 0/P 0 0/1/__')).toEqual(['wizard_arithmetic 1']);
  });

  it('is open at a half that every order of the factors rounds alike, as programs build the share in other ways', () => {
    // Deflect at level 10: 0.55 x 500 x 1.3 = 357.5.
    const angels = `12${' XPAngel,0,0'.repeat(12)}`;
    expect(ambiguities(`1 2/WW/2/W 0 0/P 0 1/2/__/R_/${angels}/0`)).toEqual(['wizard_arithmetic 2']);
  });

  it('is fair away from a half', () => {
    expect(ambiguities('1 1/L/2/W 0 0/R 0 0/2/__/__')).toEqual([]);
  });

  it('is fair where the victim dies of either damage, and only there', () => {
    // Drain takes 13 of these HP, and Deflect 227 or 228.
    const against = (hp: number) => ambiguities('1 1/L/2/W 0 0/P 0 0/1/__', { 'pyromancer.hp': hp });
    expect(against(239)).toEqual([]);
    expect(against(242)).toEqual(['wizard_arithmetic 1']);
  });

  it("is open where rounding Drain's pool changes the damage", () => {
    // Drain takes 0.21 of the pool: 22.47 of 107, but 22.55 of the 107.4 that 358 HP make.
    const against = (hp: number) => ambiguities('1 1/L/2/W 0 0/W 0 0/1/__', { 'wizard.hp': hp });
    expect(against(357)).toEqual([]);
    expect(against(358)).toEqual(['wizard_arithmetic 1']);
  });
});

describe("Execute's limit", () => {
  // DarkAngel leaves the Rogue of 2,000 HP at any HP; the limit is then 400, and an ordinary attack deals 310.
  const at = (hp: number, rules: RuleValues = {}) =>
    ambiguities('1 2/DD/2/K 0 0/R 0 1/2/__/R_/1 DarkAngel,0,1/0', {
      'rogue.hp': 2000,
      'angel.dark_angel.rogue.hp': hp - 2000,
      'rogue.attack.below_divisor': 100,
      ...rules,
    });

  it('is open for a victim right on it', () => {
    expect([399, 400, 401].map((hp) => at(hp))).toEqual([[], ['execute_limit 2'], []]);
  });

  it('is open on both sides of a limit that is rounded up', () => {
    expect(at(400, { 'knight.execute.limit': 0.2004 })).toEqual(['execute_limit 2']);
    expect(at(401, { 'knight.execute.limit': 0.2004 })).toEqual(['execute_limit 2']);
  });

  it('is fair if the ordinary attack kills as well', () => {
    expect(at(400, { 'knight.execute.damage': 300 })).toEqual([]);
  });
});

describe("a strategy's threshold", () => {
  const pyromancerAt = (hp: number, rounds = '2/_/_/1 DarkAngel,0,0/0') =>
    ambiguities(`1 1/L/1/P 0 0/${rounds}`, { 'angel.dark_angel.pyromancer.hp': hp - 500 });

  it('is open at the whole part of a fraction', () => {
    expect([164, 166, 167].map((hp) => pyromancerAt(hp))).toEqual([[], ['strategy_threshold 2'], []]);
  });

  it('is fair where the division leaves nothing over', () => {
    expect(pyromancerAt(125)).toEqual([]);
  });

  it('is fair if the game ends first', () => {
    expect(pyromancerAt(166, '1/_/1 DarkAngel,0,0')).toEqual([]);
  });

  it('is looked at after the damage of an effect, or before it under that reading', () => {
    // The fight leaves both 365 HP, and the burn takes 45 more.
    const fight = (hp: number, order: string) =>
      ambiguities('1 2/LL/2/P 0 0/P 0 0/2/__/R_/1 DarkAngel,0,0/0', {
        'pyromancer.fireblast.damage': 0,
        'angel.dark_angel.pyromancer.hp': hp - 365,
        'reading.strategy_order': order,
      });
    expect([fight(211, 'after_effect'), fight(166, 'after_effect')]).toEqual([['strategy_threshold 2'], []]);
    expect([fight(211, 'before_effect'), fight(166, 'before_effect')]).toEqual([
      [],
      ['strategy_threshold 2'],
    ]);
  });
});

describe('a hero that an effect kills', () => {
  // Each has 5 HP after round 2, and burns to death in round 3.
  const burn = (move: string, angels: string) =>
    ambiguities(`1 3/LLL/2/P 0 1/P 0 1/3/__/L_/${move}/0/0/${angels}`, {
      'pyromancer.defend.gain_divisor': 100,
    });

  it('is open if it had a move, and Spawner comes to either cell', () => {
    expect(burn('_R', '1 Spawner,0,1')).toEqual(['dying_move 3']);
    expect(burn('_R', '1 Spawner,0,2')).toEqual(['dying_move 3']);
  });

  it('is fair otherwise', () => {
    expect(burn('__', '1 Spawner,0,1')).toEqual([]);
    expect(burn('_R', '1 Spawner,0,0')).toEqual([]);
    expect(burn('_R', '1 LifeGiver,0,1')).toEqual([]);
  });
});

describe("a dead hero's effect", () => {
  // The Pyromancer kills the Wizard in round 1, and leaves it two rounds of burn.
  const revival = (angels: string) =>
    ambiguities(`1 2/VV/2/P 0 0/W 0 0/4/__/R_/__/__/${angels}`, {
      'angel.spawner.wizard.hp': 400,
      'pyromancer.hp': 5000,
    });

  it('is open from the first round that might have run out in the grave', () => {
    expect(revival('0/1 Spawner,0,0/0/0')).toEqual(['effect_in_grave 4']);
    expect(revival('0/0/1 Spawner,0,0/0')).toEqual(['effect_in_grave 4']);
  });

  it('is fair if the hero is revived at once, or too late to suffer it', () => {
    expect(revival('1 Spawner,0,0/0/0/0')).toEqual([]);
    expect(revival('0/0/0/1 Spawner,0,0')).toEqual([]);
  });
});

it('is open whether a negative hit heals, even in an attack that hurts', () => {
  // Against a Rogue, Execute has 1.15 and Slam 0.8.
  const after = (shift: number, rules: RuleValues = {}) =>
    ambiguities('1 2/DD/2/K 0 0/R 0 1/2/__/R_/1 Dracula,0,0/0', {
      'angel.dracula.knight.shift': shift,
      ...rules,
    });
  expect([after(-0.8), after(-0.9)]).toEqual([[], ['negative_damage 2']]);
  expect(after(-0.9, { 'rogue.hp': 30 })).toEqual([]);
});

it('is open which death is logged first when a Wizard and another class kill each other', () => {
  const fight = (heroes: string, angels = '/0') =>
    ambiguities(`1 1/L/2/${heroes}/1/__${angels}`, { 'wizard.hp': 100, 'rogue.hp': 100 });
  expect([fight('W 0 0/R 0 0'), fight('R 0 0/W 0 0')].flat()).toEqual([
    'wizard_mutual_kill 1',
    'wizard_mutual_kill 1',
  ]);
  expect([fight('R 0 0/R 0 0'), fight('W 0 0/K 0 0'), fight('W 0 0/R 0 0', '')].flat()).toEqual([]);
});

it('is open whether a negative attack heals', () => {
  const after = (shift: number) =>
    ambiguities('1 2/DD/2/P 0 0/K 0 1/2/__/R_/1 Dracula,0,0/0', { 'angel.dracula.pyromancer.shift': shift });
  expect([after(-1.1), after(-1.3)]).toEqual([[], ['negative_damage 2']]);
});

it('is open whether GoodBoy and SmallAngel heal past the maximum, but not whether LifeGiver does', () => {
  const visit = (angels: string) => ambiguities(`1 1/L/1/K 0 0/1/_/${angels}`);
  expect([visit('1 GoodBoy,0,0'), visit('1 SmallAngel,0,0')]).toEqual([['overheal 1'], ['overheal 1']]);
  expect(visit('1 LifeGiver,0,0')).toEqual([]);
  expect(visit('3 DarkAngel,0,0 GoodBoy,0,0 GoodBoy,0,0')).toEqual([]);
});

describe('three heroes on a cell', () => {
  it('are open, even if the first fight leaves one of them alive', () => {
    expect(ambiguities('1 1/V/3/P 0 0/P 0 0/K 0 0/1/___')).toEqual(['crowd 1']);
  });

  it('are fair if one is dead when the fights begin, or they part in time', () => {
    expect(ambiguities('1 2/VV/4/P 0 0/P 0 0/K 0 1/R 0 1/1/____')).toEqual([]);
    expect(ambiguities('1 2/DD/3/K 0 0/K 0 0/K 0 0/1/__R')).toEqual([]);
    expect(ambiguities('1 3/DDD/3/K 0 0/K 0 1/K 0 2/2/___/R_L/1 TheDoomer,0,1/1 Spawner,0,1')).toEqual([]);
  });
});

it('is open what a step off the map does, unless a stun takes it away', () => {
  expect(ambiguities('1 1/L/1/K 0 0/2/U/D')).toEqual(['off_map 1']);
  expect(ambiguities('1 1/D/2/K 0 0/K 0 0/2/__/UU')).toEqual([]);
});

describe("the rounding of a strategy's HP", () => {
  const at = (letter: string, name: string, lost: number, rules: RuleValues = {}) =>
    ambiguities(`1 1/L/1/${letter} 0 0/2/_/_/1 DarkAngel,0,0/0`, {
      [`angel.dark_angel.${name}.hp`]: -lost,
      ...rules,
    });

  it("is open where an attack's cost does not divide evenly", () => {
    // A Knight pays a fifth of 400, 399 or 396 HP.
    expect([500, 501, 504].map((lost) => at('K', 'knight', lost))).toEqual([
      [],
      ['strategy_rounding 2'],
      ['strategy_rounding 2'],
    ]);
    expect(at('K', 'knight', 501, { 'knight.attack.cost_divisor': 7 })).toEqual([]);
  });

  it("is open for the Wizard's defence alone", () => {
    expect([at('W', 'wizard', 320), at('W', 'wizard', 321)]).toEqual([[], ['strategy_rounding 2']]);
    expect([at('K', 'knight', 821), at('P', 'pyromancer', 421), at('R', 'rogue', 521)].flat()).toEqual([]);
  });
});

describe('exactly 0 HP', () => {
  it('is open after a fight', () => {
    // A Knight deals 230 + 80 to a Rogue.
    const against = (hp: number) => ambiguities('1 1/D/2/K 0 0/R 0 0/1/__', { 'rogue.hp': hp });
    expect([309, 310, 311].map(against)).toEqual([[], ['zero_hp 1'], []]);
  });

  it('is open after any angel but TheDoomer', () => {
    const visit = (kind: string, hp: number) =>
      ambiguities(`1 1/L/1/K 0 0/1/_/1 ${kind},0,0`, { 'knight.hp': hp });
    expect([visit('DarkAngel', 40), visit('Dracula', 60)]).toEqual([['zero_hp 1'], ['zero_hp 1']]);
    expect([visit('DarkAngel', 39), visit('TheDoomer', 40)]).toEqual([[], []]);
  });

  it('is fair after an effect', () => {
    // 450 in the fight, and 45 from the burn.
    expect(ambiguities('1 2/DD/2/P 0 0/P 0 0/2/__/R_', { 'pyromancer.hp': 495 })).toEqual([]);
  });
});

describe("Execute's modifier against a Knight", () => {
  // Knight 0 attacks at 410 HP in round 2.
  const after = (angel: string, victim: string, rules: RuleValues = {}) =>
    ambiguities(`1 2/DD/2/K 0 0/${victim} 0 1/2/__/R_/${angel}/0`, {
      'angel.dark_angel.knight.hp': -490,
      ...rules,
    });

  it('is open after a strategy, under either reading', () => {
    expect(after('1 DarkAngel,0,0', 'K')).toEqual(['execute_on_knight 2']);
    expect(after('1 DarkAngel,0,0', 'K', { 'reading.execute_on_knight': 'shifts' })).toEqual([
      'execute_on_knight 2',
    ]);
  });

  it("is fair after an angel's shift, a strategy that shifts nothing, or against another class", () => {
    expect(after('1 DamageAngel,0,0', 'K')).toEqual([]);
    expect(after('1 DarkAngel,0,0', 'K', { 'knight.attack.shift': 0 })).toEqual([]);
    expect(after('1 DarkAngel,0,0', 'R')).toEqual([]);
  });

  it('is fair if the victim dies either way', () => {
    expect(after('2 DarkAngel,0,0 DarkAngel,0,1', 'K')).toEqual([]);
  });
});

describe('a hit that ends in a half', () => {
  const fight = (angels: string, rounds: string, rules: RuleValues = {}) =>
    ambiguities(`1 3/DDD/2/P 0 0/W 0 1/3/${rounds}/${angels}/0/0`, {
      'wizard.hp': 2000,
      'wizard.deflect.share': 0,
      ...rules,
    });

  it('is open only if its modifier was shifted', () => {
    // Fireblast deals 350 x 1.05 = 367.5, 350 x 1.25 = 437.5, or 350 x 1.2 = 420.
    expect(fight('0', '__/__/R_')).toEqual([]);
    expect(fight('1 DamageAngel,0,0', '__/__/R_')).toEqual(['shifted_half 3']);
    expect(fight('1 DamageAngel,0,0', '__/__/R_', { 'angel.damage_angel.pyromancer.shift': 0.15 })).toEqual(
      [],
    );
  });

  it('is fair if the victim dies either way', () => {
    expect(fight('1 DamageAngel,0,0', '__/__/R_', { 'wizard.hp': 400 })).toEqual([]);
  });

  it('is open for a burn once the victim suffers it', () => {
    // Only the burn, 50 x 1.25 = 62.5, ends in a half.
    const rules = { 'pyromancer.fireblast.damage': 400, 'pyromancer.ignite.damage': 100 };
    expect(fight('1 DamageAngel,0,0', '__/__/R_', rules)).toEqual([]);
    expect(fight('1 DamageAngel,0,0', '__/R_/R_', rules)).toEqual(['shifted_half 3']);
  });
});
