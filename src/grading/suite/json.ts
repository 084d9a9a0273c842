import { LosslessNumber, parse } from 'lossless-json';
import { InputError } from '../../core/input-error.ts';
import { distinct, sharedLength } from '../../core/lists.ts';
import { decode, placeAt } from '../../core/text-file.ts';
import { counted } from '../../core/wording.ts';
import { numbersAgree } from './compare.ts';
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

const isObject = (value: unknown): value is Record<string, unknown> =>
  value instanceof Object && !Array.isArray(value) && !(value instanceof LosslessNumber);

function spell(value: unknown): string {
  if (value === undefined) return 'nothing';
  if (value instanceof LosslessNumber) return value.value;
  if (Array.isArray(value)) return `an array of ${counted(value.length, 'item')}`;
  return isObject(value) ? 'an object' : JSON.stringify(value);
}

const stepTo = (key: string): string => (/^[a-z_]\w*$/i.test(key) ? `.${key}` : `[${JSON.stringify(key)}]`);

const readField = (object: Record<string, unknown>, key: string): unknown =>
  Object.hasOwn(object, key) ? object[key] : undefined;

/** The values under the same keys or indexes of two objects or two arrays. Undefined for any other two. */
function pairChildren(expected: unknown, actual: unknown): [step: string, unknown, unknown][] | undefined {
  if (Array.isArray(expected) && Array.isArray(actual)) {
    const length = Math.min(Math.max(expected.length, actual.length), expected.length + 1);
    return Array.from({ length }, (_, at) => [`[${at}]`, expected[at], actual[at]]);
  }
  if (!isObject(expected) || !isObject(actual)) return undefined;
  const keys = distinct([...Object.keys(expected), ...Object.keys(actual)]);
  return keys.map((key) => [stepTo(key), readField(expected, key), readField(actual, key)]);
}

function describeDifference(path: string, expected: string, actual: string): string {
  const shared = sharedLength(expected, actual);
  const [wanted, got] = [excerpt(expected, shared), excerpt(actual, shared)];
  return `The first difference is at ${excerpt(path, path.length)}: expected ${wanted}, but found ${got}.`;
}

/** Where two values first differ, as a sentence. The order of keys and the spelling of numbers do not count. */
export function jsonDifference(
  expected: unknown,
  actual: unknown,
  tolerance = 0,
  path = '$',
): string | undefined {
  const children = pairChildren(expected, actual);
  if (!children) {
    const areNumbers = expected instanceof LosslessNumber && actual instanceof LosslessNumber;
    const isSame = areNumbers ? numbersAgree(expected.value, actual.value, tolerance) : expected === actual;
    return isSame ? undefined : describeDifference(path, spell(expected), spell(actual));
  }
  for (const [step, wanted, got] of children) {
    const difference = jsonDifference(wanted, got, tolerance, path + step);
    if (difference !== undefined) return difference;
  }
  return undefined;
}
