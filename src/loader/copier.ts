// `search` copies one state thousands of times, and `structuredClone` would take most of its time. So the state is
// examined once, and each copy is then a shallow copy of each of its parts, linked as the parts are.
import { types } from 'node:util';
import { isObject } from './plain-data.ts';

/** Makes a shallow copy of one part. */
type Maker = () => object;
/** Puts the copy of one part into the copy of another. `copies` are in the order of the makers. */
type Link = (copies: readonly object[]) => void;

type Holder = Record<PropertyKey, unknown>;

const isCopiedAsIs = (value: unknown): boolean =>
  !isObject(value) && typeof value !== 'function' && typeof value !== 'symbol';

class CopyPlan {
  readonly makers: Maker[] = [];
  readonly links: Link[] = [];
  /** False once a part is found of which a shallow copy would not be what `structuredClone` gives. */
  isExact = true;
  /** The index of each part, so that what is shared or circular stays so in a copy. */
  private readonly indexes = new Map<unknown, number>();
  private readonly buffers = new Set<ArrayBufferLike>();

  /** Adds a part and all that it holds, and returns its index. */
  add(part: unknown): number {
    const known = this.indexes.get(part);
    if (known !== undefined) return known;
    const index = this.indexes.size;
    this.indexes.set(part, index);
    const prototype: unknown = Object.getPrototypeOf(part);
    if (prototype === Array.prototype) this.addList(part as unknown[], index);
    else if (prototype === Object.prototype) this.addRecord(part as Holder, index);
    else if (prototype === Map.prototype) this.addMap(part as Map<unknown, unknown>, index);
    else if (prototype === Set.prototype) this.addSet(part as Set<unknown>, index);
    else if (types.isTypedArray(part)) this.addTypedArray(part);
    else this.isExact = false;
    return index;
  }

  private addList(list: unknown[], index: number): void {
    this.makers.push(() => list.slice());
    // A list may have holes, or fields beside its items.
    const keys = Object.keys(list);
    this.isExact &&= keys.length === list.length && (keys.at(-1) ?? '-1') === String(list.length - 1);
    list.forEach((item, at) => this.linkField(index, at, item));
  }

  private addRecord(record: Holder, index: number): void {
    this.makers.push(() => Object.assign({}, record));
    this.isExact &&= !Object.hasOwn(record, '__proto__') && Object.getOwnPropertySymbols(record).length === 0;
    for (const [key, value] of Object.entries(record)) this.linkField(index, key, value);
  }

  private addMap(map: Map<unknown, unknown>, index: number): void {
    this.makers.push(() => new Map());
    for (const [key, value] of map) {
      const [findKey, findValue] = [this.locate(key), this.locate(value)];
      this.links.push((copies) => (copies[index] as typeof map).set(findKey(copies), findValue(copies)));
    }
  }

  private addSet(set: Set<unknown>, index: number): void {
    this.makers.push(() => new Set());
    for (const member of set) {
      const find = this.locate(member);
      this.links.push((copies) => (copies[index] as typeof set).add(find(copies)));
    }
  }

  private addTypedArray(array: NodeJS.TypedArray): void {
    this.makers.push(() => array.slice());
    // The slice of a `Buffer` is no copy, and slices would part two views of one buffer.
    const { buffer, byteLength } = array;
    this.isExact &&= !Buffer.isBuffer(array) && byteLength === buffer.byteLength && !this.buffers.has(buffer);
    this.buffers.add(buffer);
  }

  private linkField(holder: number, key: PropertyKey, value: unknown): void {
    if (isCopiedAsIs(value)) return;
    const index = this.add(value);
    this.links.push((copies) => ((copies[holder] as Holder)[key] = copies[index]));
  }

  /** Returns the function that finds a value's counterpart in a copy. */
  private locate(value: unknown): (copies: readonly object[]) => unknown {
    if (isCopiedAsIs(value)) return () => value;
    const index = this.add(value);
    return (copies) => copies[index];
  }
}

/** Returns a function that gives what `structuredClone(data)` does, for as long as the data is not changed. */
export function createCopier(data: object): () => object {
  const plan = new CopyPlan();
  plan.add(data);
  const { makers, links, isExact } = plan;
  if (!isExact) return () => structuredClone(data);
  return () => {
    const copies = makers.map((make) => make());
    for (const link of links) link(copies);
    return copies[0]!;
  };
}
