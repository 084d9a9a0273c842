import type { Random } from '../../core/random.ts';
import { castMove, slotsForOffered } from './legal-moves.ts';
import type { Stat } from './monster.ts';
import { DONE, move, PASS, type Move } from './moves.ts';
import { holds, lowest, NO_SLOTS } from './slots.ts';
import { enemyTeam, ownTeam, type State } from './state.ts';
import type { Team } from './team.ts';

const HIGHEST = 1;
const LOWEST = -1;

/** The slot on the field with the highest or lowest stat. A tie goes to the lowest slot. */
function extreme({ monsters, field }: Team, stat: Stat, direction: number): number {
  let best = lowest(field);
  for (let slot = best + 1; slot < monsters.length; slot++)
    if (holds(field, slot) && direction * (monsters[slot]![stat] - monsters[best]![stat]) > 0) best = slot;
  return best;
}

function pick({ rules, vault }: State, random: Random): Move {
  const pool =
    rules.bot_pick_pool > 0 ? Math.min(rules.bot_pick_pool, vault.public.length) : vault.public.length;
  return move('pick', random.below(pool));
}

/** The original tries a random card one time in three and starts over if it cannot be cast. One draw has the same odds. */
function tryMagic(state: State, random: Random): Move | undefined {
  const { offer, rules } = state;
  const castable: number[] = [];
  for (let index = 0; index < offer.length; index++)
    if (slotsForOffered(state, index) !== NO_SLOTS) castable.push(index);
  if (castable.length === 0) return undefined;
  const drawn = random.below(castable.length + offer.length * (rules.bot_magic_one_in - 1));
  if (drawn >= castable.length) return undefined;
  const index = castable[drawn]!;
  return castMove(state, index, lowest(slotsForOffered(state, index)));
}

function attackOrPass(state: State): Move {
  const enemy = enemyTeam(state);
  if (enemy.field === NO_SLOTS) return PASS;
  const byHp = state.rules.bot_by_hp;
  return move(
    'attack',
    extreme(ownTeam(state), byHp ? 'hp' : 'atk', HIGHEST),
    extreme(enemy, byHp ? 'hp' : 'def', LOWEST),
  );
}

/** The original game's bot. */
export function greedyMove(state: State, random: Random): Move {
  if (state.phase === 'shop') return DONE;
  if (state.phase === 'pick') return pick(state, random);
  const { field, hand } = ownTeam(state);
  if (field === NO_SLOTS) return move('summon', lowest(hand));
  return tryMagic(state, random) ?? attackOrPass(state);
}
