import { LosslessNumber, parse } from 'lossless-json';
import { InputError } from '../../core/input-error.ts';
import { distinct } from '../../core/lists.ts';
import { decode, placeAt } from '../../core/text-file.ts';
import { numbersAgree, stringsAgree } from './compare.ts';
import { excerpt } from './diff.ts';

/** Numbers stay as they were written, since a double would make large integers alike. */
export function readJson(name: string, bytes: Buffer): unknown {
  const file = decode(name, bytes);
  try {
    return parse(file.text);
  } catch (error) {
    if (error instanceof RangeError) throw new InputError('nested too deeply to read', { file: name });
    const [, reason, offset] = /^(.*?)(?: at position (\d+))?$/s.exec((error as Error).message)!;
    const place = offset === undefined ? { file: name } : placeAt(file, Number(offset));
    throw new InputError(`not valid JSON: ${excerpt(reason!, 0)}`, place);
  }
}

export type JsonObject = Record<string, unknown>;
/** A key of an object, or an index of an array. */
export type PathStep = string | number;

export const isArray = (value: unknown): value is unknown[] => Array.isArray(value);

export const isObject = (value: unknown): value is JsonObject =>
  value instanceof Object && !isArray(value) && !(value instanceof LosslessNumber);

/** Undefined where a value has no such key or index. */
export const readChild = (value: unknown, step: PathStep): unknown =>
  (typeof step === 'number' ? isArray(value) : isObject(value)) && Object.hasOwn(value as object, step)
    ? (value as JsonObject)[step]
    : undefined;

/** The keys of an object, the indexes of an array, and nothing for any other value. */
export const listSteps = (value: unknown): PathStep[] =>
  isArray(value) ? [...value.keys()] : isObject(value) ? Object.keys(value) : [];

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
  if (!(value instanceof Object)) return JSON.stringify(value);
  let text = '';
  for (const step of listSteps(value)) {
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
    const line = formatKey(step) + formatInline(value, room);
    const steps = listSteps(value);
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
    const steps = listSteps(value);
    if (line.length <= WIDTH) return [excerpt(line, 0)];
    if (!rest || steps.length === 0) return [excerpt(line, 0, WIDTH)];

    const [next = steps[0]!, ...deeper] = rest;
    const place = typeof next === 'number' ? next : Math.max(0, steps.indexOf(next));
    const reach = isArray(value) ? NEIGHBOURS.elements : NEIGHBOURS.keys;
    const [start, end] = [Math.max(0, place - reach), place + reach + 1];
    const shown = steps
      .slice(start, end)
      .map((child) => format(readChild(value, child), child, child === rest[0] ? deeper : undefined));
    const elide = (count: number): string[][] => (count > 0 ? [[`... ${count} more`]] : []);
    return wrap(value, step, [...elide(start), ...shown, ...elide(steps.length - end)]);
  }
  return format(whole, 0, path).join('\n');
}
