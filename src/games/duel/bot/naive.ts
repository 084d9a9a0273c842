import type { Random } from '../../../core/random.ts';
import type { Policy } from '../../../turns/contract.ts';
import type { Stat } from '../content/monsters.ts';
import { findCastableSlot, toCastMove, DONE, move, PASS, type Move } from '../engine/moves.ts';
import { holds, lowestSlot, NO_SLOTS } from '../engine/slots.ts';
import { enemyTeam, readCastConditions, offeredCard, ownTeam, type State } from '../engine/state.ts';
import type { Team } from '../engine/team.ts';

const HIGHEST = 1;
const LOWEST = -1;

/** The slot on the field with the highest or lowest stat. A tie goes to the lowest slot. */
function findExtreme({ monsters, field }: Team, stat: Stat, direction: number): number {
  let best = lowestSlot(field);
  for (let slot = best + 1; slot < monsters.length; slot++)
    if (holds(field, slot) && direction * (monsters[slot]![stat] - monsters[best]![stat]) > 0) best = slot;
  return best;
}

function pickAtRandom({ setup: { rules }, vault }: State, random: Random): Move {
  const pool =
    rules.bot_pick_pool > 0 ? Math.min(rules.bot_pick_pool, vault.public.length) : vault.public.length;
  return move('pick', random.below(pool));
}

/** The original tries a random card one time in three and starts over if it cannot be cast. One draw has the same odds. */
function tryMagic(state: State, random: Random): Move | undefined {
  const { rules } = state.setup;
  const fields = readCastConditions(state);
  const casts: Move[] = [];
  for (let index = 0; index < state.offer.length; index++) {
    const slot = findCastableSlot(offeredCard(state, index), fields, rules);
    if (slot !== undefined) casts.push(toCastMove(state, index, slot));
  }
  if (casts.length === 0) return undefined;
  return casts[random.below(casts.length + state.offer.length * (rules.bot_magic_one_in - 1))];
}

function attackOrPass(state: State): Move {
  const enemy = enemyTeam(state);
  if (enemy.field === NO_SLOTS) return PASS;
  const byHp = state.setup.rules.bot_by_hp;
  return move(
    'attack',
    findExtreme(ownTeam(state), byHp ? 'hp' : 'atk', HIGHEST),
    findExtreme(enemy, byHp ? 'hp' : 'def', LOWEST),
  );
}

function chooseNaively(state: State, random: Random): Move {
  if (state.phase === 'shop') return DONE;
  if (state.phase === 'pick') return pickAtRandom(state, random);
  const { field, hand } = ownTeam(state);
  if (field === NO_SLOTS) return move('summon', lowestSlot(hand));
  return tryMagic(state, random) ?? attackOrPass(state);
}

/** The original game's bot. It picks and casts blindly. */
export const naive = (): Policy<State, Move> => chooseNaively;
