import type { Random } from '../../../core/random.ts';
import { copyMonster, createMonster } from '../content/monsters.ts';
import { drawOffer } from './offer.ts';
import { holds } from './slots.ts';
import type { State } from './state.ts';
import { Team } from './team.ts';

/** A copy in which the enemy's monsters in hand and the enemy's offer are drawn afresh. */
export function guess(state: State, viewer: number, random: Random): State {
  const { rules, deck } = state.setup;
  const teams = state.teams.map(({ monsters, hand, field, casts, withheld }, seat) => {
    const copies = monsters.map((monster, slot) =>
      seat !== viewer && holds(hand, slot)
        ? createMonster(random.pick(state.vault.public))
        : copyMonster(monster),
    );
    return new Team(copies, hand, field, casts, withheld);
  });
  const offer =
    state.phase === 'battle' && state.seat !== viewer ? drawOffer(deck, rules, random) : state.offer;
  return {
    setup: state.setup,
    random,
    narrate: undefined,
    history: undefined,
    teams,
    phase: state.phase,
    seat: state.seat,
    vault: state.vault,
    trades: state.trades,
    turns: state.turns,
    offer,
  };
}

/** The vault's monsters. Teams hold copies of them, and the magic deck is never used up. */
export const cards = ({ vault }: State): string[] =>
  [...vault.public, ...vault.market].map(({ species }) => species.name);
