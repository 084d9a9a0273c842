import { LosslessNumber } from 'lossless-json';
import { given, groupBy, sharedLength } from '../../core/lists.ts';
import { isArray, listSteps, readChild, type PathStep } from '../suite/json.ts';
import type { JsonShape } from '../suite/shape.ts';

/** In a pattern, any index of an array. No key is spelt so, since keys are quoted. */
export const ANY_INDEX = '[]';
const DEEPEST = 32;

/** Where values lie in any input of a suite, as `$.games[].actions[].x`. */
export interface JsonPlace {
  /** The same in every input. */
  readonly id: string;
  readonly pattern: readonly string[];
  /** If the place is only in elements of one kind, that kind. */
  readonly kind: string | undefined;
}

/** One value of one input. */
export interface Occurrence {
  value: unknown;
  readonly parent: unknown;
  readonly path: readonly PathStep[];
  readonly shape: JsonShape;
  /** The value's place, narrowed to its element's kind if the element has one. */
  readonly place: JsonPlace;
}

/** The values of a JSON input by their places. One inside an element with a kind has two: with that kind, and without. */
export class PlaceIndex {
  readonly places = new Map<string, JsonPlace>();
  private readonly found = new Map<string, Occurrence[]>();

  constructor(
    readonly data: unknown,
    shape: JsonShape,
  ) {
    this.add(data, undefined, [], [], undefined, shape);
  }

  /** In the order of the file. */
  at({ id }: JsonPlace): readonly Occurrence[] {
    return this.found.get(id) ?? [];
  }

  private add(
    value: unknown,
    parent: unknown,
    path: readonly PathStep[],
    pattern: readonly string[],
    kind: string | undefined,
    shape: JsonShape,
  ): void {
    const places = [undefined, ...given(kind)].map((one) => this.open(pattern, one));
    const occurrence = { value, parent, path, shape, place: places.at(-1)! };
    for (const { id } of places) this.found.get(id)!.push(occurrence);
    for (const step of path.length < DEEPEST ? listSteps(value) : []) {
      const child = readChild(value, step);
      if (typeof step === 'number') {
        const childKind = kind ?? shape.readKind(child);
        this.add(child, value, [...path, step], [...pattern, ANY_INDEX], childKind, shape.element(child));
      } else {
        const name = shape.hasDataKeys ? '*' : JSON.stringify(step);
        this.add(child, value, [...path, step], [...pattern, name], kind, shape.field(step));
      }
    }
  }

  private open(pattern: readonly string[], kind: string | undefined): JsonPlace {
    const id = pattern.join('') + (kind === undefined ? '' : ` ${kind}`);
    if (!this.places.has(id)) {
      this.places.set(id, { id, pattern, kind });
      this.found.set(id, []);
    }
    return this.places.get(id)!;
  }
}

export const readWholeNumber = (value: unknown): number | undefined =>
  value instanceof LosslessNumber && /^-?\d{1,15}$/.test(value.value) ? Number(value.value) : undefined;

/** The length of an array, or a whole number. */
export const readSize = ({ value }: Occurrence): number | undefined =>
  isArray(value) ? value.length : readWholeNumber(value);

export const readSizes = (occurrences: readonly Occurrence[]): number[] =>
  occurrences.flatMap((one) => given(readSize(one)));

/** `Math.min` takes only as many numbers as the stack holds. */
export const findLeast = (numbers: readonly number[]): number =>
  numbers.reduce((a, b) => Math.min(a, b), Infinity);

/** A string or a whole number, either of which may name something. */
export const readName = ({ value }: Pick<Occurrence, 'value'>): string | number | undefined =>
  typeof value === 'string' ? value : readWholeNumber(value);

export function writeNumber(occurrence: Occurrence, number: number): void {
  occurrence.value = new LosslessNumber(String(number));
  (occurrence.parent as Record<PathStep, unknown>)[occurrence.path.at(-1)!] = occurrence.value;
}

/** How many steps lead to the innermost array around a place. It is -1 if there is none. */
export const findArrayDepth = ({ pattern }: JsonPlace): number => pattern.lastIndexOf(ANY_INDEX);

/** True if a place lies in the elements of the arrays at another. */
export const isInside = ({ pattern }: JsonPlace, arrays: readonly string[]): boolean =>
  sharedLength(arrays, pattern) === arrays.length && pattern.length > arrays.length;

export const groupByAncestor = (
  occurrences: readonly Occurrence[],
  depth: number,
): Map<string, Occurrence[]> => groupBy(occurrences, ({ path }) => JSON.stringify(path.slice(0, depth)));

/**
 * Pairs the values at two places that lie in the same innermost value around both, such as one game's `count` with that
 * game's `cards`. The values of one place are paired with those in the same array.
 */
export function pairUp(index: PlaceIndex, one: JsonPlace, other: JsonPlace): [Occurrence[], Occurrence[]][] {
  const depth =
    one.id === other.id ? Math.max(0, findArrayDepth(one)) : sharedLength(one.pattern, other.pattern);
  const others = groupByAncestor(index.at(other), depth);
  return [...groupByAncestor(index.at(one), depth)].flatMap(([ancestor, ones]) =>
    others.has(ancestor) ? [[ones, others.get(ancestor)!]] : [],
  );
}

/** Something that may hold of an input. */
export type InputCheck = (index: PlaceIndex) => boolean;

/** The inputs of a suite, by their places. */
export class SuiteIndex {
  readonly places: readonly JsonPlace[];
  /** The places that are not narrowed to a kind. */
  readonly general: readonly JsonPlace[];

  constructor(readonly inputs: readonly PlaceIndex[]) {
    this.places = [...new Map(inputs.flatMap(({ places }) => [...places])).values()];
    this.general = this.places.filter(({ kind }) => kind === undefined);
  }

  values(place: JsonPlace): unknown[] {
    return this.inputs.flatMap((index) => index.at(place).map(({ value }) => value));
  }

  /** Lists the places whose values all pass a test or are null. */
  select(places: readonly JsonPlace[], test: (value: unknown) => boolean): JsonPlace[] {
    return places.filter((place) => {
      const values = this.values(place).filter((value) => value !== null);
      return values.length > 0 && values.every(test);
    });
  }

  always(rule: InputCheck): boolean {
    return this.inputs.every(rule);
  }
}

export const isWhole = (value: unknown): boolean => readWholeNumber(value) !== undefined;
