import type { Random } from '../../core/random.ts';
import type { Sheet } from '../../reports/sheet.ts';
import { IllegalMove, type Outcome, type Position } from '../../turns/contract.ts';
import { prospect } from './evaluation.ts';
import { legalMoves } from './legal-moves.ts';
import { printMove, readMove, type Move } from './moves.ts';
import { verdictOn } from './outcome.ts';
import { refusalOf } from './refusals.ts';
import { cardSheet, summaryOf } from './report.ts';
import { pick, shop } from './set-up.ts';
import { guessState, type State } from './state.ts';
import { takeTurn } from './turn.ts';
import { detailsOf, viewOf, type Details } from './views.ts';

export class DuelPosition implements Position<Move> {
  constructor(readonly state: State) {}

  get seat(): number | undefined {
    return this.state.phase === 'over' ? undefined : this.state.seat;
  }

  legalMoves(): readonly Move[] {
    return legalMoves(this.state);
  }

  apply(move: Move): void {
    const { state } = this;
    if (state.phase === 'battle') takeTurn(state, move);
    else if (state.phase === 'pick') pick(state, move.first!);
    else shop(state, move);
  }

  parse(text: string): Move {
    const move = readMove(text);
    const refusal = refusalOf(this.state, move);
    if (refusal !== undefined) throw new IllegalMove(refusal);
    return move;
  }

  print(move: Move): string {
    return printMove(move);
  }

  view(seat: number): object {
    return viewOf(this.state, seat);
  }

  guess(seat: number, random: Random): DuelPosition {
    return new DuelPosition(guessState(this.state, seat, random));
  }

  prospect(seat: number): number {
    return prospect(this.state, seat);
  }

  outcome(): Outcome | undefined {
    return this.state.phase === 'over' ? verdictOn(this.state) : undefined;
  }

  details(): Details {
    return detailsOf(this.state);
  }

  /** The vault's monsters. Teams hold copies of them, and the magic deck is never used up. */
  cards(): readonly string[] {
    const { vault } = this.state;
    return [...vault.public, ...vault.market].map(({ species }) => species.name);
  }

  sheet(): Sheet {
    return cardSheet(this.state);
  }

  summary(): string {
    return summaryOf(this.state);
  }
}
