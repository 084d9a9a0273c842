import type { Random } from '../../../core/random.ts';
import type { Narrator, Outcome } from '../../../turns/contract.ts';
import { runCard } from '../content/cards/interpreter.ts';
import { createMonster } from '../content/monsters.ts';
import {
  tellAttack,
  tellCast,
  tellDeath,
  tellEnd,
  tellPick,
  tellSummons,
  tellTrade,
  tellTurn,
} from '../report.ts';
import { attack } from './combat.ts';
import type { Move } from './moves.ts';
import {
  buy,
  drawOffer,
  enemyTeam,
  offeredCard,
  openVault,
  outcome,
  ownTeam,
  readCastConditions,
  sell,
  Team,
  type Setup,
  type State,
} from './state.ts';

export function start(setup: Setup, random: Random, narrate?: Narrator): State {
  const { rules, monsters } = setup;
  return {
    setup,
    random,
    narrate,
    history: [],
    teams: [new Team(), new Team()],
    phase: rules.shop_cap > 0 ? 'shop' : 'pick',
    seat: 0,
    vault: openVault(monsters, rules, random),
    trades: 0,
    turns: 0,
    offer: [],
  };
}

export const turn = ({ phase, seat }: State): number | undefined => (phase === 'over' ? undefined : seat);

export function apply(state: State, move: Move): void {
  if (state.phase === 'battle') takeTurn(state, move);
  else if (state.phase === 'pick') pick(state, move.first!);
  else shop(state, move);
}

function shop(state: State, { verb, first }: Move): void {
  const { vault } = state;
  const { rules } = state.setup;
  if (verb !== 'done') {
    const template = (verb === 'buy' ? vault.market : vault.public)[first!]!;
    state.vault = verb === 'buy' ? buy(vault, first!) : sell(vault, first!, rules);
    state.trades++;
    state.narrate?.(tellTrade(verb, first!, template, state.vault.coins));
  }
  if (verb === 'done' || state.trades === rules.shop_cap) state.phase = 'pick';
}

function pick(state: State, index: number): void {
  const { seat } = state;
  const { rules } = state.setup;
  const team = ownTeam(state);
  const template = state.vault.public[index]!;
  state.narrate?.(tellPick(seat, index, template, team.monsters.length));
  team.add(createMonster(template));
  if (team.monsters.length < rules.monsters_per_player) return;
  if (seat === 0) {
    state.seat = 1;
  } else {
    state.phase = 'battle';
    beginTurn(state, 0);
  }
}

export function beginTurn(state: State, seat: number): void {
  state.seat = seat;
  state.offer = drawOffer(state.setup.deck, state.setup.rules, state.random);
}

/** Plays one action, and then ends the game or begins the other seat's turn. */
function takeTurn(state: State, { verb, first, second }: Move): void {
  const { seat, offer } = state;
  const fields = readCastConditions(state);
  state.turns++;

  let fizzled = false;
  if (verb === 'summon') summon(state, first!);
  else if (verb === 'attack') strike(state, first!, second!);
  else if (verb === 'cast') fizzled = !cast(state, first!, second);
  else state.narrate?.(tellTurn(state, 'pass'));
  state.history?.push({ seat, fields, offer, cast: verb === 'cast' ? offer[first!] : undefined, fizzled });

  const ending = outcome(state);
  if (ending) finish(state, ending);
  else beginTurn(state, 1 - seat);
}

function summon(state: State, slot: number): void {
  const team = ownTeam(state);
  team.summon(slot);
  state.narrate?.(tellTurn(state, tellSummons(slot, team.monsters[slot]!)));
}

function strike(state: State, from: number, to: number): void {
  const defender = enemyTeam(state).monsters[to]!;
  const hit = attack(ownTeam(state).monsters[from]!, defender, state.setup.rules);
  const deaths = removeDead(state, from, to);
  state.narrate?.(tellTurn(state, tellAttack(from, to, hit, defender) + deaths));
}

/** Casts an offered card. Returns false if it fizzled. */
function cast(state: State, index: number, chosenSlot: number | undefined): boolean {
  const card = offeredCard(state, index);
  ownTeam(state).casts++;
  const slot = chosenSlot ?? card.position;
  const targets = { slot, own: ownTeam(state).monsters[slot]!, enemy: enemyTeam(state).monsters[slot]! };
  const casting = runCard(card, targets, state.setup.rules);
  const deaths = removeDead(state, slot, slot);
  state.narrate?.(tellTurn(state, tellCast(card, slot, casting) + deaths));
  return casting.fault === undefined;
}

/** Takes the dead off the field, and returns the story's words for their deaths, the mover's first. */
function removeDead(state: State, ownSlot: number, enemySlot: number): string {
  const own = ownTeam(state).removeIfDead(ownSlot) ? tellDeath(state.seat, ownSlot) : '';
  return enemyTeam(state).removeIfDead(enemySlot) ? own + tellDeath(1 - state.seat, enemySlot) : own;
}

function finish(state: State, ending: Outcome): void {
  state.phase = 'over';
  state.offer = [];
  if (ending.results[0] === 'win')
    state.vault = { ...state.vault, coins: state.vault.coins + state.setup.rules.win_coins };
  state.narrate?.(tellEnd(ending));
}
