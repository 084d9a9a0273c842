import { distinct } from '../../core/lists.ts';
import { mean, share, type Count, type Measure } from '../../core/sampler.ts';
import type { Components, SeatResult } from '../../turns/contract.ts';
import { ELEMENTS, type MonsterTemplate } from './content/monsters.ts';
import { findCastableSlot, type Move } from './engine/moves.ts';
import { offeredCard, offerSize, outcome, type Setup, type State, type TurnRecord } from './engine/state.ts';

/** The default number of games is high, since a card's edge takes many to measure. */
export const USUAL_GAMES = 10_000;

/** Percentage points above the half that a draw is worth. */
const POINTS: Record<SeatResult, number> = { win: 50, draw: 0, loss: -50 };

/** One seat's use of one card in one game. A chance is a turn on which the card could be cast if offered. */
interface CardUse {
  offers: number;
  chances: number;
  offeredChances: number;
  casts: number;
  fizzles: number;
}

/** The totals of one card in one game, over both seats. */
interface CardTotals {
  offers: number;
  casts: number;
  fizzles: number;
  /** The seats that cast it, and those of them that won. */
  casters: number;
  wins: number;
  /** Luck times result. */
  edge: number;
}

/** For one species or element in one game: the teams that picked it, and how many of those won. */
interface PickTotals {
  picks: number;
  wins: number;
}

/** All measures count one game before any counts the next, so what they share is worked out once. */
function onceAGame<Totals>(countTotals: (state: State) => Totals): (state: State) => Totals {
  let last: { state: State; totals: Totals } | undefined;
  return (state) => {
    if (last?.state !== state) last = { state, totals: countTotals(state) };
    return last.totals;
  };
}

function countUses(turns: readonly TurnRecord[], { deck, rules }: Setup): CardUse[] {
  const uses = deck.map(() => ({ offers: 0, chances: 0, offeredChances: 0, casts: 0, fizzles: 0 }));
  const castable = (card: number, { fields }: TurnRecord): boolean =>
    findCastableSlot(deck[card]!, fields, rules) !== undefined;

  let counted = 0;
  turns.forEach((turn, at) => {
    for (const card of turn.offer) {
      uses[card]!.offers++;
      if (castable(card, turn)) uses[card]!.offeredChances++;
    }
    if (turn.cast !== undefined) {
      uses[turn.cast]!.casts++;
      if (turn.fizzled) uses[turn.cast]!.fizzles++;
    }
    // The conditions seldom change, so the whole deck is checked only once for each run of turns with the same ones.
    const next = turns[at + 1]?.fields;
    if (
      next?.own === turn.fields.own &&
      next.enemy === turn.fields.enemy &&
      next.mayCast === turn.fields.mayCast
    )
      return;
    for (let card = 0; card < deck.length; card++)
      if (castable(card, turn)) uses[card]!.chances += at + 1 - counted;
    counted = at + 1;
  });
  return uses;
}

/**
 * The win rate of a card's casters mixes what the card does with who gets to cast it: a card for the last slot is
 * cast by seats that have lost the others. The edge is free of that, because offers are a random trial. A seat's
 * luck with a card (its offered chances, less the number to expect) owes nothing to how it stood, so whatever
 * result goes with that luck is the card's doing. The edge is the sum of luck times result over the sum of luck
 * times casts, an instrumental-variable estimate. Luck is counted in parts of the deck's size, to stay whole.
 */
function countCardTotals(state: State): CardTotals[] {
  const { deck, rules } = state.setup;
  const totals = deck.map(() => ({ offers: 0, casts: 0, fizzles: 0, casters: 0, wins: 0, edge: 0 }));
  outcome(state)!.results.forEach((result, seat) => {
    const turns = state.history!.filter((turn) => turn.seat === seat);
    countUses(turns, state.setup).forEach(({ offers, chances, offeredChances, casts, fizzles }, card) => {
      const total = totals[card]!;
      const luck = offeredChances * deck.length - chances * offerSize(deck, rules);
      total.offers += offers;
      total.casts += casts;
      total.fizzles += fizzles;
      total.edge += luck * POINTS[result];
      if (casts > 0) total.casters++;
      if (casts > 0 && result === 'win') total.wins++;
    });
  });
  return totals;
}

function buildCardMeasures({ deck, rules }: Setup): Measure<State>[] {
  const table = 'magic_cards';
  const unoffered = deck.length - offerSize(deck, rules);
  const countTotals = onceAGame(countCardTotals);
  return deck.flatMap(({ name }, at) => {
    const card = (state: State): CardTotals => countTotals(state)[at]!;
    return [
      share(table, name, 'offered', (state) => [card(state).offers, state.turns]),
      share(table, name, 'cast', (state) => [card(state).casts, card(state).offers]),
      share(table, name, 'fizzled', (state) => [card(state).fizzles, card(state).casts]),
      share(table, name, 'win_rate', (state) => [card(state).wins, card(state).casters]),
      mean(table, name, 'edge_per_cast', (state) => [card(state).edge, card(state).casts * unoffered]),
      {
        ...mean(table, name, 'edge_per_game', (state) => [card(state).edge, state.teams.length * unoffered]),
        strength: true,
      },
    ];
  });
}

/** A row for each kind of monster. Only the kinds on offer in a game have totals in it. */
function buildPickMeasures<Kind>(
  table: string,
  rows: readonly (readonly [name: string, kind: Kind])[],
  kindOf: (template: MonsterTemplate) => Kind,
): Measure<State>[] {
  const countTotals = onceAGame((state) => {
    const { results } = outcome(state)!;
    const totals = new Map<Kind, PickTotals>();
    for (const template of state.vault.public) totals.set(kindOf(template), { picks: 0, wins: 0 });
    state.teams.forEach(({ monsters }, seat) => {
      for (const kind of distinct(monsters.map(({ template }) => kindOf(template)))) {
        totals.get(kind)!.picks++;
        if (results[seat] === 'win') totals.get(kind)!.wins++;
      }
    });
    return totals;
  });
  return rows.flatMap(([name, kind]) => {
    const ifOffered =
      (count: (totals: PickTotals, state: State) => Count) =>
      (state: State): Count => {
        const totals = countTotals(state).get(kind);
        return totals ? count(totals, state) : [0, 0];
      };
    return [
      share(table, name, 'offered', (state) => [Number(countTotals(state).has(kind)), 1]),
      share(
        table,
        name,
        'picked',
        ifOffered(({ picks }, { teams }) => [picks, teams.length]),
      ),
      share(
        table,
        name,
        'win_rate',
        ifOffered(({ wins, picks }) => [wins, picks]),
      ),
    ];
  });
}

export const measures = (setup: Setup): Measure<State>[] => [
  ...buildCardMeasures(setup),
  ...buildPickMeasures(
    'monsters',
    setup.monsters.map((species) => [species.name, species]),
    ({ species }) => species,
  ),
  ...buildPickMeasures(
    'elements',
    ELEMENTS.map((element) => [element, element]),
    ({ element }) => element,
  ),
];

const describePicks = (kind: string): string =>
  `Offered is the share of games in which ${kind} was public for the picks, and picked the share of the teams in ` +
  'those games that held one.';

export const CAPTIONS = {
  magic_cards:
    'Offered is the share of turns whose offer held the card, cast the share of those offers that were cast, and ' +
    'fizzled, if any did, the share of casts that failed. ' +
    "Edge is the points that being offered the card in place of another adds to a seat's chance of winning (a draw " +
    'counts half), per cast and per game, so it is relative to the rest of the deck, and per cast it means little ' +
    'for a card that is seldom cast; --strength measures what the card itself causes.',
  monsters: describePicks('the monster'),
  elements: describePicks('a monster of the element'),
};

const PICKERS_WON = {
  column: 'win_rate',
  caption:
    'Win rate is the share of those teams that won. It is only a correlation: it also reflects the rest of the ' +
    'team, and what the other seat picked.',
};

export const CORRELATIONS = {
  magic_cards: {
    column: 'win_rate',
    caption: "Win rate is the share of the card's casters that won, which is only a correlation.",
  },
  monsters: PICKERS_WON,
  elements: PICKERS_WON,
};

export const components: Components<Setup, State, Move> = {
  kind: 'card',
  without:
    'A card that a seat goes without stays in the deck and in its offers, but that seat cannot cast it.',
  listNames: ({ deck }) => deck.map(({ id }) => id),
  listUsed: (state, { verb, first }) => (verb === 'cast' ? [offeredCard(state, first!).id] : []),
  withhold({ setup, teams }, seat, name) {
    teams[seat]!.withheld = setup.deck.find(({ id }) => id === name);
  },
};
