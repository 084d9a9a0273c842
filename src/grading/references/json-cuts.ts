import { stringify } from 'lossless-json';
import { given, sumBy } from '../../core/lists.ts';
import type { Cut } from '../../core/shrinker.ts';
import { counted } from '../../core/wording.ts';
import { formatJsonText, isArray, isObject } from '../suite/json.ts';
import type { Cuttable } from './cuttable.ts';
import { listNeededMakers } from './generated-ids.ts';
import { keepsTie, type InputRules } from './input-rules.ts';
import { keepsLink } from './links.ts';
import {
  findLeast,
  groupByAncestor,
  isInside,
  pairUp,
  PlaceIndex,
  readSize,
  readSizes,
  writeNumber,
  type Occurrence,
  type JsonPlace,
} from './places.ts';

interface JsonScript {
  readonly index: PlaceIndex;
  /** The input before its last cut. */
  readonly before?: PlaceIndex;
}

/** The indexes to leave out of some arrays. */
type Removals = Map<unknown, Set<number>>;

function copyWithout(value: unknown, removals: Removals): unknown {
  const copy = (child: unknown): unknown => copyWithout(child, removals);
  if (isArray(value)) return value.filter((_, at) => !removals.get(value)?.has(at)).map(copy);
  return isObject(value)
    ? Object.fromEntries(Object.entries(value).map(([key, child]) => [key, copy(child)]))
    : value;
}

const measureLength = ({ value }: Occurrence): number => (isArray(value) ? value.length : 0);

const countElements = (index: PlaceIndex, places: readonly JsonPlace[]): number =>
  sumBy(places, (place) => sumBy(index.at(place), measureLength));

/** Cuts the elements of all arrays at a place, which are counted through as if they were one. */
function makeCut(place: JsonPlace, { shape, floors, ties, generatedIds }: InputRules): Cut<JsonScript> {
  const floor = (array: Occurrence): number => floors.get(array.place.id) ?? 1;
  const listArrays = ({ index }: JsonScript): Occurrence[] =>
    index.at(place).filter((array) => measureLength(array) > floor(array));
  return {
    count: (script) => sumBy(listArrays(script), measureLength),
    without(script, start, end) {
      const { index } = script;
      const removals: Removals = new Map();
      let offset = 0;
      for (const array of listArrays(script)) {
        const length = measureLength(array);
        const [from, to] = [Math.max(start - offset, 0), Math.min(end - offset, length)];
        const first = Math.max(from, to - (length - floor(array)));
        if (first < to)
          removals.set(array.value, new Set(Array.from({ length: to - first }, (_, at) => first + at)));
        offset += length;
      }
      for (const { other } of ties.filter(({ arrays }) => arrays.id === place.id)) {
        for (const [ones, others] of pairUp(index, place, other)) {
          const removed = ones.map(({ value }) => removals.get(value)).find((one) => one !== undefined);
          for (const { value } of removed ? [...ones, ...others] : []) removals.set(value, removed!);
        }
      }
      for (const { array, at } of generatedIds.flatMap((ids) => listNeededMakers(index, ids)))
        removals.get(array)?.delete(at);
      if ([...removals.values()].every(({ size }) => size === 0)) return undefined;
      return { index: new PlaceIndex(copyWithout(index.data, removals), shape), before: index };
    },
  };
}

/** Some neighbours can only go together, such as the two turns of one exchange. Halving tries them at only some offsets. */
const cutNeighbours = (cut: Cut<JsonScript>, width: number): Cut<JsonScript> => ({
  count: (script) => Math.max(0, cut.count(script) - width + 1),
  without: (script, start, end) =>
    end - start === 1 ? cut.without(script, start, start + width) : undefined,
});

/** Closes the gaps that a cut has left in ids, here and wherever they are used. */
function renumber(index: PlaceIndex, before: PlaceIndex, { counters, links }: InputRules): void {
  const changes = new Map<Occurrence, number>();
  for (const { place, depth } of counters) {
    const first = findLeast(readSizes(before.at(place)));
    const users = links.filter(({ to }) => to[0]!.id === place.id).flatMap(({ from }) => index.at(from));
    for (const group of groupByAncestor(index.at(place), depth).values()) {
      const sorted = readSizes(group).sort((a, b) => a - b);
      const numbers = new Map<unknown, number>(sorted.map((number, at) => [number, first + at]));
      for (const one of [...users, ...group])
        if (numbers.has(readSize(one))) changes.set(one, numbers.get(readSize(one))!);
    }
  }
  for (const [one, number] of changes) writeNumber(one, number);
}

/** Sets right the counts and ids of an input that has just been cut. False if it breaks a rule all the same. */
function repair({ index, before }: JsonScript, rules: InputRules): boolean {
  // After renumbering, an id that has gone would be another element's.
  if (!rules.links.every((link) => keepsLink(index, link))) return false;
  renumber(index, before!, rules);
  for (const { arrays, other } of rules.ties) {
    for (const [[array], counts] of pairUp(index, arrays, other))
      for (const count of counts)
        if (!isArray(count.value) && count.value !== null) writeNumber(count, measureLength(array!));
  }
  return (
    rules.ties.every((tie) => keepsTie(index, tie)) &&
    rules.links.every((link) => keepsLink(index, link)) &&
    rules.others.every((holds) => holds(index))
  );
}

/** Sorted by the longest array at or inside each place, so that the cuts that remove most come first. */
function listArrayPlaces(index: PlaceIndex): JsonPlace[] {
  const places = [...index.places.values()].filter(
    (place) => place.kind === undefined && index.at(place).some(measureLength),
  );
  const longest = (place: JsonPlace): number =>
    index.at(place).reduce((most, one) => Math.max(most, measureLength(one)), 0);
  const ranks = new Map(
    places.map((outer) => [
      outer,
      Math.max(...places.filter((one) => one === outer || isInside(one, outer.pattern)).map(longest)),
    ]),
  );
  return places.sort((a, b) => ranks.get(b)! - ranks.get(a)!);
}

/** Cuts a JSON input by leaving out elements of its arrays, so that it keeps the rules of its suite. */
export function cutByStructure(text: string, data: unknown, rules: InputRules): Cuttable<JsonScript> {
  const index = new PlaceIndex(data, rules.shape);
  const places = listArrayPlaces(index);
  // A program may read an input that is on one line as one line.
  const isOneLine = !text.trim().includes('\n');
  const isReferredTo = ({ pattern }: JsonPlace): boolean =>
    rules.links.some(
      ({ from, to }) => !isInside(from, pattern) && to.some((place) => isInside(place, pattern)),
    );
  const tables = places.filter(isReferredTo);
  return {
    script: { index },
    cuts: [
      ...places.map((place) => makeCut(place, rules)),
      ...given(rules.main).flatMap((main) =>
        [2, 3].map((width) => cutNeighbours(makeCut(main, rules), width)),
      ),
    ],
    repair: (script) => (repair(script, rules) ? [script] : []),
    print: (script) => (isOneLine ? `${stringify(script.index.data)!}\n` : formatJsonText(script.index.data)),
    mustKeepValues: (script) => countElements(script.index, tables) < countElements(script.before!, tables),
    describe: (script) => counted(countElements(script.index, places), 'element'),
  };
}
