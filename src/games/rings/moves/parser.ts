import { listed, quote, unknown } from '../../../core/wording.ts';
import { moverOf, type Board } from '../engine/board.ts';
import { cardOf } from '../engine/purchases.ts';
import { PASS, type Move, type Verb } from './move.ts';
import {
  readAttack,
  readBuy,
  readDiscard,
  readEquip,
  readFight,
  readLose,
  readSend,
  readTap,
  refuse,
} from './readers.ts';

interface Form {
  readonly operands: readonly string[];
  /** Words that may follow the operands, in any order. */
  readonly flags?: readonly string[];
  read(board: Board, words: readonly string[]): Move;
}

const FORMS: Readonly<Record<Verb, Form>> = {
  equip: { operands: ['personality', 'card'], flags: ['upgraded', 'overpaid'], read: readEquip },
  buy: { operands: ['province'], flags: ['overpaid'], read: readBuy },
  tap: { operands: ['holding'], read: readTap },
  attack: { operands: ['seat', 'province'], read: readAttack },
  send: { operands: ['personality'], read: readSend },
  fight: { operands: [], read: readFight },
  lose: { operands: ['personality or follower'], read: readLose },
  discard: { operands: ['card'], read: readDiscard },
  pass: { operands: [], read: () => PASS },
};

const VERBS_OF_STEP = {
  equip: ['equip', 'pass'],
  battle: ['attack', 'pass'],
  economy: ['buy', 'pass'],
  final: ['discard'],
  payment: ['tap'],
  muster: ['send', 'fight'],
  losses: ['lose'],
};

const isVerb = (word: string): word is Verb => Object.hasOwn(FORMS, word);

function usageOf(verb: Verb): string {
  const { operands, flags = [] } = FORMS[verb];
  return [verb, ...operands.map((operand) => `<${operand}>`), ...flags.map((flag) => `[${flag}]`)].join(' ');
}

function situationOf(board: Board): string {
  const { pending, phase, round, book } = board;
  const mover = moverOf(board);
  switch (pending?.step) {
    case 'payment':
      return `the payment for ${cardOf(pending.purchase, mover).name} is not complete`;
    case 'muster':
      return 'the attackers are being chosen';
    case 'losses':
      return `the costly win still takes losses of ${pending.due}`;
    case undefined:
      return phase === 'final'
        ? `the hand of ${mover.hand.length} is over the limit of ${book.rules.hand_limit}`
        : `it is the ${phase} phase of round ${round}`;
  }
}

/** Reads a move in any letter case, or throws why it cannot be played. */
export function parseMove(board: Board, text: string): Move {
  if (board.over) refuse('the game is over');
  const [verb = '', ...words] = text.trim().toLowerCase().split(/\s+/);
  if (!isVerb(verb)) refuse(unknown('move', verb, Object.keys(FORMS)));

  const expected = VERBS_OF_STEP[board.pending?.step ?? board.phase];
  if (!expected.includes(verb)) {
    const idleTap =
      verb === 'tap' ? 'nothing is left to pay for, as tapping stops once a cost is reached; ' : '';
    refuse(`${idleTap}${situationOf(board)}, so expected ${listed(expected)}`);
  }

  const form = FORMS[verb];
  if (words.length < form.operands.length) refuse(`the form is "${usageOf(verb)}"`);
  const stray = words.slice(form.operands.length).find((word) => !form.flags?.includes(word));
  if (stray !== undefined) refuse(`${quote(stray)} has no place in "${usageOf(verb)}"`);
  return form.read(board, words);
}
