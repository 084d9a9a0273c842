import { RATES, type Experiment } from '../../core/experiment.ts';
import { InputError } from '../../core/input-error.ts';
import { readNumber } from '../../core/numbers.ts';
import { quote, unknown } from '../../core/wording.ts';
import { ruleNamed, type Drafter } from './drafter.ts';
import { readShare, refuseRepeats, type Assignment, type Order } from './order.ts';
import { LIMITS } from './schema.ts';
import { tidy } from './sweep.ts';

/** A rule that tuning may turn. */
export interface Knob {
  readonly key: string;
  readonly today: number;
  readonly low: number;
  readonly high: number;
  /** Values between the ends are multiples of this. */
  readonly grain: number;
}

export interface TuningGoal {
  readonly knobs: readonly Knob[];
  /** The value that each of these rates should have. With none, the rivals should be equal. */
  readonly aims: readonly (readonly [string, number])[];
}

/** For a game with nobody to be even with: won as often as lost. */
const FAIR_RATE = 0.5;
const FRACTION_STEPS = 100;

function readKnob({ key: written, value, place, valuePlace }: Assignment, drafter: Drafter): Knob {
  const [key, rule] = ruleNamed(drafter.game, written, place);
  if (rule.kind === 'choice')
    throw new InputError(`${key} is a choice, not a number; sweep it instead`, place);
  const ends = typeof value === 'object' ? value.map(String) : String(value).split(':');
  if (ends.length !== 2)
    throw new InputError(`${quote(ends.join(':'))} must be low:high, as in 300:1000`, valuePlace);
  const [low, high] = ends.map((text) => readNumber({ text, place: valuePlace }, key, rule)) as [
    number,
    number,
  ];
  if (low >= high)
    throw new InputError(`${low}:${high} is an empty range: low must be below high`, valuePlace);
  const grain = rule.kind === 'whole' ? 1 : 10 ** Math.floor(tidy(Math.log10((high - low) / FRACTION_STEPS)));
  return { key, today: Number(drafter.rules[key]), low, high, grain };
}

function readAims(assignments: readonly Assignment[], { measures, rivals }: Experiment): TuningGoal['aims'] {
  const rates = measures.filter(({ table }) => table === RATES).map(({ row }) => row);
  if (assignments.length === 0) return rivals.length > 1 ? [] : [[rates[0]!, FAIR_RATE]];
  const aims = assignments.map(({ key, value, place, valuePlace }) => {
    const name = rates.find((rate) => rate.toLowerCase() === key.toLowerCase());
    if (name === undefined) throw new InputError(unknown('rate', key, rates), place);
    return [
      name,
      readShare({ text: String(value), place: valuePlace }, `the aim for ${name}`, 0, 1),
    ] as const;
  });
  refuseRepeats(
    aims.map(([name]) => name),
    assignments,
  );
  return aims;
}

export function planTuning(order: Order, drafter: Drafter, baseline: Experiment): TuningGoal | undefined {
  const [ranges, aims] = [order.assignments('tune'), order.assignments('aim')];
  if (ranges.length === 0) {
    if (aims.length === 0) return undefined;
    throw new InputError('an aim needs rules to tune, as in --tune key=low:high', aims[0]!.place);
  }
  if (baseline.census) {
    const reason =
      'tuning confirms its result on fresh games, and this experiment has none; sweep it instead';
    throw new InputError(reason, ranges[0]!.place);
  }
  const extra = ranges[LIMITS.tunedKeys];
  if (extra) throw new InputError(`at most ${LIMITS.tunedKeys} rules can be tuned at once`, extra.place);

  const knobs = ranges.map((range) => readKnob(range, drafter));
  refuseRepeats(
    knobs.map(({ key }) => key),
    ranges,
  );
  // The search starts at the allowed values nearest to today's, so those must be playable.
  const settings = knobs.map(({ key, today, low, high }, at) => ({
    key,
    value: Math.min(Math.max(today, low), high),
    place: ranges[at]!.valuePlace,
  }));
  drafter.draft('tuned', 'tuned', { settings });
  return { knobs, aims: readAims(aims, baseline) };
}
