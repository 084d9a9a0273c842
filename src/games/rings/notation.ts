import { quote, unknown } from '../../core/wording.ts';
import { IllegalMove } from '../../turns/contract.ts';
import type { FateCard } from './content/cards.ts';
import { whyIllegal, whyUntimely, type Move, type Verb } from './engine/moves.ts';
import { provinceId, seatId } from './engine/player.ts';
import type { Setup } from './engine/setup.ts';
import type { State } from './engine/state.ts';

interface MoveForm {
  readonly operands: readonly string[];
  /** Words that may follow the operands, in any order. */
  readonly flags?: readonly string[];
}

const FORMS: Readonly<Record<Verb, MoveForm>> = {
  equip: { operands: ['personality', 'card'], flags: ['upgraded', 'overpaid'] },
  buy: { operands: ['province'], flags: ['overpaid'] },
  tap: { operands: ['holding'] },
  attack: { operands: ['seat', 'province'] },
  send: { operands: ['personality'] },
  fight: { operands: [] },
  lose: { operands: ['personality or follower'] },
  discard: { operands: ['card'] },
  pass: { operands: [] },
};

const isVerb = (word: string): word is Verb => Object.hasOwn(FORMS, word);

function formatUsage(verb: Verb): string {
  const { operands, flags = [] } = FORMS[verb];
  return [verb, ...operands.map((operand) => `<${operand}>`), ...flags.map((flag) => `[${flag}]`)].join(' ');
}

function refuseIf(reason: string | undefined): void {
  if (reason !== undefined) throw new IllegalMove(reason);
}

function find<Item>(what: string, word: string, items: readonly Item[], idOf: (item: Item) => string): Item {
  const found = items.find((item) => idOf(item) === word);
  if (found === undefined) throw new IllegalMove(unknown(what, word, items.map(idOf)));
  return found;
}

function readOperands({ rules, seats, fateCards }: Setup, verb: Verb, words: readonly string[]): Move {
  const [first = '', second = ''] = words;
  const flags = words.slice(FORMS[verb].operands.length);
  const [upgraded, overpaid] = [flags.includes('upgraded'), flags.includes('overpaid')];
  const card = (word: string): FateCard => find('fate card', word, fateCards, ({ name }) => name);
  const numbers = Array.from({ length: rules.provinces }, (_, at) => at + 1);
  const province = (word: string): number => find('province', word, numbers, provinceId);
  switch (verb) {
    case 'equip':
      return { verb, bearer: first, card: card(second), upgraded, overpaid };
    case 'buy':
      return { verb, province: province(first), overpaid };
    case 'attack':
      return { verb, seat: find('seat', first, [...seats.keys()], seatId), province: province(second) };
    case 'tap':
    case 'send':
    case 'lose':
      return { verb, id: first };
    case 'discard':
      return { verb, card: card(first) };
    case 'fight':
    case 'pass':
      return { verb };
  }
}

/** Reads a move in any letter case. */
export function parse(state: State, text: string): Move {
  const [verb = '', ...words] = text.trim().toLowerCase().split(/\s+/);
  if (!isVerb(verb)) throw new IllegalMove(unknown('move', verb, Object.keys(FORMS)));
  // The verb is checked first, since correct operands would not make an untimely move legal.
  refuseIf(whyUntimely(state, verb));

  const { operands, flags } = FORMS[verb];
  if (words.length < operands.length) throw new IllegalMove(`the form is "${formatUsage(verb)}"`);
  const stray = words.slice(operands.length).find((word) => !flags?.includes(word));
  if (stray !== undefined) throw new IllegalMove(`${quote(stray)} has no place in "${formatUsage(verb)}"`);

  const move = readOperands(state.setup, verb, words);
  refuseIf(whyIllegal(state, move));
  return move;
}

export function print(_state: State, move: Move): string {
  switch (move.verb) {
    case 'equip':
      return `equip ${move.bearer} ${move.card.name}${move.upgraded ? ' upgraded' : ''}${move.overpaid ? ' overpaid' : ''}`;
    case 'buy':
      return `buy ${provinceId(move.province)}${move.overpaid ? ' overpaid' : ''}`;
    case 'attack':
      return `attack ${seatId(move.seat)} ${provinceId(move.province)}`;
    case 'tap':
    case 'send':
    case 'lose':
      return `${move.verb} ${move.id}`;
    case 'discard':
      return `discard ${move.card.name}`;
    case 'fight':
    case 'pass':
      return move.verb;
  }
}
