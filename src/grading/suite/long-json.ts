// As objects, JSON takes some thirty times the memory of its text. So the elements of a long array are left in their
// bytes, in runs, and each run is parsed again whenever one of its elements is read. The parser builds a string a
// character at a time, which costs as much, so it is not given long strings either.
import { randomUUID } from 'node:crypto';
import { parse } from 'lossless-json';

const [QUOTE, BACKSLASH, COLON, COMMA] = Buffer.from('"\\:,');
const [OPEN_ARRAY, CLOSE_ARRAY, OPEN_OBJECT, CLOSE_OBJECT] = Buffer.from('[]{}');
const SPACE = 0x20;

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

/** Yields where runs and long strings may lie. It is the parser's job to tell whether the text there is JSON. */
function* findRanges(
  bytes: Buffer,
  runBytes: number,
): Generator<['run' | 'string', start: number, end: number]> {
  const open: Container[] = [];
  let lastEnd = 0;
  for (let at = 0; at < bytes.length && open.length < DEEPEST; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      const start = at;
      for (at++; at < bytes.length && bytes[at] !== QUOTE; at++) if (bytes[at] === BACKSLASH) at++;
      const isLongValue =
        at - start >= runBytes && bytes.subarray(at + 1).find((next) => next > SPACE) !== COLON;
      if (isLongValue) yield ['string', start, (lastEnd = at + 1)];
    } else if (byte === OPEN_ARRAY || byte === OPEN_OBJECT) {
      open.push({ isArray: byte === OPEN_ARRAY, start: at + 1, hasRuns: false });
    } else if (byte === COMMA || byte === CLOSE_ARRAY || byte === CLOSE_OBJECT) {
      const container = byte === COMMA ? open.at(-1) : open.pop();
      if (!container?.isArray) continue;
      // An element with a run or a long string inside it can be part of no run.
      if (lastEnd > container.start) container.start = at + 1;
      else if (at - container.start >= runBytes || (byte !== COMMA && container.hasRuns)) {
        yield ['run', container.start, (lastEnd = at)];
        container.start = at + 1;
        container.hasRuns = true;
      }
    }
  }
}

const parseRun = (bytes: Buffer, start: number, end: number): unknown[] =>
  parse(`[${bytes.toString('utf8', start, end)}]`) as unknown[];

/** Text without an escape or a control character is its own value, and so needs no second copy. */
function parseString(bytes: Buffer, start: number, end: number): unknown {
  const text = bytes.toString('utf8', start, end);
  return end <= bytes.length && !/[\\\p{Cc}]/u.test(text) ? text.slice(1, -1) : JSON.parse(text);
}

function unlessInvalid<Value>(read: () => Value): Value | undefined {
  try {
    return read();
  } catch {
    return undefined;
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

/** A JSON file in UTF-8, with its runs and long strings cut out. */
export class LongJson {
  /** The rest of the file, with a name in quotes in place of each cut. Any error of syntax is still in it. */
  readonly outline: string;
  /** The end of each cut, by its name. The names are random, so that no file can hold one. */
  private readonly ends = new Map<string, number>();
  private readonly runs = new Map<unknown, Run>();
  private readonly strings = new Map<unknown, unknown>();
  private lastRead: { readonly run: Run; readonly elements: readonly unknown[] } | undefined;

  /** A sample lacks the runs that start after `sampleBytes`, and the text of the long strings that end after that. */
  constructor(
    private readonly bytes: Buffer,
    runBytes: number,
    private readonly sampleBytes = Infinity,
  ) {
    let [outline, done] = ['', 0];
    for (const [kind, start, end] of findRanges(bytes, runBytes)) {
      const name = randomUUID();
      if (kind === 'run') {
        const count = unlessInvalid(() => parseRun(bytes, start, end).length);
        if (!count) continue;
        this.runs.set(name, { start, end, count });
      } else {
        const value = end > sampleBytes ? '' : unlessInvalid(() => parseString(bytes, start, end));
        if (value === undefined) continue;
        this.strings.set(name, value);
      }
      this.ends.set(name, end);
      outline += `${bytes.toString('utf8', done, start)}"${name}"`;
      done = end;
    }
    this.outline = outline + bytes.toString('utf8', done);
  }

  /** The file's value. Throws the parser's error for `outline`. */
  read(): unknown {
    return parse(this.outline, (_, value) =>
      Array.isArray(value) && value.some((item) => this.runs.has(item))
        ? this.expand(value.filter((item) => (this.runs.get(item)?.start ?? 0) < this.sampleBytes))
        : (this.strings.get(value) ?? value),
    );
  }

  /** The file's text before an offset into `outline`. */
  readBefore(offset: number): string {
    const before = this.outline.slice(0, offset);
    let [inOutline, inFile] = [0, 0];
    for (const [name, end] of this.ends) {
      const at = before.indexOf(`"${name}"`, inOutline);
      if (at === -1) break;
      [inOutline, inFile] = [at + `"${name}"`.length, end];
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
