import { runCard } from './cards/interpreter.ts';
import { attack } from './combat.ts';
import { attackText, castText, deathText, endLine, summonText, turnLine } from './log.ts';
import type { Move } from './moves.ts';
import { drawOffer } from './offer.ts';
import { verdictOn, type DuelOutcome } from './outcome.ts';
import { enemyTeam, offeredCard, ownTeam, type State } from './state.ts';

export function beginTurn(state: State, seat: number): void {
  state.seat = seat;
  state.offer = drawOffer(state.deck, state.rules, state.random);
}

/** Plays one action, and then ends the game or begins the other seat's turn. */
export function takeTurn(state: State, { verb, first, second }: Move): void {
  const { seat, offer } = state;
  const ownField = ownTeam(state).field;
  const enemyField = enemyTeam(state).field;
  state.turns++;

  let fizzled = false;
  if (verb === 'summon') summon(state, first!);
  else if (verb === 'attack') strike(state, first!, second!);
  else if (verb === 'cast') fizzled = !cast(state, first!, second);
  else state.narrate?.(turnLine(state, 'pass'));
  state.history?.push({
    seat,
    ownField,
    enemyField,
    offer,
    cast: verb === 'cast' ? offer[first!] : undefined,
    fizzled,
  });

  const outcome = verdictOn(state);
  if (outcome) finish(state, outcome);
  else beginTurn(state, 1 - seat);
}

function summon(state: State, slot: number): void {
  const team = ownTeam(state);
  team.summon(slot);
  state.narrate?.(turnLine(state, summonText(slot, team.monsters[slot]!)));
}

function strike(state: State, from: number, to: number): void {
  const defender = enemyTeam(state).monsters[to]!;
  const blow = attack(ownTeam(state).monsters[from]!, defender, state.rules);
  const deaths = buryDead(state, from, to);
  state.narrate?.(turnLine(state, attackText(from, to, blow, defender) + deaths));
}

/** Tells whether the card worked. */
function cast(state: State, index: number, chosenSlot: number | undefined): boolean {
  const card = offeredCard(state, index);
  const slot = chosenSlot ?? card.position;
  const targets = { slot, own: ownTeam(state).monsters[slot]!, enemy: enemyTeam(state).monsters[slot]! };
  const casting = runCard(card, targets, state.rules);
  const deaths = buryDead(state, slot, slot);
  state.narrate?.(turnLine(state, castText(card, slot, casting) + deaths));
  return casting.fault === undefined;
}

/** Returns the log's words for the deaths, the mover's first. */
function buryDead(state: State, ownSlot: number, enemySlot: number): string {
  const own = ownTeam(state).bury(ownSlot) ? deathText(state.seat, ownSlot) : '';
  return enemyTeam(state).bury(enemySlot) ? own + deathText(1 - state.seat, enemySlot) : own;
}

function finish(state: State, outcome: DuelOutcome): void {
  state.phase = 'over';
  state.offer = [];
  if (outcome.results[0] === 'win')
    state.vault = { ...state.vault, coins: state.vault.coins + state.rules.win_coins };
  state.narrate?.(endLine(outcome));
}
