import type { Card } from '../content/cards.ts';
import type { Attachment, Personality } from '../engine/army.ts';
import type { Player, Province } from '../engine/player.ts';
import type { State } from '../engine/state.ts';
import { toStatistics } from '../engine/statistics.ts';
import { print } from '../notation.ts';

const listNames = (cards: readonly Card[]): string[] => cards.map(({ name }) => name);

const viewAttachment = ({ card, durability, ...attachment }: Attachment): object => ({
  ...attachment,
  type: card.type,
  ...(durability !== undefined && { durability }),
});

function viewPersonality(personality: Personality): object {
  const { id, attack, defence, honour, tapped, attacking, attachments } = personality;
  return { id, attack, defence, honour, tapped, attacking, attachments: attachments.map(viewAttachment) };
}

const viewProvince = ({ number, card, faceUp }: Province, isSeen: boolean): object => ({
  number,
  card: card && isSeen ? card.name : null,
  faceDown: card !== undefined && !faceUp,
});

function viewPublicParts(player: Player): object {
  return {
    seat: player.seat + 1,
    honour: player.honour,
    provinces: player.provinces.map((province) => viewProvince(province, province.faceUp)),
    army: player.army.map(viewPersonality),
    holdings: player.holdings.map(({ id, harvest, tapped, links }) => ({
      id,
      harvest,
      tapped,
      links: [...links],
    })),
    discards: listNames(player.discards),
    handSize: player.hand.length,
    dynastyDeckSize: player.dynastyDeck.length,
    fateDeckSize: player.fateDeck.length,
  };
}

function viewPending(state: State): object | null {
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

const viewProgress = (state: State): object => ({
  round: state.round,
  phase: state.phase,
  order: state.order.map((seat) => seat + 1),
  pending: viewPending(state),
  battles: { ...state.battles },
});

export const view = (state: State, seat: number): object => ({
  ...viewProgress(state),
  seat: seat + 1,
  hand: listNames(state.players[seat]!.hand),
  players: state.players.map(viewPublicParts),
});

export const details = (state: State): object => ({
  ...viewProgress(state),
  players: state.players.map((player) => ({
    ...viewPublicParts(player),
    provinces: player.provinces.map((province) => viewProvince(province, true)),
    hand: listNames(player.hand),
    dynastyDeck: listNames(player.dynastyDeck).reverse(),
    fateDeck: listNames(player.fateDeck).reverse(),
    statistics: player.history.map(toStatistics),
  })),
});
