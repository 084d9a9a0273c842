import type { LeagueRules } from '../../rules/table.ts';
import { Damage, type Strike } from '../ability.ts';

export function fireblast(rules: LeagueRules): Strike {
  const damage = new Damage(rules, 'pyromancer.fireblast.damage');
  return (attack, mod) => damage.deal(attack, mod);
}

export function ignite(rules: LeagueRules): Strike {
  const damage = new Damage(rules, 'pyromancer.ignite.damage');
  const burn = new Damage(rules, 'pyromancer.ignite.burn', 'burn');
  const rounds = rules['pyromancer.ignite.rounds'];

  return (attack, mod) => {
    const dealt = damage.deal(attack, mod);
    attack.effect = { ability: 'ignite', damage: burn.hit(attack, mod), rounds, stuns: false };
    return dealt;
  };
}
