import type { Random } from '../../core/random.ts';
import type { Sheet } from '../../reports/sheet.ts';
import type { Outcome, Position, Result } from '../../turns/contract.ts';
import { prospectOf } from './bots/prospect.ts';
import type { Board } from './engine/board.ts';
import { guessBoard } from './engine/guess.ts';
import { play } from './engine/play.ts';
import type { Player } from './engine/player.ts';
import { legalMoves } from './moves/legal-moves.ts';
import { printMove, seatId, type Move } from './moves/move.ts';
import { parseMove } from './moves/parser.ts';
import { statisticsSheet, summaryOf } from './output/summary.ts';
import { seatView, wholeView } from './output/views.ts';

export const ENDS = ['last_standing', 'max_rounds'] as const;

function cardsOf({
  seat,
  provinces,
  dynastyDeck,
  fateDeck,
  hand,
  army,
  holdings,
  discards,
}: Player): string[] {
  const inPlay = army.flatMap(({ card, attachments }) => [
    card,
    ...attachments.map((attached) => attached.card),
  ]);
  const dealt = provinces.flatMap(({ card }) => card ?? []);
  return [...dynastyDeck, ...fateDeck, ...hand, ...dealt, ...inPlay, ...holdings, ...discards].map(
    ({ name }) => `${seatId(seat)} ${name}`,
  );
}

/** A board, as the match runner and the bots know it. */
export class RingsPosition implements Position<Move> {
  constructor(readonly board: Board) {}

  get seat(): number | undefined {
    const { over, order, turn } = this.board;
    return over ? undefined : order[turn];
  }

  legalMoves(): readonly Move[] {
    return legalMoves(this.board);
  }

  apply(move: Move): void {
    play(this.board, move);
  }

  parse(text: string): Move {
    return parseMove(this.board, text);
  }

  print(move: Move): string {
    return printMove(move);
  }

  view(seat: number): object {
    return seatView(this.board, seat);
  }

  guess(seat: number, random: Random): RingsPosition {
    return new RingsPosition(guessBoard(this.board, seat, random));
  }

  prospect(seat: number): number {
    return prospectOf(this.board, seat);
  }

  outcome(): Outcome | undefined {
    const { over, order, players } = this.board;
    if (!over) return undefined;
    const survival: Result = order.length === 1 ? 'win' : 'draw';
    return {
      end: survival === 'win' ? 'last_standing' : 'max_rounds',
      results: players.map(({ seat }) => (order.includes(seat) ? survival : 'loss')),
    };
  }

  details(): object {
    return wholeView(this.board);
  }

  cards(): readonly string[] {
    return this.board.players.flatMap(cardsOf);
  }

  sheet(): Sheet {
    return statisticsSheet(this.board);
  }

  summary(): string {
    return summaryOf(this.board);
  }
}
