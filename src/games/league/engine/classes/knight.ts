import type { LeagueRules } from '../../rules/table.ts';
import { Damage, type Strike } from '../ability.ts';
import { float, plus, round, times } from '../arithmetic.ts';
import type { Effect } from '../hero.ts';

export function execute(rules: LeagueRules): Strike {
  const damage = new Damage(rules, 'knight.execute.damage');
  const start = float(rules['knight.execute.limit']);
  const growth = float(rules['knight.execute.limit_per_level']);
  const cap = float(rules['knight.execute.limit_cap']);
  const deflectsVictimHp = rules['reading.deflected_execute'] === 'victim_hp';

  return (attack, mod) => {
    const { attacker, victim, sheet } = attack;
    const { level } = attacker;
    const { hp, maxHp } = victim;
    const share = Math.min(cap, plus(start, times(growth, level)));
    sheet?.note('share', 'min({cap}, {start} + {growth} x {level})', { cap, start, growth, level }, share);
    const limit = round(times(share, maxHp));
    sheet?.noteRounded('limit', '{share} x {maxHp}', { share, maxHp }, times(share, maxHp));
    if (hp >= limit) return damage.deal(attack, mod);

    attack.plainDamage += deflectsVictimHp ? hp : damage.plain(attack, damage.base(attack));
    sheet?.note('damage', 'all of {hp}, as it is below {limit}', { hp, limit }, hp);
    return hp;
  };
}

export function slam(rules: LeagueRules): Strike {
  const damage = new Damage(rules, 'knight.slam.damage');
  const stun: Effect = { ability: 'slam', damage: 0, rounds: rules['knight.slam.rounds'], stuns: true };

  return (attack, mod) => {
    attack.effect = stun;
    return damage.deal(attack, mod);
  };
}
