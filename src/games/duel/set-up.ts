import { pickLine, tradeLine } from './log.ts';
import { hatch } from './monster.ts';
import type { Move } from './moves.ts';
import { ownTeam, type State } from './state.ts';
import { beginTurn } from './turn.ts';
import { buy, sell } from './vault.ts';

export function shop(state: State, { verb, first }: Move): void {
  const { vault, rules } = state;
  if (verb !== 'done') {
    const breed = (verb === 'buy' ? vault.market : vault.public)[first!]!;
    state.vault = verb === 'buy' ? buy(vault, first!) : sell(vault, first!, rules);
    state.trades++;
    state.narrate?.(tradeLine(verb, first!, breed, state.vault.coins));
  }
  if (verb === 'done' || state.trades === rules.shop_cap) state.phase = 'pick';
}

export function pick(state: State, index: number): void {
  const { rules, seat } = state;
  const team = ownTeam(state);
  const breed = state.vault.public[index]!;
  state.narrate?.(pickLine(seat, index, breed, team.monsters.length));
  team.add(hatch(breed, rules.monster_hp));
  if (team.monsters.length < rules.monsters_per_player) return;
  if (seat === 0) {
    state.seat = 1;
  } else {
    state.phase = 'battle';
    beginTurn(state, 0);
  }
}
