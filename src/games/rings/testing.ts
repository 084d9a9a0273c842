import { Random } from '../../core/random.ts';
import { toSettings, type RuleValues } from '../../core/rule-table.ts';
import { memoryHost } from '../../testing/host.ts';
import { IllegalMove, type Policy } from '../../turns/contract.ts';
import { toIndex, type Card } from './content/cards.ts';
import { addHolding, sumHarvest } from './engine/holdings.ts';
import { findById, sortBy } from './engine/lists.ts';
import { legalMoves, type Move } from './engine/moves.ts';
import { apply, skipIdleTurns, start } from './engine/play.ts';
import {
  attach,
  bringIntoPlay,
  createAttachment,
  createPersonality,
  openRecord,
  type Player,
} from './engine/player.ts';
import { setUp, type Setup } from './engine/setup.ts';
import type { Phase, State } from './engine/state.ts';
import { parse, print } from './notation.ts';
import { RULES } from './rules.ts';

export interface Seating {
  readonly honour?: number;
  /** Oldest first. Each is a personality and its attachments, with a plus for an upgrade: `shogun cavalry+ katana`. */
  readonly army?: readonly string[];
  /** Beside the Stronghold, oldest first. */
  readonly holdings?: readonly string[];
  readonly hand?: readonly string[];
  /** The cards of the provinces that stand. Default: as dealt. */
  readonly provinces?: readonly string[];
}

interface Conditions {
  readonly rules?: RuleValues;
  /** The index of each random pick to come. */
  readonly picks?: readonly number[];
}

class Picks extends Random {
  /** How many candidates each pick had. */
  readonly fields: number[] = [];

  constructor(private readonly picks: readonly number[]) {
    super();
  }

  override below(count: number) {
    return this.picks[this.fields.push(count) - 1] ?? 0;
  }
}

/** The seats are called A, B and so on. */
export const setupWith = (rules?: RuleValues, honours = [5, 5]) =>
  setUp(
    {
      rules: RULES.resolve(toSettings(rules)),
      options: { honours },
      seats: honours.map((_, seat) => 'ABCDEFGH'[seat]!),
      placeOf: () => undefined,
    },
    memoryHost(),
  );

function named<Kind extends Card>(cards: readonly Kind[], name: string) {
  const card = cards.find((candidate) => candidate.name === name);
  if (!card) throw new Error(`no card ${name}`);
  return card;
}

function furnish(player: Player, { army = [], holdings = [], hand = [], provinces }: Seating, setup: Setup) {
  for (const [name = '', ...attachments] of [...army, ...holdings].map((text) => text.split(' '))) {
    const card = named(setup.dynastyCards, name);
    const id = bringIntoPlay(player, card);
    if (card.type === 'holding') addHolding(player.holdings, id, card, setup.rules);
    else player.army.push(createPersonality(id, card));
    for (const text of attachments) {
      const extra = named(setup.fateCards, text.replace('+', ''));
      attach(
        player,
        player.army.at(-1)!,
        createAttachment(bringIntoPlay(player, extra), extra, text.endsWith('+')),
      );
    }
  }
  for (const holding of player.holdings) holding.tapped = false;
  player.hand.splice(
    0,
    Infinity,
    ...sortBy(
      hand.map((name) => named(setup.fateCards, name)),
      toIndex,
    ),
  );
  if (provinces) {
    const dealt = provinces.map((name, at) => ({
      number: at + 1,
      card: named(setup.dynastyCards, name),
      faceUp: true,
    }));
    player.provinces.splice(0, Infinity, ...dealt);
  }
  player.record = openRecord(1, army.length, sumHarvest(player.holdings), 0);
}

/** A game in one phase of round 1, with these players in its seats. A second seat is added if there is but one. */
export function arrangeGame(
  phase: Phase,
  players: readonly Seating[],
  { rules, picks = [] }: Conditions = {},
) {
  const seated = players.length > 1 ? players : [...players, {}];
  const setup = setupWith(
    rules,
    seated.map(({ honour = 5 }) => honour),
  );
  const story: string[] = [];
  const random = new Picks(picks);
  const state: State = {
    ...start(setup, new Random(1)),
    random,
    narrate: (line) => story.push(line.trim()),
    phase,
    turnIndex: 0,
  };
  seated.forEach((seating, seat) => furnish(state.players[seat]!, seating, setup));
  skipIdleTurns(state);

  const [first, second] = state.players as [Player, Player];
  const game = {
    state,
    first,
    second,
    story,
    fields: random.fields,
    legal: () => legalMoves(state).map((move) => print(state, move)),
    play(...moves: string[]) {
      for (const move of moves) apply(state, parse(state, move));
      return game;
    },
    /** Passes, or else plays the last legal move, up to the next round or the end. */
    finishRound() {
      for (const { round } = state; !state.over && state.round === round;)
        apply(state, legalMoves(state).at(-1)!);
      return game;
    },
    refusal: (move: string) => catchRefusal(state, move),
  };
  return game;
}

/** What a bot plays in the rest of the mover's turn. */
export const createTurnPlayer =
  (bot: (setup: Setup) => Policy<State, Move>) =>
  ({ state }: { state: State }) => {
    const { phase, turnIndex } = state;
    const moves: string[] = [];
    while (state.phase === phase && state.turnIndex === turnIndex) {
      moves.push(print(state, bot(state.setup)(state, new Random(1))));
      apply(state, parse(state, moves.at(-1)!));
    }
    return moves;
  };

export function catchRefusal(state: State, move: string) {
  try {
    parse(state, move);
    return undefined;
  } catch (error) {
    if (error instanceof IllegalMove) return error.message;
    throw error;
  }
}

export const member = ({ army }: Player, id: string) => findById(army, id)!;
export const listArmy = ({ army }: Player) => army.map(({ id }) => id);
export const ALL_OUT = ['attack seat2 province1', 'send all', 'fight'];
