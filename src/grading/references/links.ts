// The rules by which one part of a JSON input names another.
import { distinct, groupBy } from '../../core/lists.ts';
import { isObject } from '../suite/json.ts';
import {
  ANY_INDEX,
  findArrayDepth,
  isInside,
  isWhole,
  readName,
  type SuiteIndex,
  type Occurrence,
  type JsonPlace,
  type PlaceIndex,
  type InputCheck,
} from './places.ts';

/** Each name or id at one place is among those at some others. */
export interface Link {
  readonly from: JsonPlace;
  readonly to: readonly JsonPlace[];
}

export function keepsLink(index: PlaceIndex, { from, to }: Link): boolean {
  const names = new Set(to.flatMap((place) => index.at(place).map(readName)));
  return index.at(from).every((one) => readName(one) === undefined || names.has(readName(one)));
}

const isText = (value: unknown): boolean => typeof value === 'string';

const findOutermostArray = ({ pattern }: JsonPlace): string[] => pattern.slice(0, pattern.indexOf(ANY_INDEX));

const readLastKey = ({ pattern }: JsonPlace): string =>
  pattern
    .findLast((step) => step.startsWith('"'))
    ?.slice(1, -1)
    .toLowerCase() ?? '';

/** True if each name at `from` comes after the element at `to` that has it, in their array. */
function followsDefinition(index: PlaceIndex, from: JsonPlace, to: JsonPlace): boolean {
  const depth = findOutermostArray(to).length;
  const position = ({ path }: Occurrence): number => path[depth] as number;
  const defined = new Map(index.at(to).map((one) => [readName(one), position(one)]));
  return index
    .at(from)
    .every((one) => readName(one) === undefined || defined.get(readName(one))! <= position(one));
}

/** Links to keys, which are places where no input has a name twice, such as the users' emails. */
function learnKeyLinks(
  evidence: SuiteIndex,
  names: readonly JsonPlace[],
  keys: readonly JsonPlace[],
): Link[] {
  const numbers = new Set(evidence.select(names, isWhole));
  function mayLink(from: JsonPlace, to: JsonPlace): boolean {
    if (from === to || numbers.has(from) !== numbers.has(to)) return false;
    const sharesArray = isInside(from, findOutermostArray(to));
    // An element's own name, seen with and without its kind.
    if (from.pattern.join() === to.pattern.join() && (!from.kind || !to.kind)) return false;
    // Small numbers lie among any ids by chance, so the keys must suggest a link too.
    const isSuggested = readLastKey(from).includes(readLastKey(to)) || readLastKey(to).endsWith('id');
    if (numbers.has(from) && !isSuggested) return false;
    return (
      evidence.always((index) => keepsLink(index, { from, to: [to] })) &&
      (!sharesArray || evidence.always((index) => followsDefinition(index, from, to)))
    );
  }
  return names.flatMap((from) => keys.filter((to) => mayLink(from, to)).map((to) => ({ from, to: [to] })));
}

/** The fields that hold strings in each table, which is an array of records that all have the same keys. */
function listTables(
  evidence: SuiteIndex,
  cuttable: readonly JsonPlace[],
): { table: JsonPlace; fields: JsonPlace[] }[] {
  const isTable = (place: JsonPlace): boolean => {
    const records = evidence.values(place).flat();
    return (
      records.every(isObject) &&
      distinct(records.map((record) => Object.keys(record).sort().join())).length === 1
    );
  };
  const texts = evidence.select(evidence.general, isText);
  return cuttable.filter(isTable).map((table) => ({
    table,
    fields: texts.filter(
      (field) => isInside(field, table.pattern) && field.pattern.length === table.pattern.length + 2,
    ),
  }));
}

export function learnLinks(evidence: SuiteIndex, cuttable: readonly JsonPlace[]): Link[] {
  const names = evidence.select(evidence.places, (value) => readName({ value }) !== undefined);
  const isKey = (place: JsonPlace): boolean =>
    findArrayDepth(place) !== -1 &&
    evidence.always((index) => distinct(index.at(place).map(readName)).length === index.at(place).length) &&
    distinct(evidence.values(place).map((value) => readName({ value }))).length > 1;
  const keys = names.filter(isKey);
  const toKeys = learnKeyLinks(evidence, names, keys);
  const linked = new Set([...toKeys.map(({ from }) => from), ...keys.filter(({ kind }) => !kind)]);
  const texts = evidence.select(names, isText).filter((place) => !linked.has(place));
  // A name may be in any field of a table, as a currency is on either side of some exchange rate.
  const toTables = listTables(evidence, cuttable)
    .flatMap(({ table, fields }) =>
      texts.filter((from) => !isInside(from, table.pattern)).map((from) => ({ from, to: fields })),
    )
    .filter((link) => evidence.always((index) => keepsLink(index, link)));
  return [...toKeys, ...toTables];
}

/** True if the names in two fields of some records, taken as the ends of edges, make one connected graph. */
function isConnected(index: PlaceIndex, ends: readonly JsonPlace[]): boolean {
  const all = ends.flatMap((place) => index.at(place));
  const [byName, byEdge] = [groupBy(all, readName), groupBy(all, ({ parent }) => parent)];
  const reached = new Set(all.slice(0, 1).map(readName));
  for (const name of reached)
    for (const { parent } of byName.get(name)!)
      for (const end of byEdge.get(parent)!) reached.add(readName(end));
  return reached.size === byName.size;
}

/** Tables whose rows always join all their names, as exchange rates do currencies. */
export function learnGraphs(evidence: SuiteIndex, cuttable: readonly JsonPlace[]): InputCheck[] {
  const shareNames = (one: JsonPlace, other: JsonPlace): boolean => {
    const names = new Set(evidence.values(one));
    return evidence.values(other).some((name) => names.has(name));
  };
  return listTables(evidence, cuttable)
    .flatMap(({ fields }) =>
      fields.flatMap((one, at) =>
        fields.slice(0, at).flatMap((other) => (shareNames(one, other) ? [[one, other]] : [])),
      ),
    )
    .map(
      (ends): InputCheck =>
        (index) =>
          isConnected(index, ends),
    )
    .filter((rule) => evidence.always(rule));
}
