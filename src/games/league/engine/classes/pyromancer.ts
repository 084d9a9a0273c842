import type { LeagueRules } from '../../rules/table.ts';
import type { Strike } from '../ability.ts';
import { Damage } from './damage.ts';

export function fireblast(rules: LeagueRules): Strike {
  const damage = new Damage(
    rules,
    rules['pyromancer.fireblast.damage'],
    rules['pyromancer.fireblast.damage_per_level'],
  );
  return (attack, mod) => damage.deal(attack, mod);
}

export function ignite(rules: LeagueRules): Strike {
  const damage = new Damage(
    rules,
    rules['pyromancer.ignite.damage'],
    rules['pyromancer.ignite.damage_per_level'],
  );
  const burn = new Damage(
    rules,
    rules['pyromancer.ignite.burn'],
    rules['pyromancer.ignite.burn_per_level'],
    'burn',
  );
  const rounds = rules['pyromancer.ignite.rounds'];

  return (attack, mod) => {
    const dealt = damage.deal(attack, mod);
    attack.effect = { ability: 'ignite', damage: burn.hit(attack, mod), rounds, stuns: false };
    return dealt;
  };
}
