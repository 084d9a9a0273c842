import { expect, it } from 'vitest';
import { RULES } from './rules.ts';
import { rulesWith } from './testing.ts';

it("has the original's defaults", () => {
  expect(RULES.defaults).toMatchObject({
    ...{ public_monsters: 6, monsters_per_player: 3, magics_offered: 3, monster_hp: 100 },
    ...{ attack_min: 50, attack_max: 59, defense_min: 25, defense_max: 39, price_min: 1, price_max: 7 },
    ...{ start_coins: 50, sell_percent: 70, win_coins: 10 },
    ...{ heal_cap: 1, reverse_attack: 0, use_elements: 0, strong_percent: 150, weak_percent: 70 },
    ...{ bot_magic_one_in: 3, bot_pick_pool: 0, bot_by_hp: 0 },
    ...{ turn_cap: 200, shop_cap: 50, step_budget: 1000, stat_max: 9999 },
  });
});

it.each([
  [{ public_monsters: 0 }, 'public_monsters must be a whole number from 1'],
  [{ monsters_per_player: 31 }, 'from 1 to 30'],
  [{ bot_magic_one_in: 0 }, 'bot_magic_one_in must be a whole number from 1'],
  [{ attack_min: 60 }, 'attack_min (60) must not exceed attack_max (59)'],
  [{ defense_max: 24 }, 'defense_min (25) must not exceed defense_max (24)'],
  [{ price_min: 8 }, 'price_min (8) must not exceed price_max (7)'],
  [{ stat_max: 58 }, 'attack_max (59) must not exceed stat_max (58)'],
  [{ stat_max: 99, heal_cap: 0 }, 'monster_hp (100) must not exceed stat_max (99)'],
  [{ turn_cap: 10_001 }, 'turn_cap (10001) times step_budget (1000) must not exceed 10,000,000'],
])('refuses %j', (changes, reason) => {
  expect(() => rulesWith(changes)).toThrow(reason);
});
