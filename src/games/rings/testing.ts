import { Random } from '../../core/random.ts';
import { settingsOf, type RuleValues } from '../../core/rule-table.ts';
import { IllegalMove } from '../../turns/contract.ts';
import { newAttachment, newPersonality } from './engine/army.ts';
import type { Phase } from './engine/board.ts';
import { addHolding, harvestOf } from './engine/holdings.ts';
import { sortedBy, withId } from './engine/lists.ts';
import { attach, bringIntoPlay, type Player } from './engine/player.ts';
import { setUp, skipIdleTurns } from './engine/rounds.ts';
import { openLedger } from './engine/statistics.ts';
import { Story } from './output/story.ts';
import { RingsPosition } from './position.ts';
import { indexOf, makeRulebook, type Card, type Rulebook } from './rules/rulebook.ts';
import { RINGS_RULES } from './rules/table.ts';

export interface Side {
  readonly honour?: number;
  /** Oldest first. Each is a personality and its attachments, with a plus for an upgrade: `shogun cavalry+ katana`. */
  readonly army?: readonly string[];
  /** Beside the Stronghold, oldest first. */
  readonly holdings?: readonly string[];
  readonly hand?: readonly string[];
  /** The cards of the provinces that stand. Default: as dealt. */
  readonly provinces?: readonly string[];
}

interface Setting {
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

export const rulebook = (rules?: RuleValues) => makeRulebook(RINGS_RULES.resolve(settingsOf(rules)));

function named<Kind extends Card>(cards: readonly Kind[], name: string) {
  const card = cards.find((candidate) => candidate.name === name);
  if (!card) throw new Error(`no card ${name}`);
  return card;
}

function furnish(player: Player, { army = [], holdings = [], hand = [], provinces }: Side, book: Rulebook) {
  for (const [name = '', ...attachments] of [...army, ...holdings].map((text) => text.split(' '))) {
    const card = named(book.dynastyCards, name);
    const id = bringIntoPlay(player, card);
    if (card.type === 'holding') addHolding(player.holdings, id, card, book.rules);
    else player.army.push(newPersonality(id, card));
    for (const text of attachments) {
      const extra = named(book.fateCards, text.replace('+', ''));
      attach(
        player,
        player.army.at(-1)!,
        newAttachment(bringIntoPlay(player, extra), extra, text.endsWith('+')),
      );
    }
  }
  for (const holding of player.holdings) holding.tapped = false;
  player.hand.splice(
    0,
    Infinity,
    ...sortedBy(
      hand.map((name) => named(book.fateCards, name)),
      indexOf,
    ),
  );
  if (provinces) {
    const dealt = provinces.map((name, at) => ({
      number: at + 1,
      card: named(book.dynastyCards, name),
      faceUp: true,
    }));
    player.provinces.splice(0, Infinity, ...dealt);
  }
  player.ledger = openLedger(1, army.length, harvestOf(player.holdings), 0);
}

/** A game in one phase of round 1, with these sides in its seats. A second seat is added if there is but one. */
export function stage(phase: Phase, sides: readonly Side[], { rules, picks = [] }: Setting = {}) {
  const book = rulebook(rules);
  const seated = sides.length > 1 ? sides : [...sides, {}];
  const entrants = seated.map(({ honour = 5 }, seat) => ({ name: 'ABCDEFGH'[seat]!, honour }));
  const story: string[] = [];
  const random = new Picks(picks);
  const board = {
    ...setUp(book, entrants, new Random(1)),
    random,
    story: new Story((line) => story.push(line.trim())),
    phase,
    turn: 0,
  };
  seated.forEach((side, seat) => furnish(board.players[seat]!, side, book));
  skipIdleTurns(board);

  const position = new RingsPosition(board);
  const [first, second] = board.players as [Player, Player];
  const game = {
    position,
    board,
    first,
    second,
    story,
    fields: random.fields,
    legal: () => position.legalMoves().map((move) => position.print(move)),
    play(...moves: string[]) {
      for (const move of moves) position.apply(position.parse(move));
      return game;
    },
    /** Passes, or else plays the last legal move, up to the next round or the end. */
    finishRound() {
      for (const { round } = board; !board.over && board.round === round;)
        position.apply(position.legalMoves().at(-1)!);
      return game;
    },
    refusal: (move: string) => refusalOf(position, move),
  };
  return game;
}

export function refusalOf(position: RingsPosition, move: string) {
  try {
    position.parse(move);
    return undefined;
  } catch (error) {
    if (error instanceof IllegalMove) return error.message;
    throw error;
  }
}

export const member = ({ army }: Player, id: string) => withId(army, id)!;
export const armyOf = ({ army }: Player) => army.map(({ id }) => id);
export const ALL_OUT = ['attack seat2 province1', 'send all', 'fight'];
