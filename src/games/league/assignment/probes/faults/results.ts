import { SHOWN_FIELDS, type Field } from '../steps/recorder.ts';
import { numbersIn } from './output.ts';

/** In HP: a hero may take two hits and an effect in one round. */
const MOST_ROUNDING_ERROR = 3;

/** A field of a result line that is wrong. */
export interface Difference {
  readonly hero: number;
  readonly field: Field;
  readonly note: string;
  readonly isOfLife?: boolean;
  readonly isSlight?: boolean;
}

export function compareResults(
  hero: number,
  expected: string,
  actual: string,
  isRefilled: boolean,
): Difference[] {
  const [right, got] = [expected, actual].map((line) => {
    const [level, xp, hp, row, col] = numbersIn(line);
    return level === undefined ? undefined : { cell: `${row!} ${col!}`, hp: hp!, xp: xp!, level };
  });
  if (!right || !got) {
    const living = right ?? got;
    if (!living) return [];
    const note = right ? `HP ${living.hp}, yours dead` : `dead, yours HP ${living.hp}`;
    return [{ hero, field: 'hp', note, isOfLife: true, isSlight: living.hp <= MOST_ROUNDING_ERROR }];
  }
  return SHOWN_FIELDS.filter((field) => right[field] !== got[field]).map((field) => ({
    hero,
    field: field === 'hp' && (isRefilled || right.level !== got.level) ? 'refill' : field,
    note: `${field.length === 2 ? field.toUpperCase() : field} ${right[field]}, yours ${got[field]}`,
    isSlight: field === 'hp' && Math.abs(right.hp - got.hp) <= MOST_ROUNDING_ERROR,
  }));
}
