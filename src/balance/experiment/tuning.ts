import type { Fields } from '../../core/fields.ts';
import { InputError } from '../../core/input-error.ts';
import { readNumber, tidy } from '../../core/numbers.ts';
import { normaliseKey } from '../../core/rule-table.ts';
import { RATES, type Sampler } from '../../core/sampler.ts';
import { quote, unknown } from '../../core/wording.ts';
import { listStartValues, type TunedRule, type Tuning } from './experiment.ts';
import { entriesOf, readShare, refuseRepeats, type Entry } from './fields.ts';
import { findRate } from './goals.ts';
import { LIMITS, type CommonFields } from './schema.ts';
import { findRule, type Baseline, type Changes } from './variants.ts';

/** The default aim of a game with one side, which should be won as often as lost. */
const FAIR_RATE = 0.5;
/** The range of a fractional rule is searched in at least this many steps. */
const FRACTION_STEPS = 100;

function readTunedRule({ key: written, value, place, valuePlace }: Entry, baseline: Baseline): TunedRule {
  const { game, table } = baseline;
  const [key, rule] = findRule(table, written) ?? [written];
  if (!rule) {
    if (findRule(baseline.buildTableWith({ key, value: '', place }), key))
      throw new InputError(`${key} has no value for tuning to start from; set it too, as with --set`, place);
    const hint = `\`sim rules ${game.name}\` lists them`;
    throw new InputError(unknown('rule', key, [...table.rules.keys()], hint), place);
  }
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
  return { key, today: Number(baseline.rules[key]), low, high, grain };
}

function readAims(entries: readonly Entry[], sampler: Sampler): Tuning['aims'] {
  const aims = entries.map(({ key, value, place, valuePlace }) => {
    const { row } = findRate(key, sampler, place);
    return [row, readShare({ text: String(value), place: valuePlace }, `the aim for ${row}`, 0, 1)] as const;
  });
  refuseRepeats(
    aims.map(([name]) => name),
    entries,
  );
  return aims;
}

const listDefaultAims = ({ measures, rivals }: Sampler): Tuning['aims'] =>
  rivals.length > 1 ? [] : [[measures.find(({ table }) => table === RATES)!.row, FAIR_RATE]];

/** `named` holds the changes of each named variant. */
export function tuningOf(
  fields: Fields,
  baseline: Baseline,
  named: ReadonlyMap<string, Changes>,
): Omit<Tuning, 'games'> | undefined {
  const [ranges, aims] = [entriesOf(fields, 'tune'), entriesOf(fields, 'aim')];
  if (ranges.length === 0) {
    if (aims.length === 0) return undefined;
    throw new InputError('an aim needs rules to tune, as in --tune key=low:high', aims[0]!.place);
  }
  const extra = ranges[LIMITS.tunedKeys];
  if (extra) throw new InputError(`at most ${LIMITS.tunedKeys} rules can be tuned at once`, extra.place);

  const rules = ranges.map((range) => readTunedRule(range, baseline));
  const keys = rules.map(({ key }) => key);
  refuseRepeats(keys, ranges);
  // The search starts at the allowed values nearest to today's, so those must be playable.
  const settings = listStartValues(rules).map((value, at) => ({
    key: keys[at]!,
    value,
    place: ranges[at]!.valuePlace,
  }));
  const changes = new Map<string, Changes>([['baseline', { settings: [] }], ...named]);
  const variants = [...changes].map(([name, own]) => {
    baseline.vary(name, 'tuned', { ...own, settings: [...settings, ...own.settings] });
    const ownKeys = own.settings.map(normaliseKey);
    return [name, keys.filter((key) => ownKeys.includes(key.toLowerCase()))] as const;
  });
  const isAimed = aims.length > 0 || ((fields.data as CommonFields).goals ?? []).length > 0;
  return {
    rules,
    variants,
    aims: isAimed ? readAims(aims, baseline.sampler) : listDefaultAims(baseline.sampler),
  };
}
