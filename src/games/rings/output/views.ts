import type { Attachment, Personality } from '../engine/army.ts';
import type { Board } from '../engine/board.ts';
import type { Player, Province } from '../engine/player.ts';
import { statisticsOf } from '../engine/statistics.ts';
import { printMove } from '../moves/move.ts';
import type { Card } from '../rules/rulebook.ts';

const names = (cards: readonly Card[]): string[] => cards.map(({ name }) => name);

const attachmentView = ({ card, durability, ...attachment }: Attachment): object => ({
  ...attachment,
  type: card.type,
  ...(durability !== undefined && { durability }),
});

function personalityView(personality: Personality): object {
  const { id, attack, defence, honour, tapped, attacking, attachments } = personality;
  return { id, attack, defence, honour, tapped, attacking, attachments: attachments.map(attachmentView) };
}

const provinceView = ({ number, card, faceUp }: Province, isSeen: boolean): object => ({
  number,
  card: card && isSeen ? card.name : null,
  faceDown: card !== undefined && !faceUp,
});

function publicView(player: Player): object {
  return {
    seat: player.seat + 1,
    honour: player.honour,
    provinces: player.provinces.map((province) => provinceView(province, province.faceUp)),
    army: player.army.map(personalityView),
    holdings: player.holdings.map(({ id, harvest, tapped, links }) => ({
      id,
      harvest,
      tapped,
      links: [...links],
    })),
    discards: names(player.discards),
    handSize: player.hand.length,
    dynastyDeckSize: player.dynastyDeck.length,
    fateDeckSize: player.fateDeck.length,
  };
}

function pendingView({ pending }: Board): object | null {
  switch (pending?.step) {
    case 'payment': {
      const { step, purchase, bill, taps } = pending;
      return { step, move: printMove(purchase), taps: [...taps], due: bill.cost, change: bill.change };
    }
    case 'muster':
      return { step: pending.step, move: printMove(pending.target) };
    case 'losses':
      return { ...pending };
    case undefined:
      return null;
  }
}

const progressView = (board: Board): object => ({
  round: board.round,
  phase: board.phase,
  order: board.order.map((seat) => seat + 1),
  pending: pendingView(board),
  battles: { ...board.battles },
});

export const seatView = (board: Board, seat: number): object => ({
  ...progressView(board),
  seat: seat + 1,
  hand: names(board.players[seat]!.hand),
  players: board.players.map(publicView),
});

export const wholeView = (board: Board): object => ({
  ...progressView(board),
  players: board.players.map((player) => ({
    ...publicView(player),
    provinces: player.provinces.map((province) => provinceView(province, true)),
    hand: names(player.hand),
    dynastyDeck: names(player.dynastyDeck).reverse(),
    fateDeck: names(player.fateDeck).reverse(),
    statistics: player.history.map(statisticsOf),
  })),
});
