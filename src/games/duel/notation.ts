import { given } from '../../core/lists.ts';
import { unknown } from '../../core/wording.ts';
import { IllegalMove } from '../../turns/contract.ts';
import { move, whyIllegal, type Move, type Verb } from './engine/moves.ts';
import type { State } from './engine/state.ts';

/** The forms of each move. Every letter stands for a number from 0. */
const FORMS: Record<Verb, readonly string[]> = {
  buy: ['buy i'],
  sell: ['sell i'],
  done: ['done'],
  pick: ['pick i'],
  summon: ['summon s'],
  attack: ['attack a d'],
  cast: ['cast k', 'cast k s'],
  pass: ['pass'],
};

const isVerb = (word: string): word is Verb => Object.hasOwn(FORMS, word);

/** Reads a move in any letter case and spacing, whether or not it can be played now. */
function readMove(text: string): Move {
  const [word = '', ...numbers] = text.trim().split(/\s+/);
  const verb = word.toLowerCase();
  if (!isVerb(verb)) throw new IllegalMove(unknown('move', word, Object.keys(FORMS)));
  const forms = FORMS[verb];
  const fits = forms.some((form) => form.split(' ').length === numbers.length + 1);
  if (!fits || !numbers.every((number) => /^\d{1,9}$/.test(number))) {
    const letters = forms[0] === verb ? 'alone' : 'with a number from 0 for each letter';
    throw new IllegalMove(`expected "${forms.join('" or "')}", ${letters}`);
  }
  const [first, second] = numbers.map(Number);
  return move(verb, first, second);
}

export function parse(state: State, text: string): Move {
  const written = readMove(text);
  const reason = whyIllegal(state, written);
  if (reason !== undefined) throw new IllegalMove(reason);
  return written;
}

export const print = (_state: State, { verb, first, second }: Move): string =>
  [verb, ...given(first, second)].join(' ');
