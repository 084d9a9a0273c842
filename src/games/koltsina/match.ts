import type { Random } from '../../core/random.ts';
import type { Sheet } from '../../reports/sheet.ts';
import type { Narrator, Outcome, Position, Result } from '../../turns/contract.ts';
import { DECK, nameOf } from './cards.ts';
import { worthOf } from './greedy.ts';
import { legalMoves, type Move } from './moves.ts';
import { parseMove, printMove } from './notation.ts';
import { matchDetails, scoreSheet, seatView } from './records.ts';
import { deal, guessRound, openRound, playCard, seatToPlay, type Round } from './round.ts';
import { pointsOver, scorePiles, soleLeader, totalOf, type RoundScores } from './scoring.ts';
import { sideOf, type Setup } from './setup.ts';
import { tellCards, tellLeftover, tellOpening, tellPlay, tellScore, tellTotals } from './story.ts';

export const ENDS = ['rounds', 'target_score', 'round_cap'] as const;
type End = (typeof ENDS)[number];

/** A match of Koltsina: its finished rounds, and the one in play. */
export class Match implements Position<Move> {
  private end: End | undefined;
  private totals: readonly number[];
  /** Replaced and never changed, so that guesses can share it. */
  scored: readonly RoundScores[] = [];

  constructor(
    private readonly setup: Setup,
    private round: Round,
    private readonly random: Random,
    private readonly narrate?: Narrator,
  ) {
    this.totals = setup.sides.map(() => 0);
  }

  static start(setup: Setup, random: Random, narrate?: Narrator): Match {
    const match = new Match(setup, openRound(setup, 1, random), random, narrate);
    match.deal();
    return match;
  }

  get seat(): number | undefined {
    return this.end === undefined ? seatToPlay(this.round) : undefined;
  }

  legalMoves(): readonly Move[] {
    const { round } = this;
    return legalMoves(round.hands[seatToPlay(round)]!, round.table, this.setup.rules.must_capture === 1);
  }

  parse(text: string): Move {
    const { round } = this;
    return parseMove(text, round.hands[seatToPlay(round)]!, round.table, this.setup.rules.must_capture === 1);
  }

  print(move: Move): string {
    return printMove(move);
  }

  apply(move: Move): void {
    const { round, setup } = this;
    this.narrate?.(tellPlay(setup.seats[seatToPlay(round)]!, move));
    playCard(round, move, setup);
    if (round.hands[seatToPlay(round)]!.length > 0) return;
    if (round.stock.length === 0) {
      this.clearTable();
      this.score();
      this.end = this.reasonToEnd();
      if (this.end !== undefined) return;
      this.round = openRound(setup, round.number + 1, this.random);
    }
    this.deal();
  }

  private deal(): void {
    const { round, setup } = this;
    if (round.plays.length === 0) this.narrate?.(tellOpening(setup, round));
    deal(round, setup.rules.hand_size);
    this.narrate?.(tellCards(setup, round));
  }

  private clearTable(): void {
    const { round, setup } = this;
    if (round.table.length === 0) return;
    const taker = setup.rules.leftover_to_last ? round.lastCapturer : undefined;
    this.narrate?.(tellLeftover(taker === undefined ? undefined : setup.seats[taker], round.table));
    if (taker !== undefined) round.piles[sideOf(setup, taker)]!.push(...round.table.splice(0));
  }

  private score(): void {
    const scores = scorePiles(this.round.piles, this.setup.rules);
    this.scored = [...this.scored, scores];
    this.totals = scores.map(({ points }, side) => this.totals[side]! + totalOf(points));
    scores.forEach((score, side) => this.narrate?.(tellScore(this.setup.sides[side]!, score)));
  }

  private reasonToEnd(): End | undefined {
    const { rounds, target_score, round_cap } = this.setup.rules;
    const leader = soleLeader(this.totals);
    if (target_score === 0 && this.round.number >= rounds) return 'rounds';
    if (target_score > 0 && leader !== undefined && this.totals[leader]! >= target_score)
      return 'target_score';
    return this.round.number >= round_cap ? 'round_cap' : undefined;
  }

  outcome(): Outcome | undefined {
    const { end, totals, setup } = this;
    if (end === undefined) return undefined;
    const scores = setup.seats.map((_, seat) => totals[sideOf(setup, seat)]!);
    const highest = Math.max(...totals);
    const atTheTop: Result = soleLeader(totals) === undefined ? 'draw' : 'win';
    return { end, scores, results: scores.map((score) => (score === highest ? atTheTop : 'loss')) };
  }

  guess(seat: number, random: Random): Match {
    const guess = new Match(this.setup, guessRound(this.round, seat, random), random);
    guess.end = this.end;
    guess.totals = this.totals;
    guess.scored = this.scored;
    return guess;
  }

  /** Rises with the side's lead over its best rival, counting the piles at their cards' worth. */
  prospect(seat: number): number {
    const { setup, totals } = this;
    const standings = this.round.piles.map((pile, side) => totals[side]! + worthOf(pile, setup.worths));
    const [own] = standings.splice(sideOf(setup, seat), 1);
    const lead = own! - Math.max(...standings);
    return lead === 0 ? 0.5 : 0.5 + lead / (2 * (Math.abs(lead) + worthOf(DECK, setup.worths)));
  }

  view(seat: number): object {
    return seatView(this.setup, this.round, this.totals, seat);
  }

  details(): object {
    return matchDetails(this.setup, this.round, this.scored);
  }

  cards(): readonly string[] {
    const { stock, table, hands, piles } = this.round;
    return [stock, table, ...hands, ...piles].flat().map(nameOf);
  }

  sheet(): Sheet {
    return scoreSheet(this.setup, this.scored);
  }

  summary(): string {
    const { setup, scored } = this;
    const totals = tellTotals(
      setup,
      setup.sides.map((_, side) => pointsOver(scored, side)),
    );
    // The story has just shown the cards of a fresh deal.
    const isMidDeal = this.round.plays.length % (setup.seats.length * setup.rules.hand_size) > 0;
    return isMidDeal ? `${tellCards(setup, this.round)}\n\n${totals}` : totals;
  }
}
