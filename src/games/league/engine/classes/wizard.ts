import type { LeagueRules } from '../../rules/table.ts';
import type { Strike } from '../ability.ts';
import { float, plus, round, times } from '../arithmetic.ts';

export function drain(rules: LeagueRules): Strike {
  const start = float(rules['wizard.drain.share']);
  const growth = float(rules['wizard.drain.share_per_level']);
  const part = float(rules['wizard.drain.pool']);

  return ({ attacker: { level }, victim: { hp, maxHp }, land, sheet }, mod) => {
    const share = plus(start, times(growth, level));
    sheet?.note('share', '{start} + {growth} x {level}', { start, growth, level }, share);
    const pool = Math.min(times(part, maxHp), hp);
    sheet?.note('pool', 'min({part} x {maxHp}, {hp})', { part, maxHp, hp }, pool);
    const exact = times(times(times(share, mod), land), pool);
    sheet?.noteRounded('damage', '{share} x {mod} x {land} x {pool}', { share, mod, land, pool }, exact);
    return round(exact);
  };
}

export function deflect(rules: LeagueRules): Strike {
  const start = float(rules['wizard.deflect.share']);
  const growth = float(rules['wizard.deflect.share_per_level']);
  const cap = float(rules['wizard.deflect.share_cap']);

  return ({ attacker: { level }, victim, incoming, land, sheet }, mod) => {
    if (victim.kind.name === 'wizard') {
      sheet?.note('damage', 'nothing against a Wizard', {}, 0);
      return 0;
    }
    const share = Math.min(cap, plus(start, times(growth, level)));
    sheet?.note('share', 'min({cap}, {start} + {growth} x {level})', { cap, start, growth, level }, share);
    const taken = incoming!.plainDamage;
    const exact = times(times(times(share, taken), land), mod);
    sheet?.noteRounded('damage', '{share} x {taken} x {land} x {mod}', { share, taken, land, mod }, exact);
    return round(exact);
  };
}
