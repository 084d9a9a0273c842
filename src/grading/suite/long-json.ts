// As objects, JSON takes some thirty times the memory of its text. So the elements of a long array are left in their
// bytes, in runs, and each run is parsed again whenever one of its elements is read.
import { randomUUID } from 'node:crypto';
import { parse } from 'lossless-json';

const [QUOTE, BACKSLASH, COMMA, OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('"\\,[]{}');

/** The parser runs out of stack before this depth. */
const DEEPEST = 100_000;

/** Some neighbouring elements of an array, by their offsets in the file. */
interface Run {
  readonly start: number;
  readonly end: number;
  readonly count: number;
}

/** An array or an object whose end has not been reached. */
interface Container {
  readonly isArray: boolean;
  /** Where its next run would start. */
  start: number;
  hasRuns: boolean;
}

/** Yields the offsets between which a run may lie. It is the parser's job to tell whether the text there is JSON. */
function* findRanges(bytes: Buffer, runBytes: number): Generator<[start: number, end: number]> {
  const open: Container[] = [];
  let lastEnd = 0;
  for (let at = 0; at < bytes.length && open.length < DEEPEST; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
    } else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) {
      open.push({ isArray: byte === OPEN_ARRAY, start: at + 1, hasRuns: false });
    } else if (byte === COMMA || byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) {
      const container = byte === COMMA ? open.at(-1) : open.pop();
      if (!container?.isArray) continue;
      // An element that has runs of its own can be part of none.
      if (lastEnd > container.start) container.start = at + 1;
      else if (at - container.start >= runBytes || (byte !== COMMA && container.hasRuns)) {
        yield [container.start, (lastEnd = at)];
        container.start = at + 1;
        container.hasRuns = true;
      }
    }
  }
}

const parseRun = (bytes: Buffer, start: number, end: number): unknown[] =>
  parse(`[${bytes.toString('utf8', start, end)}]`) as unknown[];

function countElements(bytes: Buffer, start: number, end: number): number {
  try {
    return parseRun(bytes, start, end).length;
  } catch {
    return 0;
  }
}

/** An array that can only be read, and whose elements come from a function. */
function makeLazyArray(length: number, readElement: (index: number) => unknown): unknown[] {
  const toIndex = (key: string | symbol): number => (typeof key === 'string' ? Number(key) : NaN);
  return new Proxy([], {
    has: (plain, key) => toIndex(key) < length || key in plain,
    get(plain, key): unknown {
      if (key === 'length') return length;
      return toIndex(key) < length ? readElement(toIndex(key)) : Reflect.get(plain, key);
    },
  });
}

/** A JSON file in UTF-8, with its runs cut out. */
export class LongJson {
  /** The rest of the file, with a string in place of each run. Any error of syntax is still in it. */
  readonly outline: string;
  /** By the string that stands for each, which no file can foresee. */
  private readonly runs = new Map<unknown, Run>();
  private lastRead: { readonly run: Run; readonly elements: readonly unknown[] } | undefined;

  constructor(
    private readonly bytes: Buffer,
    runBytes: number,
  ) {
    let [outline, done] = ['', 0];
    for (const [start, end] of findRanges(bytes, runBytes)) {
      const count = countElements(bytes, start, end);
      if (count === 0) continue;
      const name = randomUUID();
      this.runs.set(name, { start, end, count });
      outline += `${bytes.toString('utf8', done, start)}"${name}"`;
      done = end;
    }
    this.outline = outline + bytes.toString('utf8', done);
  }

  /** The file's value, without the runs that start after `sampleBytes`. Throws the parser's error for `outline`. */
  read(sampleBytes = Infinity): unknown {
    return parse(this.outline, (_, value) =>
      Array.isArray(value) && value.some((item) => this.runs.has(item))
        ? this.expand(value.filter((item) => (this.runs.get(item)?.start ?? 0) < sampleBytes))
        : value,
    );
  }

  /** The file's text before an offset into `outline`. */
  readBefore(offset: number): string {
    const before = this.outline.slice(0, offset);
    let [inOutline, inFile] = [0, 0];
    for (const [name, { end }] of this.runs) {
      const at = before.indexOf(`"${String(name)}"`, inOutline);
      if (at === -1) break;
      [inOutline, inFile] = [at + `"${String(name)}"`.length, end];
    }
    return this.bytes.toString('utf8', 0, inFile + Buffer.byteLength(before.slice(inOutline)));
  }

  private expand(items: readonly unknown[]): unknown[] {
    let length = 0;
    const firsts = items.map((item) => {
      const first = length;
      length += this.runs.get(item)?.count ?? 1;
      return first;
    });
    // Elements are mostly read in order, so the search starts at the item that held the last one.
    let at = 0;
    return makeLazyArray(length, (index) => {
      while (firsts[at]! > index) at--;
      while ((firsts[at + 1] ?? length) <= index) at++;
      const run = this.runs.get(items[at]);
      if (!run) return items[at];
      if (this.lastRead?.run !== run)
        this.lastRead = { run, elements: parseRun(this.bytes, run.start, run.end) };
      return this.lastRead.elements[index - firsts[at]!];
    });
  }
}
