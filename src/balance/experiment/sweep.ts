import * as z from 'zod';
import { InputError, type Place } from '../../core/input-error.ts';
import { readNumber, tidy } from '../../core/numbers.ts';
import type { RuleValue } from '../../core/rule-table.ts';
import { grouped, quote, unknown } from '../../core/wording.ts';
import type { Axis, Variant } from './experiment.ts';
import { refuseRepeats, type Entry } from './fields.ts';
import { LIMITS } from './schema.ts';
import { findRule, isOption, type Baseline } from './variants.ts';

const ANY_NUMBER = { kind: 'fraction', min: -1e9, max: 1e9 } as const;

/** Matches `from:to:step`. A colon after a word belongs to a name, as in `search:50`. */
const STEPS = /^(?!\s*[a-z]).*:/i;

function refuseHugeGrid(points: number, place: Place | undefined): void {
  if (points <= LIMITS.variants) return;
  const reason = `the sweep has ${grouped(points)} points, past the limit of ${grouped(LIMITS.variants)}`;
  throw new InputError(reason, place);
}

/** Returns a number if the text is one. The rule or option checks the value later. */
function readValue(text: string): RuleValue {
  return text.trim() !== '' && Number.isFinite(Number(text)) ? Number(text) : text.trim();
}

function readSteps(text: string, place: Place | undefined): number[] {
  const refuse = (reason: string): never => {
    throw new InputError(`${quote(text)} ${reason}`, place);
  };
  const parts = text.split(':').map(readValue);
  if (parts.length !== 3) refuse('must be from:to:step, as in 700:900:50, or a list, as in 700,800');
  const [from, to, step] = ['the start', 'the end', 'the step'].map((what, at) => {
    const part = parts[at]!;
    return typeof part === 'number' ? part : readNumber({ text: part, place }, what, ANY_NUMBER);
  }) as [number, number, number];
  if (step === 0) refuse('has a step of 0, so it would never end');
  const count = Math.floor(tidy((to - from) / step)) + 1;
  if (count < 1) refuse(`is an empty range: steps of ${step} lead away from ${to}`);
  refuseHugeGrid(count, place);
  return Array.from({ length: count }, (_, at) => tidy(from + at * step));
}

function readValues({ value, valuePlace }: Entry): readonly RuleValue[] {
  if (typeof value === 'number') return [value];
  if (typeof value === 'string')
    return STEPS.test(value) ? readSteps(value, valuePlace) : value.split(',').map(readValue);
  if (value.length === 0) throw new InputError('the list of values is empty', valuePlace);
  return value;
}

function readAxis(entry: Entry, baseline: Baseline): Axis {
  const { game } = baseline;
  const table = baseline.buildTableWith({ ...entry, value: readValues(entry)[0]! });
  const { experimentOptions, name } = game;
  const [key, rule] = findRule(table, entry.key) ?? [entry.key];
  if (!rule && !isOption(game, key)) {
    const keys = [...table.rules.keys(), ...Object.keys(experimentOptions.shape)];
    const reason = unknown('rule or option', key, keys, `\`sim rules ${name}\` lists the rules`);
    throw new InputError(reason, entry.place);
  }
  const values = readValues(entry).map((value) => {
    if (!rule) return value;
    const written = { text: String(value), place: entry.valuePlace };
    return rule.kind === 'choice' ? written.text.toLowerCase() : readNumber(written, key, rule);
  });
  return { key, values: [...new Set(values)] };
}

/** An option that takes a list, such as `bots`, is swept over lists of one. */
const isList = (option: z.core.$ZodType): boolean => z.toJSONSchema(option, { io: 'input' }).type === 'array';

/** Every combination of the axes' values, the last axis changing fastest. */
const listGridPoints = (axes: readonly Axis[]): RuleValue[][] =>
  axes.reduce<RuleValue[][]>(
    (points, { values }) => points.flatMap((point) => values.map((value) => [...point, value])),
    [[]],
  );

export function sweepOf(
  entries: readonly Entry[],
  baseline: Baseline,
): { axes: Axis[]; variants: Variant[] } {
  if (entries.length === 0) return { axes: [], variants: [] };
  const axes = entries.map((entry) => readAxis(entry, baseline));
  const keys = axes.map(({ key }) => key);
  refuseRepeats(keys, entries);
  refuseHugeGrid(
    axes.reduce((points, { values }) => points * values.length, 1),
    entries.at(-1)!.place,
  );

  const isRule = ({ key }: { key: string }): boolean =>
    baseline.table.rules.has(key) || !isOption(baseline.game, key);
  const shape: z.core.$ZodShape = baseline.game.experimentOptions.shape;
  const variants = listGridPoints(axes).map((point) => {
    const changes = point.map((value, at) => ({ ...entries[at]!, key: keys[at]!, value }));
    return baseline.vary(changes.map(({ key, value }) => `${key}=${value}`).join(' '), 'sweep', {
      settings: changes.filter(isRule),
      options: Object.fromEntries(
        changes
          .filter((one) => !isRule(one))
          .map(({ key, value }) => [key, isList(shape[key]!) ? [value] : value]),
      ),
      placeOf: ([option]) => (changes.find(({ key }) => key === option) ?? changes[0]!).valuePlace,
    });
  });
  return { axes, variants };
}
