// Ids that the program makes up, such as an account's number. An input uses them, but nowhere says what they name.
import { distinct, given, groupBy, sumBy } from '../../core/lists.ts';
import { isArray } from '../suite/json.ts';
import type { Link } from './links.ts';
import {
  findLeast,
  groupByAncestor,
  isInside,
  readName,
  type JsonPlace,
  type PlaceIndex,
  type SuiteIndex,
} from './places.ts';

/** A field with fewer values than this in every input is more likely a choice, such as a player. */
const FEWEST_IDS = 3;

type Id = string | number;

/** The ids in a field of some arrays' elements, each of which an earlier element of one kind has made. */
export interface GeneratedIds {
  readonly arrays: JsonPlace;
  readonly field: JsonPlace;
  readonly maker: string;
  /** For each id, the fewest makers that precede its first use in any input. One of those makers made the id. */
  readonly fewestMakers: ReadonlyMap<Id, number>;
}

type Candidate = Omit<GeneratedIds, 'fewestMakers'>;

/** What one array does with the ids in a field. */
interface Usage {
  readonly array: unknown;
  /** The indexes of the makers. */
  readonly makers: readonly number[];
  /** The first use of each id, in order. */
  readonly uses: readonly { id: Id; makersBefore: number }[];
}

function listUsages(index: PlaceIndex, { arrays, field, maker }: Candidate): Usage[] {
  const depth = arrays.pattern.length;
  const fields = groupByAncestor(index.at(field), depth);
  return index.at(arrays).flatMap(({ value: array, path, shape }) => {
    const found = fields.get(JSON.stringify(path));
    if (!found || !isArray(array)) return [];
    const makers = array.flatMap((element, at) => (shape.readKind(element) === maker ? [at] : []));
    let makersBefore = 0;
    const uses = [...groupBy(found, readName)].flatMap(([id, [first]]) => {
      while ((makers[makersBefore] ?? Infinity) < (first.path[depth] as number)) makersBefore++;
      return id === undefined ? [] : [{ id, makersBefore }];
    });
    return uses.length === 0 ? [] : [{ array, makers, uses }];
  });
}

/** True if an array never uses more ids than it has had makers so far. */
const hasEnoughMakers = ({ uses }: Usage): boolean => uses.every(({ makersBefore }, at) => makersBefore > at);

/** True if most makers bring a new id into use. A field with a few fixed values soon stops keeping pace. */
const keepsPace = (usages: readonly Usage[]): boolean =>
  usages.some(({ uses }) => uses.length >= FEWEST_IDS) &&
  2 * sumBy(usages, ({ uses }) => uses.length) > sumBy(usages, ({ makers }) => makers.length);

function learnForMaker(evidence: SuiteIndex, candidates: readonly Candidate[]): GeneratedIds[] {
  const possible = candidates
    .filter((one) => evidence.always((index) => listUsages(index, one).every(hasEnoughMakers)))
    .map((one) => {
      const usages = evidence.inputs.flatMap((index) => listUsages(index, one));
      return { one, usages, uses: usages.flatMap(({ uses }) => uses) };
    });
  const known = new Set(
    possible.filter(({ usages }) => keepsPace(usages)).flatMap(({ uses }) => uses.map(({ id }) => id)),
  );
  // A field that is seldom used shows its nature by sharing its values with one that is used often.
  return possible
    .filter(({ uses }) => 2 * uses.filter(({ id }) => known.has(id)).length > uses.length)
    .map(({ one, uses }) => ({
      ...one,
      fewestMakers: new Map(
        [...groupBy(uses, ({ id }) => id)].map(([id, alike]) => [
          id,
          findLeast(alike.map(({ makersBefore }) => makersBefore)),
        ]),
      ),
    }));
}

export function learnGeneratedIds(
  evidence: SuiteIndex,
  arrays: JsonPlace,
  links: readonly Link[],
): GeneratedIds[] {
  const fields = evidence
    .select(evidence.general, (value) => readName({ value }) !== undefined)
    .filter((field) => isInside(field, arrays.pattern) && !links.some(({ from }) => from.id === field.id));
  const kinds = evidence.places.flatMap((place) =>
    isInside(place, arrays.pattern) ? given(place.kind) : [],
  );
  return distinct(kinds).flatMap((maker) =>
    learnForMaker(
      evidence,
      fields.map((field) => ({ arrays, field, maker })),
    ),
  );
}

/** The elements that must stay for each id in use to name what it did: its maker, and the makers before that one. */
export const listNeededMakers = (index: PlaceIndex, ids: GeneratedIds): { array: unknown; at: number }[] =>
  listUsages(index, ids).flatMap(({ array, makers, uses }) => {
    const needed = uses.reduce(
      (most, { id, makersBefore }) => Math.max(most, ids.fewestMakers.get(id) ?? makersBefore),
      0,
    );
    return makers.slice(0, needed).map((at) => ({ array, at }));
  });
