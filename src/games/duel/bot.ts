import { sumBy } from '../../core/lists.ts';
import type { Random } from '../../core/random.ts';
import type { Lookahead, Policy } from '../../turns/contract.ts';
import { runCard } from './content/cards/interpreter.ts';
import { copyMonster, createMonster, type Monster, type Stat } from './content/monsters.ts';
import { attack, measureMargin, previewHit } from './engine/combat.ts';
import { DONE, findCastableSlot, listCastMoves, move, PASS, toCastMove, type Move } from './engine/moves.ts';
import {
  enemyTeam,
  holds,
  listSlots,
  lowestSlot,
  NO_SLOTS,
  offeredCard,
  ownTeam,
  readCastConditions,
  type State,
  type Team,
} from './engine/state.ts';
import type { Rules } from './rules.ts';

// The greedy bot.

/** Any living monster lasts at least the turn of the blow that kills it. */
const TURNS_TO_FINISH = 1;

/** An attack's damage, plus up to 1 that fades as ATK falls short, so that each point of a deadlock still counts. */
function smoothDamage(margin: number, minDamage: number): number {
  const excess = margin - minDamage;
  return minDamage + (excess >= 0 ? excess + 1 : 1 / (1 - excess));
}

/**
 * Estimates the turns needed to kill the defenders by attacks alone. An attacker with more HP lives longer, so it makes
 * a larger share of the attacks.
 */
function estimateTurnsToBeat(
  defenders: readonly Monster[],
  attackers: readonly Monster[],
  rules: Rules,
): number {
  const { min_damage } = rules;
  let turns = 0;
  for (const defender of defenders) {
    if (defender.hp === 0) continue;
    let hp = 0;
    let paces = 0;
    for (const attacker of attackers) {
      if (attacker.hp === 0) continue;
      hp += attacker.hp;
      paces += attacker.hp * smoothDamage(measureMargin(attacker, defender, rules), min_damage);
    }
    turns += TURNS_TO_FINISH + (hp > 0 ? (defender.hp * hp) / paces : 0);
  }
  return turns;
}

/** Who would win a race of attacks: from -1 if the own side is dead, to 1 if the enemy is. */
function estimateLead(own: readonly Monster[], enemy: readonly Monster[], rules: Rules): number {
  const toLose = estimateTurnsToBeat(own, enemy, rules);
  const toWin = estimateTurnsToBeat(enemy, own, rules);
  return toLose === toWin ? 0 : (toLose - toWin) / (toLose + toWin);
}

/** Goes through the public list, and keeps whichever monster would beat the best one so far. */
function pickStrongest({ setup: { rules }, vault }: State): Move {
  const monsters = vault.public.map(createMonster);
  let best = 0;
  for (const [at, monster] of monsters.entries())
    if (estimateLead([monster], [monsters[best]!], rules) > 0) best = at;
  return move('pick', best);
}

/** A monster in the enemy's hand is hidden, so the seat's own pick for that slot stands in for it. */
function imagineEnemy(state: State): readonly Monster[] {
  const { monsters, hand } = enemyTeam(state);
  if (hand === NO_SLOTS) return monsters;
  return monsters.map((monster, slot) =>
    holds(hand, slot) ? createMonster(ownTeam(state).monsters[slot]!.template) : monster,
  );
}

/** The own slot on the field whose attack on a defender has the widest margin. The lowest wins a tie. */
function findHardestHitter({ monsters, field }: Team, defender: Monster, rules: Rules): number {
  let best = lowestSlot(field);
  for (let slot = best + 1; slot < monsters.length; slot++) {
    if (!holds(field, slot)) continue;
    if (measureMargin(monsters[slot]!, defender, rules) > measureMargin(monsters[best]!, defender, rules))
      best = slot;
  }
  return best;
}

/** On each enemy on the field, the hardest attack, unless it deals nothing. */
function listHardestAttacks(state: State): Move[] {
  const { rules } = state.setup;
  const own = ownTeam(state);
  const { monsters, field } = enemyTeam(state);
  const attacks: Move[] = [];
  for (let to = 0; to < monsters.length; to++) {
    if (!holds(field, to)) continue;
    const from = findHardestHitter(own, monsters[to]!, rules);
    if (rules.min_damage > 0 || measureMargin(own.monsters[from]!, monsters[to]!, rules) > 0)
      attacks.push(move('attack', from, to));
  }
  return attacks;
}

const isAlike = (one: Monster, other: Monster): boolean =>
  one.hp === other.hp && one.atk === other.atk && one.def === other.def;

/** Tries a move on copies of its two monsters. Undefined if it changes neither, as healing the unhurt does. */
function tryMove(
  state: State,
  { verb, first = 0, second }: Move,
  seen: readonly Monster[],
): number | undefined {
  const { rules } = state.setup;
  const { monsters } = ownTeam(state);
  const card = verb === 'cast' ? offeredCard(state, first) : undefined;
  const to = second ?? card!.position;
  const from = card ? to : first;
  const own = copyMonster(monsters[from]!);
  const enemy = copyMonster(seen[to]!);
  if (card) runCard(card, { slot: to, own, enemy }, rules);
  else attack(own, enemy, rules);
  if (isAlike(own, monsters[from]!) && isAlike(enemy, seen[to]!)) return undefined;
  return estimateLead(replaceMonster(monsters, from, own), replaceMonster(seen, to, enemy), rules);
}

function replaceMonster(monsters: readonly Monster[], slot: number, copy: Monster): readonly Monster[] {
  if (isAlike(copy, monsters[slot]!)) return monsters;
  const team = monsters.slice();
  team[slot] = copy;
  return team;
}

function fight(state: State): Move {
  const enemy = imagineEnemy(state);
  const candidates = listHardestAttacks(state);
  for (const cast of listCastMoves(state)) candidates.push(cast);
  let best = PASS;
  let bestLead = estimateLead(ownTeam(state).monsters, enemy, state.setup.rules);
  for (const candidate of candidates) {
    const lead = tryMove(state, candidate, enemy);
    if (lead === undefined || lead <= bestLead) continue;
    best = candidate;
    bestLead = lead;
  }
  return best;
}

function chooseGreedily(state: State, random: Random): Move {
  // Both seats pick from what is bought, so shopping gains nothing.
  if (state.phase === 'shop') return DONE;
  if (state.phase === 'pick') return pickStrongest(state);
  // Summon the whole team first, so that a card of any position can be cast. A random order favours no position.
  const { hand } = ownTeam(state);
  return hand === NO_SLOTS ? fight(state) : move('summon', random.pick(listSlots(hand)));
}

/** Tries each attack and each card, and plays what most improves its lead. */
export const greedy = (): Policy<State, Move> => chooseGreedily;

// The naive bot.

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

// The estimate that `search` uses.

/** The turns that `search` looks ahead, counting both seats. Longer lines play no better. */
const TURNS_AHEAD = 6;

const listLiving = ({ monsters }: Team): Monster[] => monsters.filter(({ hp }) => hp > 0);

/** About how many turns a seat needs to win by attacks alone. A turn cap that comes first cuts it short. */
function estimateTurnsToWin({ setup: { rules }, teams, turns }: State, seat: number): number {
  const attackers = listLiving(teams[seat]!);
  let needed = 0;
  for (const defender of listLiving(teams[1 - seat]!)) {
    const damage = sumBy(attackers, (attacker) => previewHit(attacker, defender, rules).damage);
    needed += Math.ceil((defender.hp * attackers.length) / damage);
  }
  return Math.min(needed, Math.ceil((rules.turn_cap - turns) / 2) + 1);
}

/**
 * Rates the game as a race to the last monster. The reports' `evaluation` would mislead a search: it ignores monsters
 * in hand, and falls to 0 when a kill empties the enemy's field.
 */
export function evaluate(state: State, seat: number): number {
  if (state.phase !== 'battle') return 0.5;
  const own = estimateTurnsToWin(state, seat) ** 2;
  const enemy = estimateTurnsToWin(state, 1 - seat) ** 2;
  return enemy / (own + enemy);
}

export const lookahead = (start: State): Lookahead<State> => ({
  isFarEnough: ({ turns }) => turns >= start.turns + TURNS_AHEAD,
  patience: 1,
});
