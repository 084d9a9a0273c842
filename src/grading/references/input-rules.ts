// What holds in every JSON input of a suite is taken for a rule of the assignment. A rule that holds by chance only
// leaves an example larger than it had to be, while one that is missed may make the example invalid.
import { distinct, given, sharedLength } from '../../core/lists.ts';
import { isArray, isObject } from '../suite/json.ts';
import { describeFields, JsonShape } from '../suite/shape.ts';
import { learnGeneratedIds, type GeneratedIds } from './generated-ids.ts';
import { learnGraphs, learnLinks, type Link } from './links.ts';
import {
  SuiteIndex,
  findArrayDepth,
  findLeast,
  groupByAncestor,
  isInside,
  isWhole,
  pairUp,
  PlaceIndex,
  readSizes,
  readWholeNumber,
  type JsonPlace,
  type InputCheck,
} from './places.ts';

/** Rules are sought among pairs of places, so inputs with more have none learnt, and are not cut. */
const MOST_PLACES = 3000;
/** Longer arrays that all have one length were more likely generated so than required to be so. */
const LONGEST_FIXED = { objects: 4, others: 10 };
/** Up to this length, no array but the main one gets shorter than in the suite. A deck of one card is a case of its own. */
const HIGHEST_FLOOR = 5;
/** So many arrays must start or end alike, or so many numbers count up, for that to be a rule. */
const FEWEST_SIGNS = 3;

/** The arrays at one place are as long as those at another, or as a number there says. */
export interface Tie {
  readonly arrays: JsonPlace;
  readonly other: JsonPlace;
}

/** The numbers at a place have no gap and no repeat, within each ancestor at a depth. */
export interface Numbering {
  readonly place: JsonPlace;
  readonly depth: number;
}

export interface InputRules {
  readonly shape: JsonShape;
  /** The arrays that a program works through, such as its commands. */
  readonly main: JsonPlace | undefined;
  /** By the id of a place: the fewest elements that an array there may be left with. Infinity if its length is fixed. */
  readonly floors: ReadonlyMap<string, number>;
  readonly ties: readonly Tie[];
  readonly links: readonly Link[];
  readonly generatedIds: readonly GeneratedIds[];
  readonly counters: readonly Numbering[];
  /** The rules that a cut input cannot be repaired to keep. A cut that breaks one is dropped. */
  readonly others: readonly InputCheck[];
}

export const keepsTie = (index: PlaceIndex, { arrays, other }: Tie): boolean =>
  pairUp(index, arrays, other).every((pair) => distinct(readSizes(pair.flat())).length <= 1);

const keepsCounter = (index: PlaceIndex, { place, depth }: Numbering): boolean =>
  [...groupByAncestor(index.at(place), depth).values()].every((group) =>
    readSizes(group)
      .sort((a, b) => a - b)
      .every((number, at, all) => number === all[0]! + at),
  );

/** The arrays with the most forms of element, or else the longest. */
function findMainArrays(evidence: SuiteIndex): JsonPlace | undefined {
  const rated = evidence.general.map((place) => {
    const arrays = evidence.values(place).filter(isArray);
    const forms = distinct(arrays.flat().filter(isObject).map(describeFields)).length;
    return { place, forms: Math.max(forms, 1), longest: -findLeast(arrays.map(({ length }) => -length)) };
  });
  return rated
    .filter(({ longest }) => longest > 0)
    .sort((a, b) => b.forms - a.forms || b.longest - a.longest)[0]?.place;
}

function learnFloors(evidence: SuiteIndex, main: JsonPlace | undefined): Map<string, number> {
  function learnFloor({ pattern }: JsonPlace, arrays: readonly unknown[][]): number {
    const lengths = distinct(arrays.map(({ length }) => length));
    const longest = arrays[0]!.some(isObject) ? LONGEST_FIXED.objects : LONGEST_FIXED.others;
    if (arrays.length > 1 && lengths.length === 1 && lengths[0]! <= longest) return Infinity;
    const holdsMain = sharedLength(pattern, main?.pattern ?? []) === pattern.length;
    return Math.min(findLeast(lengths), holdsMain ? 1 : HIGHEST_FLOOR);
  }
  return new Map(
    evidence.places.flatMap((place) => {
      const arrays = evidence.values(place).filter(isArray);
      return arrays.length === 0 ? [] : [[place.id, learnFloor(place, arrays)]];
    }),
  );
}

function learnTies(evidence: SuiteIndex, cuttable: readonly JsonPlace[]): Tie[] {
  const sizes = [...cuttable, ...evidence.select(evidence.general, isWhole)];
  return cuttable
    .flatMap((arrays) => sizes.map((other) => ({ arrays, other })))
    .filter(
      (tie) =>
        evidence.always((index) => keepsTie(index, tie)) &&
        evidence.inputs.some((index) =>
          pairUp(index, tie.arrays, tie.other).some((pair) => distinct(pair.flat()).length > 1),
        ),
    );
}

/** How far the numbers at a place stay below the length of the arrays at another. Infinity if an input lacks either. */
const measureRoom = (index: PlaceIndex, arrays: JsonPlace, numbers: JsonPlace): number =>
  findLeast(
    pairUp(index, arrays, numbers).map(
      ([lists, indexes]) =>
        findLeast(readSizes(lists)) + findLeast(readSizes(indexes).map((number) => -number)),
    ),
  );

/** A number that is always an index of an array, from 0 or from 1, and in a third of the inputs its last. */
function learnIndexes(evidence: SuiteIndex, cuttable: readonly JsonPlace[]): InputCheck[] {
  return evidence.select(evidence.general, isWhole).flatMap((numbers) => {
    const startsAtZero = evidence.values(numbers).some((value) => readWholeNumber(value) === 0);
    return cuttable.flatMap((arrays): InputCheck[] => {
      if (isInside(numbers, arrays.pattern)) return [];
      const rooms = evidence.inputs
        .map((index) => measureRoom(index, arrays, numbers))
        .filter(Number.isFinite);
      const least = findLeast(rooms);
      const isIndex =
        least === Number(startsAtZero) && rooms.filter((room) => room === least).length >= rooms.length / 3;
      return isIndex ? [(index) => measureRoom(index, arrays, numbers) >= least] : [];
    });
  });
}

/** Arrays that always start with an element of one kind, or always end with one. */
function learnEnds(evidence: SuiteIndex, cuttable: readonly JsonPlace[]): InputCheck[] {
  return cuttable.flatMap((arrays) =>
    [0, -1].flatMap((end): InputCheck[] => {
      const listKinds = (index: PlaceIndex): (string | undefined)[] =>
        index
          .at(arrays)
          .flatMap(({ value, shape }) =>
            isArray(value) && value.length > 0 ? [shape.readKind(value.at(end))] : [],
          );
      const kinds = evidence.inputs.flatMap(listKinds);
      const isRule = kinds.length >= FEWEST_SIGNS && kinds[0] !== undefined && distinct(kinds).length === 1;
      return isRule ? [(index) => listKinds(index).every((kind) => kind === kinds[0])] : [];
    }),
  );
}

function learnCounters(evidence: SuiteIndex): Numbering[] {
  const counters = evidence.select(evidence.places, isWhole).flatMap((place) => {
    const counts = (counter: Numbering): boolean =>
      evidence.always((index) => keepsCounter(index, counter)) &&
      evidence.inputs.some((index) =>
        [...groupByAncestor(index.at(place), counter.depth).values()].some(
          ({ length }) => length >= FEWEST_SIGNS,
        ),
      );
    const depths = findArrayDepth(place) === -1 ? [] : [0, findArrayDepth(place)];
    return given(depths.map((depth) => ({ place, depth })).find(counts));
  });
  // Where all elements are numbered together, those of one kind may follow each other by chance.
  const numbered = new Set(counters.filter(({ place }) => !place.kind).map(({ place }) => place.id));
  return counters.filter(({ place }) => !place.kind || !numbered.has(place.pattern.join('')));
}

/** Undefined if the inputs are too varied to learn from. */
export function learnRules(inputs: readonly unknown[]): InputRules | undefined {
  const shape = new JsonShape(inputs);
  const evidence = new SuiteIndex(inputs.map((data) => new PlaceIndex(data, shape)));
  if (evidence.places.length > MOST_PLACES) return undefined;
  const main = findMainArrays(evidence);
  const floors = learnFloors(evidence, main);
  const cuttable = evidence.general.filter(({ id }) => (floors.get(id) ?? Infinity) < Infinity);
  const links = learnLinks(evidence, cuttable);
  return {
    shape,
    main,
    floors,
    ties: learnTies(evidence, cuttable),
    links,
    generatedIds: main ? learnGeneratedIds(evidence, main, links) : [],
    counters: learnCounters(evidence),
    others: [learnIndexes, learnEnds, learnGraphs].flatMap((learn) => learn(evidence, cuttable)),
  };
}
