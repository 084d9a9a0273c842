import type { Random } from '../../../core/random.ts';
import type { Narrator, Outcome, SeatResult } from '../../../turns/contract.ts';
import { DECK, draw, insert, remove } from '../content.ts';
import { tellCards, tellLeftover, tellOpening, tellPlay, tellScore } from '../report.ts';
import type { Move } from './moves.ts';
import {
  findSide,
  findSoleLeader,
  handToPlay,
  scorePiles,
  seatToPlay,
  sumPoints,
  type Round,
  type Setup,
  type State,
} from './state.ts';

export function start(setup: Setup, random: Random, narrate?: Narrator): State {
  const round = openRound(setup, 1, random);
  const state: State = {
    setup,
    random,
    narrate,
    round,
    scored: [],
    totals: setup.sides.map(() => 0),
    over: false,
  };
  deal(state);
  return state;
}

export const turn = ({ round, over }: State): number | undefined => (over ? undefined : seatToPlay(round));

export function apply(state: State, move: Move): void {
  const { setup, random, round } = state;
  playCard(state, move);
  if (handToPlay(round).length > 0) return;
  if (round.stock.length === 0) {
    clearTable(state);
    scoreRound(state);
    state.over = findEnd(state) !== undefined;
    if (state.over) return;
    state.round = openRound(setup, round.number + 1, random);
  }
  deal(state);
}

/** A round with its table turned up and no hand dealt yet. */
function openRound({ rules, seats, sides }: Setup, number: number, random: Random): Round {
  const round: Round = {
    number,
    leader: (number - 1) % seats.length,
    stock: (rules.shuffle ? random.shuffle([...DECK]) : [...DECK]).reverse(),
    table: [],
    hands: seats.map(() => []),
    piles: sides.map(() => []),
    plays: [],
    lastCapturer: undefined,
  };
  draw(round.stock, rules.table_size, round.table);
  return round;
}

function deal({ setup, round, narrate }: State): void {
  const { leader, hands, stock, plays } = round;
  if (plays.length === 0) narrate?.(tellOpening(setup, round));
  for (let dealt = 0; dealt < hands.length; dealt++)
    draw(stock, setup.rules.hand_size, hands[(leader + dealt) % hands.length]!);
  narrate?.(tellCards(setup, round));
}

function playCard({ setup, round, narrate }: State, move: Move): void {
  const seat = seatToPlay(round);
  narrate?.(tellPlay(setup.seats[seat]!, move));
  round.plays.push(move);
  remove(round.hands[seat]!, move.card);
  if (move.taken.length === 0) {
    insert(round.table, move.card);
    return;
  }
  const pile = round.piles[findSide(setup, seat)]!;
  pile.push(move.card);
  for (const card of move.taken) {
    remove(round.table, card);
    pile.push(card);
  }
  round.lastCapturer = seat;
}

function clearTable({ setup, round, narrate }: State): void {
  if (round.table.length === 0) return;
  const taker = setup.rules.leftover_to_last ? round.lastCapturer : undefined;
  narrate?.(tellLeftover(taker === undefined ? undefined : setup.seats[taker], round.table));
  if (taker !== undefined) round.piles[findSide(setup, taker)]!.push(...round.table.splice(0));
}

function scoreRound(state: State): void {
  const { setup, round, narrate, scored, totals } = state;
  const scores = scorePiles(round.piles, setup.rules);
  state.scored = [...scored, scores];
  state.totals = scores.map(({ points }, side) => totals[side]! + sumPoints(points));
  scores.forEach((own, side) => narrate?.(tellScore(setup.sides[side]!, own)));
}

export const ENDS = ['rounds', 'target_score', 'round_cap'] as const;

/** Why the game ends after the round that has just been scored; undefined if it goes on. */
function findEnd({ setup, round, totals }: State): (typeof ENDS)[number] | undefined {
  const { rounds, target_score, round_cap } = setup.rules;
  const leader = findSoleLeader(totals);
  if (target_score === 0 && round.number >= rounds) return 'rounds';
  if (target_score > 0 && leader !== undefined && totals[leader]! >= target_score) return 'target_score';
  return round.number >= round_cap ? 'round_cap' : undefined;
}

export function outcome(state: State): Outcome | undefined {
  const { setup, totals, over } = state;
  if (!over) return undefined;
  const scores = setup.seats.map((_, seat) => totals[findSide(setup, seat)]!);
  const highest = Math.max(...totals);
  const atTheTop: SeatResult = findSoleLeader(totals) === undefined ? 'draw' : 'win';
  const results = scores.map((score) => (score === highest ? atTheTop : 'loss'));
  return { end: findEnd(state)!, scores, results };
}
