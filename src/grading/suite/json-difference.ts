import { given, sharedLength } from '../../core/lists.ts';
import { capitalised, counted } from '../../core/wording.ts';
import type { Mark } from '../gradebook/gradebook.ts';
import { ALIGNED_ITEMS, findFirstEdit, type Edit } from './align.ts';
import { excerpt } from './diff.ts';
import {
  formatAround,
  formatInline,
  isArray,
  isObject,
  isSameJson,
  joinSteps,
  readChild,
  type PathStep,
} from './json.ts';
import type { JsonShape } from './shape.ts';

/** One value on the way to a difference, on both sides. A side that lacks it is undefined. */
interface Level {
  readonly step: PathStep;
  /** The step without what varies between similar differences: `[]` for an index, and `.*` for a key that is data. */
  readonly pattern: string;
  /** Of an element that has a kind, as `"command": "add"`. */
  readonly kind: string | undefined;
  readonly expected: unknown;
  readonly actual: unknown;
}

export interface JsonDifference {
  /** The whole output comes first, and the value that differs last. */
  readonly levels: readonly Level[];
  /** An element has `moved` if its array holds the right elements in another order. */
  readonly edit: Edit | 'moved';
}

const formatStep = (step: PathStep): string =>
  typeof step === 'string' && /^[a-z_]\w*$/i.test(step) ? `.${step}` : `[${JSON.stringify(step)}]`;

/** From 0 for equal elements to 1 for two with nothing in common, and 1 more if they are of different kinds. */
function measureDistance(expected: unknown, actual: unknown, shape: JsonShape, tolerance?: number): number {
  if (!isObject(expected) || !isObject(actual)) return Number(!isSameJson(expected, actual, tolerance));
  const keys = joinSteps(expected, actual);
  const differing = keys.filter(
    (key) => !isSameJson(readChild(expected, key), readChild(actual, key), tolerance),
  );
  return differing.length / (keys.length || 1) + Number(shape.readKind(expected) !== shape.readKind(actual));
}

function isReordering(expected: readonly unknown[], actual: readonly unknown[], tolerance?: number): boolean {
  const left = [...actual];
  const takeOut = (element: unknown): boolean => {
    const at = left.findIndex((other) => isSameJson(element, other, tolerance));
    return at !== -1 && left.splice(at, 1).length > 0;
  };
  return expected.length <= ALIGNED_ITEMS && expected.every(takeOut) && left.length === 0;
}

/** The next level down from two values that differ. Undefined if they are not both arrays or both objects. */
function descend(
  { expected, actual }: Level,
  shape: JsonShape,
  tolerance?: number,
): { level: Level; shape: JsonShape; edit: JsonDifference['edit'] } | undefined {
  if (isObject(expected) && isObject(actual)) {
    const read = (key: PathStep): [unknown, unknown] => [readChild(expected, key), readChild(actual, key)];
    const step = joinSteps(expected, actual).find((key) => !isSameJson(...read(key), tolerance)) as string;
    const [wanted, got] = read(step);
    const pattern = shape.hasDataKeys ? '.*' : formatStep(step);
    return {
      level: { step, pattern, kind: undefined, expected: wanted, actual: got },
      shape: shape.field(step),
      edit: got === undefined ? 'missing' : wanted === undefined ? 'extra' : 'wrong',
    };
  }
  if (!isArray(expected) || !isArray(actual)) return undefined;

  let step = 0;
  while (isSameJson(expected[step], actual[step], tolerance)) step++;
  const [wanted, got] = [expected, actual].map((array) => array.slice(step, step + ALIGNED_ITEMS + 1)) as [
    unknown[],
    unknown[],
  ];
  const aligned = findFirstEdit(wanted, got, (one, other) => measureDistance(one, other, shape, tolerance));
  const edit = aligned !== 'wrong' && isReordering(wanted, got, tolerance) ? 'moved' : aligned;
  const element = edit === 'extra' ? got[0] : wanted[0];
  const kind = shape.readKind(element);
  return {
    level: {
      step,
      pattern: '[]',
      kind: kind && excerpt(`${JSON.stringify(shape.kindKey)}: ${JSON.stringify(kind)}`, 0),
      expected: edit === 'extra' ? undefined : wanted[0],
      actual: edit === 'missing' ? undefined : got[0],
    },
    shape: shape.element(element),
    edit,
  };
}

/** Where two values that are not the same first differ, once their arrays are aligned. */
export function findJsonDifference(
  expected: unknown,
  actual: unknown,
  whole: JsonShape,
  tolerance?: number,
): JsonDifference {
  const levels: Level[] = [{ step: '', pattern: '$', kind: undefined, expected, actual }];
  for (let shape = whole; ;) {
    const next = descend(levels.at(-1)!, shape, tolerance);
    if (!next) return { levels, edit: 'wrong' };
    levels.push(next.level);
    if (next.edit !== 'wrong') return { levels, edit: next.edit };
    shape = next.shape;
  }
}

function spell(value: unknown): string {
  if (value === undefined) return 'nothing';
  if (isArray(value)) return `an array of ${counted(value.length, 'element')}`;
  return isObject(value) ? 'an object' : formatInline(value);
}

/** More characters than an excerpt shows on either side of a difference. */
const SHOWN_AROUND = 400;

/** Spells two values that differ. Of long strings, only the part around the difference is spelled. */
function spellBoth(expected: unknown, actual: unknown): [string, string] {
  const shared =
    typeof expected === 'string' && typeof actual === 'string' ? sharedLength(expected, actual) : 0;
  const cut = (value: unknown): unknown =>
    typeof value === 'string'
      ? value.slice(Math.max(0, shared - SHOWN_AROUND), shared + SHOWN_AROUND)
      : value;
  return [spell(cut(expected)), spell(cut(actual))];
}

const shorten = (path: string): string => excerpt(path, path.length);

function tellReason({ levels, edit }: JsonDifference): string {
  const { step, kind, expected, actual } = levels.at(-1)!;
  const path = shorten(
    `$${levels
      .slice(1)
      .map((level) => formatStep(level.step))
      .join('')}`,
  );
  const around = levels.slice(0, -1).find((level) => level.kind)?.kind;
  const start = `The first difference is at ${path}${around ? `, in the element with ${around}` : ''}`;
  const [wanted, got] = spellBoth(expected, actual);
  if (edit === 'moved') return `${start}: the right elements come in another order.`;
  if (edit === 'wrong' || typeof step === 'string') {
    const shared = sharedLength(wanted, got);
    return `${start}: expected ${excerpt(wanted, shared)}, but found ${excerpt(got, shared)}.`;
  }
  const value = edit === 'missing' ? expected : actual;
  const which = kind
    ? ` with ${kind}`
    : isArray(value) || isObject(value)
      ? ''
      : `, ${excerpt(spell(value), 0)},`;
  return `${start}: an element${which} is ${edit === 'missing' ? 'missing' : 'not expected'}.`;
}

/** Only the outermost kind is named. Those inside it are often data, such as the names of cards in a hand. */
function tellSymptom({ levels, edit }: JsonDifference): string {
  const named = levels.findIndex(({ kind }) => kind);
  const { kind } = levels[named] ?? {};
  const state = { wrong: 'wrong', missing: 'missing', extra: 'not expected', moved: 'out of order' }[edit];
  const inner = levels.slice(named + 1).map(({ pattern }) => pattern);
  if (inner.length === 0) return `An element with ${kind!} is ${state}.`;
  const isElement = inner.at(-1) === '[]';
  const path = shorten((isElement ? inner.slice(0, -1) : inner).join('').replace(/^\./, ''));
  const what = isElement ? `an element of ${path}` : path === '$' ? 'the output' : `the field ${path}`;
  const sentence = kind ? `in an element with ${kind}, ${what}` : what;
  return `${capitalised(sentence)} is ${state}.`;
}

const MOST_LEVELS_SHOWN = 6;

/** Shows the element that the sentences name, or else the outermost one, or else the whole output. */
function showElement({ levels }: JsonDifference): NonNullable<Mark['element']> {
  const [outermost = 0] = given(
    levels.find(({ kind }) => kind),
    levels.find(({ step, expected, actual }) => typeof step === 'number' && isObject(expected ?? actual)),
  ).map((level) => levels.indexOf(level));
  const [top, ...inner] = levels.slice(Math.max(outermost, levels.length - MOST_LEVELS_SHOWN));
  const path = inner.map(({ step }) => step);
  const show = (value: unknown): string | undefined =>
    value === undefined ? undefined : formatAround(value, path);
  return { expected: show(top!.expected), actual: show(top!.actual) };
}

export const describeJsonDifference = (
  difference: JsonDifference,
): Pick<Mark, 'reason' | 'symptom' | 'element'> => ({
  reason: tellReason(difference),
  symptom: tellSymptom(difference),
  element: showElement(difference),
});
