import { LosslessNumber } from 'lossless-json';
import { groupBy, sumBy } from '../../core/lists.ts';
import { isArray, isObject, readChild, type JsonObject } from './json.ts';

const DEEPEST = 12;
/** A record has few keys. Objects with more than this between them, which mostly differ, have data for keys. */
const MOST_FIELDS = 12;

function nameType(value: unknown): string {
  if (value instanceof LosslessNumber) return 'number';
  return isArray(value) ? 'array' : value === null ? 'null' : typeof value;
}

/** The same for objects whose keys, and the types of whose values, are the same. */
export const describeFields = (object: JsonObject): string =>
  Object.keys(object)
    .sort()
    .map((key) => `${key}:${nameType(object[key])}`)
    .join();

/** How many of the objects have other fields than most of them do. */
function countOutliers(objects: readonly JsonObject[]): number {
  const alike = [...groupBy(objects, describeFields).values()];
  return objects.length - alike.reduce((most, { length }) => Math.max(most, length), 0);
}

/**
 * The key whose value says what kind of element each is, such as `command`. Nearly all elements have it, and share a
 * few values of it. It is the one that best foretells their other fields, or else the first that repeats in one array.
 */
function findKindKey(arrays: readonly (readonly JsonObject[])[]): string | undefined {
  const objects = arrays.flat();
  const texts = objects.flatMap((object) =>
    Object.keys(object).filter((key) => typeof object[key] === 'string'),
  );
  const candidates = [...groupBy(texts, (key) => key)]
    .filter(([, { length }]) => length >= 0.9 * objects.length)
    .map(([key]) => ({ key, kinds: [...groupBy(objects, (object) => object[key]).values()] }))
    .filter(({ kinds }) => kinds.length > 1 && kinds.length <= (2 / 3) * objects.length)
    .map(({ key, kinds }) => ({ key, kinds: kinds.length, outliers: sumBy(kinds, countOutliers) }));
  const outliers = countOutliers(objects);
  const [best] = candidates
    .filter((one) => one.outliers < outliers / 2)
    .sort((a, b) => a.outliers + a.kinds - (b.outliers + b.kinds));
  const repeats = ({ key }: { key: string }): boolean =>
    arrays.some((array) => new Set(array.map((object) => object[key])).size < array.length);
  return (best ?? candidates.find(repeats))?.key;
}

/** What some JSON files have at one place, such as `$.users[].name`. Elements of each kind have a place of their own. */
export class JsonShape {
  /** Of a place that none of the files has. */
  static readonly UNKNOWN = new JsonShape([]);

  /** For arrays: the key that tells the kinds of their elements apart. */
  readonly kindKey: string | undefined;
  /** For objects: true if their keys are data, such as users' names. */
  readonly hasDataKeys: boolean;
  private readonly fields = new Map<string, JsonShape>();
  private readonly elements = new Map<string | undefined, JsonShape>();

  constructor(values: readonly unknown[], depth = 0) {
    const arrays = depth < DEEPEST ? values.filter(isArray) : [];
    this.kindKey = findKindKey(arrays.map((array) => array.filter(isObject)));
    for (const [kind, alike] of groupBy(arrays.flat(), (element) => this.readKind(element)))
      this.elements.set(kind, new JsonShape(alike, depth + 1));

    const objects = depth < DEEPEST ? values.filter(isObject) : [];
    const entries = objects.flatMap((object) => Object.entries(object));
    const keys = new Set(entries.map(([key]) => key)).size;
    this.hasDataKeys = keys > MOST_FIELDS && entries.length < (keys * objects.length) / 2;
    for (const [key, alike] of groupBy(entries, ([key]) => (this.hasDataKeys ? '' : key)))
      this.fields.set(
        key,
        new JsonShape(
          alike.map(([, value]) => value),
          depth + 1,
        ),
      );
  }

  readKind(element: unknown): string | undefined {
    const kind = this.kindKey === undefined ? undefined : readChild(element, this.kindKey);
    return typeof kind === 'string' ? kind : undefined;
  }

  field(key: string): JsonShape {
    return this.fields.get(this.hasDataKeys ? '' : key) ?? JsonShape.UNKNOWN;
  }

  element(element: unknown): JsonShape {
    return this.elements.get(this.readKind(element)) ?? JsonShape.UNKNOWN;
  }
}
