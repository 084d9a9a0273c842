import type { LeagueRules } from '../../rules/table.ts';
import { Damage, type Strike } from '../ability.ts';
import { float, times } from '../arithmetic.ts';

export function backstab(rules: LeagueRules): Strike {
  const damage = new Damage(rules, 'rogue.backstab.damage');
  const critical = float(rules['rogue.backstab.critical_factor']);
  const every = rules['rogue.backstab.critical_every'];
  const criticalCount = rules['reading.first_critical'] === 'first_fight' ? 0 : every - 1;

  return (attack, mod) => {
    const base = damage.base(attack);
    const { fights } = attack.attacker;
    if (attack.terrain !== 'woods' || fights % every !== criticalCount) return damage.deal(attack, mod, base);
    const raised = times(base, critical);
    attack.sheet?.note('base', '{base} x {critical} after {fights}', { base, critical, fights }, raised);
    return damage.deal(attack, mod, raised);
  };
}

export function paralysis(rules: LeagueRules): Strike {
  const damage = new Damage(rules, 'rogue.paralysis.damage');
  const usualRounds = rules['rogue.paralysis.rounds'];
  const woodsRounds = rules['rogue.paralysis.woods_rounds'];

  return (attack, mod) => {
    const dealt = damage.deal(attack, mod);
    const rounds = attack.terrain === 'woods' ? woodsRounds : usualRounds;
    attack.effect = { ability: 'paralysis', damage: dealt, rounds, stuns: true };
    return dealt;
  };
}
