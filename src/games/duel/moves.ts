import { unknown } from '../../core/wording.ts';
import { IllegalMove } from '../../turns/contract.ts';

/** The forms of each move. Every letter stands for a number from 0. */
const FORMS = {
  buy: ['buy i'],
  sell: ['sell i'],
  done: ['done'],
  pick: ['pick i'],
  summon: ['summon s'],
  attack: ['attack a d'],
  cast: ['cast k', 'cast k s'],
  pass: ['pass'],
} as const;

export type Verb = keyof typeof FORMS;

/** A move as it is written: a verb and up to two numbers. */
export interface Move {
  readonly verb: Verb;
  readonly first: number | undefined;
  readonly second: number | undefined;
}

export const move = (verb: Verb, first?: number, second?: number): Move => ({ verb, first, second });

export const DONE = move('done');
export const PASS = move('pass');

export const printMove = ({ verb, first, second }: Move): string =>
  [verb, first, second].filter((word) => word !== undefined).join(' ');

const isVerb = (word: string): word is Verb => Object.hasOwn(FORMS, word);

/** Reads a move in any letter case and spacing, whether or not it can be played now. */
export function readMove(text: string): Move {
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
