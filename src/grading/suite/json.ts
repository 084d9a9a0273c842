import { LosslessNumber, parse } from 'lossless-json';
import { MEBIBYTE } from '../../core/files.ts';
import { InputError } from '../../core/input-error.ts';
import { distinct } from '../../core/lists.ts';
import { decode, isUtf8Text, placeAt, toPlainUtf8 } from '../../core/text-file.ts';
import { numbersAgree, stringsAgree } from './compare.ts';
import { excerpt } from './diff.ts';
import { LongJson } from './long-json.ts';

/** A smaller file is parsed whole. */
const LONG_FILE_BYTES = 4 * MEBIBYTE;
const RUN_BYTES = 1 << 14;
const SAMPLE_BYTES = MEBIBYTE / 2;

/** Turns the parser's error into one with a place. `readBefore` gives the file's text before the parser's offset. */
function withPlace(name: string, read: () => unknown, readBefore: (offset: number) => string): unknown {
  try {
    return read();
  } catch (error) {
    if (error instanceof RangeError) throw new InputError('nested too deeply to read', { file: name });
    const [, reason, offset] = /^(.*?)(?: at position (\d+))?$/s.exec((error as Error).message)!;
    const text = offset === undefined ? undefined : readBefore(Number(offset));
    const place = text === undefined ? { file: name } : placeAt({ name, text }, text.length);
    throw new InputError(`not valid JSON: ${excerpt(reason!, 0)}`, place);
  }
}

/** Numbers stay as they were written, since a double would make large integers alike. */
export function readJson(name: string, content: Buffer, sampleBytes?: number): unknown {
  const bytes = content.length > LONG_FILE_BYTES ? toPlainUtf8(content) : content;
  if (content.length > LONG_FILE_BYTES && isUtf8Text(bytes)) {
    const file = new LongJson(bytes, RUN_BYTES, sampleBytes);
    return withPlace(
      name,
      () => file.read(),
      (offset) => file.readBefore(offset),
    );
  }
  const { text } = decode(name, content);
  return withPlace(
    name,
    () => parse(text),
    (offset) => text.slice(0, offset),
  );
}

/** In a long file, the long arrays are cut short. */
export const readJsonSample = (content: Buffer): unknown => readJson('', content, SAMPLE_BYTES);

export type JsonObject = Record<string, unknown>;
/** A key of an object, or an index of an array. */
export type PathStep = string | number;

export const isArray = (value: unknown): value is unknown[] => Array.isArray(value);

export const isObject = (value: unknown): value is JsonObject =>
  value instanceof Object && !isArray(value) && !(value instanceof LosslessNumber);

/** Undefined where a value has no such key or index. */
export const readChild = (value: unknown, step: PathStep): unknown =>
  (typeof step === 'number' ? isArray(value) : isObject(value) && Object.hasOwn(value, step))
    ? (value as JsonObject)[step]
    : undefined;

/** The keys of an object, the indexes of an array, and nothing for any other value. */
export function listSteps(value: unknown, start = 0, end = Infinity): PathStep[] {
  if (!isArray(value)) return isObject(value) ? Object.keys(value).slice(start, end) : [];
  return Array.from({ length: Math.min(end, value.length) - start }, (_, at) => start + at);
}

const countSteps = (value: unknown): number => (isArray(value) ? value : listSteps(value)).length;

export const joinSteps = (one: unknown, other: unknown): PathStep[] =>
  distinct([...listSteps(one), ...listSteps(other)]);

/** The order of keys and the spelling of numbers do not count. */
export function isSameJson(expected: unknown, actual: unknown, tolerance?: number): boolean {
  if (expected === actual) return true;
  if (expected instanceof LosslessNumber && actual instanceof LosslessNumber)
    return expected.value === actual.value || numbersAgree(expected.value, actual.value, tolerance ?? 0);
  if (typeof expected === 'string' && typeof actual === 'string')
    return tolerance !== undefined && stringsAgree(expected, actual, tolerance);
  if (isArray(expected) && isArray(actual))
    return (
      expected.length === actual.length &&
      expected.every((item, at) => isSameJson(item, actual[at], tolerance))
    );
  if (!isObject(expected) || !isObject(actual)) return false;
  const keys = Object.keys(expected);
  return (
    keys.length === Object.keys(actual).length &&
    keys.every((key) => isSameJson(expected[key], readChild(actual, key), tolerance))
  );
}

const formatKey = (step: PathStep): string => (typeof step === 'number' ? '' : `${JSON.stringify(step)}: `);

const brackets = (value: unknown): string => (isArray(value) ? '[]' : '{}');

/** A value on one line. It stops soon after `room` characters, so a huge value costs no more than a small one. */
export function formatInline(value: unknown, room = Infinity): string {
  if (value instanceof LosslessNumber) return value.value;
  if (typeof value === 'string') return JSON.stringify(value.slice(0, Math.max(0, room) + 2));
  if (!(value instanceof Object)) return JSON.stringify(value);
  let text = '';
  for (const step of listSteps(value, 0, Math.max(1, room + 1))) {
    if (text.length > room) break;
    text += `${text && ', '}${formatKey(step)}${formatInline(readChild(value, step), room - text.length - 1)}`;
  }
  const [open, close] = brackets(value);
  return open! + text + close!;
}

const WIDTH = 100;

const indent = (lines: readonly string[]): string[] => lines.map((line) => `  ${line}`);

function wrap(value: unknown, step: PathStep, children: readonly (readonly string[])[]): string[] {
  const [open, close] = brackets(value);
  const lines = children.flatMap((child, at) =>
    at === children.length - 1 ? child : child.with(-1, `${child.at(-1)!},`),
  );
  return [formatKey(step) + open!, ...indent(lines), close!];
}

/** A whole value, with each part on one line if it fits there. */
export function formatJsonText(whole: unknown): string {
  function format(value: unknown, step: PathStep, room: number): string[] {
    const steps = listSteps(value);
    const line = formatKey(step) + formatInline(value, steps.length === 0 ? Infinity : room);
    if (line.length <= room || steps.length === 0) return [line];
    return wrap(
      value,
      step,
      steps.map((child) => format(readChild(value, child), child, room - 2)),
    );
  }
  return `${format(whole, 0, WIDTH).join('\n')}\n`;
}

/** How many neighbours of a step on the path are shown on each side. */
const NEIGHBOURS = { keys: 6, elements: 1 };

/** A value with the way to one place in it spread over lines, and all else cut short. The place may be absent. */
export function formatAround(whole: unknown, path: readonly PathStep[]): string {
  function format(value: unknown, step: PathStep, rest: readonly PathStep[] | undefined): string[] {
    const line = formatKey(step) + formatInline(value, WIDTH);
    const count = countSteps(value);
    if (line.length <= WIDTH) return [excerpt(line, 0)];
    if (!rest || count === 0) return [excerpt(line, 0, WIDTH)];

    const [next = 0, ...deeper] = rest;
    const place = typeof next === 'number' ? next : Math.max(0, Object.keys(value as object).indexOf(next));
    const reach = isArray(value) ? NEIGHBOURS.elements : NEIGHBOURS.keys;
    const [start, end] = [Math.max(0, place - reach), place + reach + 1];
    const shown = listSteps(value, start, end).map((child) =>
      format(readChild(value, child), child, child === rest[0] ? deeper : undefined),
    );
    const elide = (count: number): string[][] => (count > 0 ? [[`... ${count} more`]] : []);
    return wrap(value, step, [...elide(start), ...shown, ...elide(count - end)]);
  }
  return format(whole, 0, path).join('\n');
}
