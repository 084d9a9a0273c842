import type { Random } from '../../core/random.ts';
import type { Sheet } from '../../reports/sheet.ts';
import { IllegalMove, type Outcome, type Position } from '../../turns/contract.ts';
import { prospectOf } from './bot/prospect.ts';
import { legalMoves } from './engine/legal-moves.ts';
import type { Move } from './engine/move.ts';
import { endOf, isWon, takeStep } from './engine/run.ts';
import { copyRun, type Run } from './engine/state.ts';
import { parseMove, printMove } from './notation.ts';
import { detailsOf, sheetOf, summaryOf } from './report.ts';

/** A run, as the match runner sees it. Nothing is hidden from its one seat but the dice. */
export class QuestPosition implements Position<Move> {
  constructor(readonly run: Run) {}

  get seat(): number | undefined {
    return endOf(this.run) ? undefined : 0;
  }

  legalMoves(): readonly Move[] {
    return endOf(this.run) ? [] : legalMoves(this.run);
  }

  apply(move: Move): void {
    takeStep(this.run, move);
  }

  parse(text: string): Move {
    if (endOf(this.run)) throw new IllegalMove('the run is over');
    return parseMove(this.run, text);
  }

  print(move: Move): string {
    return printMove(this.run, move);
  }

  view(): object {
    return this.details();
  }

  guess(_seat: number, random: Random): QuestPosition {
    return new QuestPosition(copyRun(this.run, random));
  }

  prospect(): number {
    return prospectOf(this.run);
  }

  outcome(): Outcome | undefined {
    const end = endOf(this.run);
    return end && { end, results: [isWon(this.run) ? 'win' : 'loss'] };
  }

  details(): object {
    return detailsOf(this.run);
  }

  cards(): readonly string[] {
    return [];
  }

  sheet(): Sheet {
    return sheetOf(this.run);
  }

  summary(): string {
    return summaryOf(this.run);
  }
}
