import { InputError, type Place } from './input-error.ts';
import { grouped, quote } from './wording.ts';

export interface NumberRange {
  readonly kind: 'whole' | 'fraction';
  readonly min: number;
  readonly max: number;
}

/** A value as the user wrote it. */
export interface Written {
  readonly text: string;
  readonly place?: Place | undefined;
}

const DECIMAL = /^[+-]?(\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i;
const THOUSANDS_OR_DECIMALS = /^[+-]?[1-9]\d{0,2}[.,]\d{3}$/;

/** Whether a text has the form of a number, with a decimal point or comma. */
export const isNumeral = (text: string): boolean =>
  DECIMAL.test(text.replace('\u2212', '-').replace(',', '.'));

/** Whether the mark in a number such as `1,000` could as well group thousands. */
export const mayGroupThousands = (text: string): boolean =>
  THOUSANDS_OR_DECIMALS.test(text.replace('\u2212', '-'));

function isAmbiguous(text: string, { kind, min, max }: NumberRange): boolean {
  // A fraction such as 3.333 has no shorter spelling to ask for, as 1.500 has.
  if (!mayGroupThousands(text) || (kind === 'fraction' && /\.\d\d[1-9]/.test(text))) return false;
  return Math.abs(Number(text.replace(/[.,]/, ''))) <= Math.max(max, -min);
}

/** The decimal mark of a column of fractions: the point, unless some number shows that it is the comma. */
export const inferDecimalMark = (column: readonly Written[]): '.' | ',' =>
  column.some(({ text }) => /,(?!\d\d0$)/.test(text)) ? ',' : '.';

/** Reads a number with a decimal point or comma. `what` names it in errors, and `decimalMark` settles any doubt. */
export function readNumber(
  written: Written,
  what: string,
  range: NumberRange,
  decimalMark?: '.' | ',',
): number {
  const text = written.text.trim().replace('\u2212', '-');
  const refuse = (reason: string): never => {
    throw new InputError(reason, written.place);
  };
  if (isAmbiguous(text, range) && !(decimalMark && text.includes(decimalMark))) {
    refuse(
      `${what} is ${quote(text)}, where the mark may group thousands or start decimals; write it another way`,
    );
  }
  const pointed = text.replace(',', '.');
  const value = DECIMAL.test(pointed) ? Number(pointed) : NaN;
  if (!isInRange(range, value))
    refuse(`${what} must be ${describeRange(range)}, not ${text === '' ? 'empty' : quote(text)}`);
  // Adding 0 turns -0 into 0.
  return value + 0;
}

export const describeRange = ({ kind, min, max }: NumberRange): string =>
  `${kind === 'whole' ? 'a whole number' : 'a number'} from ${grouped(min)} to ${grouped(max)}`;

export const isInRange = ({ kind, min, max }: NumberRange, value: number): boolean =>
  value >= min && value <= max && (kind === 'fraction' || Number.isInteger(value));

/** Drops the noise of binary fractions, so that 0.1 + 0.2 is 0.3. */
export const tidy = (value: number): number => Number(value.toFixed(9)) + 0;

export const clamp = (value: number, low: number, high: number): number =>
  Math.max(low, Math.min(value, high));

const NUDGE = 0.1;

/** About a tenth down and up, within the range: a whole number by at least 1, a fraction by at most `largestStep`. */
export function listNearbyValues(range: NumberRange, value: number, largestStep = Infinity): number[] {
  const tenth = Math.abs(value) * NUDGE;
  const step =
    range.kind === 'whole' ? Math.max(1, Math.round(tenth)) : Math.min(tidy(tenth) || NUDGE, largestStep);
  return [value - step, value + step].map(tidy).filter((nudged) => isInRange(range, nudged));
}

export type Vector = readonly number[];

export const dot = (a: Vector, b: Vector): number => a.reduce((sum, value, at) => sum + value * b[at]!, 0);
