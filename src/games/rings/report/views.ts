import type { Card } from '../content/cards.ts';
import type { Attachment, Personality } from '../engine/army.ts';
import type { Player, Province } from '../engine/player.ts';
import type { State } from '../engine/state.ts';
import { statisticsOf } from '../engine/statistics.ts';
import { print } from '../notation.ts';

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

function pendingView(state: State): object | null {
  const { pending } = state;
  switch (pending?.step) {
    case 'payment': {
      const { step, purchase, bill, taps } = pending;
      return { step, move: print(state, purchase), taps: [...taps], due: bill.cost, change: bill.change };
    }
    case 'muster':
      return { step: pending.step, move: print(state, pending.target) };
    case 'losses':
      return { ...pending };
    case undefined:
      return null;
  }
}

const progressView = (state: State): object => ({
  round: state.round,
  phase: state.phase,
  order: state.order.map((seat) => seat + 1),
  pending: pendingView(state),
  battles: { ...state.battles },
});

export const view = (state: State, seat: number): object => ({
  ...progressView(state),
  seat: seat + 1,
  hand: names(state.players[seat]!.hand),
  players: state.players.map(publicView),
});

export const details = (state: State): object => ({
  ...progressView(state),
  players: state.players.map((player) => ({
    ...publicView(player),
    provinces: player.provinces.map((province) => provinceView(province, true)),
    hand: names(player.hand),
    dynastyDeck: names(player.dynastyDeck).reverse(),
    fateDeck: names(player.fateDeck).reverse(),
    statistics: player.history.map(statisticsOf),
  })),
});
