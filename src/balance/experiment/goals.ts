import type * as z from 'zod';
import type { Fields } from '../../core/fields.ts';
import { InputError, type Place } from '../../core/input-error.ts';
import { readNumber, tidy } from '../../core/numbers.ts';
import { normaliseKey } from '../../core/rule-table.ts';
import {
  FAIR_SHARE,
  findRateUnit,
  listMatchupCells,
  MATCHUPS,
  RATES,
  SCORES,
  type Measure,
  type MeasureName,
  type Sampler,
} from '../../core/sampler.ts';
import { listed, listFirst, quote, unknown } from '../../core/wording.ts';
import { listPercentileNames } from '../statistics/distribution.ts';
import { formatPath, SPREAD_NAME } from '../statistics/estimates.ts';
import { EVEN } from '../statistics/matchups.ts';
import { listStartValues, type Goal, type TunedRule, type Tuning, type Variant } from './experiment.ts';
import {
  LIMITS,
  listKeyedValues,
  readFigureValue,
  refuseRepeats,
  type CommonFields,
  type GOAL,
  type KeyedValue,
} from './fields.ts';
import { findRule, type Baseline, type VariantChanges } from './variants.ts';

type WrittenGoal = z.output<typeof GOAL>;
type PlaceOfField = (field?: keyof WrittenGoal) => Place | undefined;

type BoundedFigure = Omit<Measure, 'count'>;

const SUBJECTS = ['spread', 'matchup', 'rate', 'figure'] as const;
const SPREAD_NAMES = ['spread', formatPath(SPREAD_NAME)];
/** These tables repeat the rows of others, which a name without its table means first: `seat1` is that seat's rate. */
const SECOND_CHOICES = [MATCHUPS, FAIR_SHARE, SCORES];

/** A goal may copy a name from a report, which prints it with capitals and spaces. */
const normaliseName = (name: string): string => name.trim().toLowerCase().replace(/\s+/g, '_');

function findRate(name: string, { measures, labels }: Sampler, place: Place | undefined): MeasureName {
  const rates = measures.filter(({ table }) => table === RATES);
  const named = rates.filter(({ row }) => normaliseName(row) === normaliseName(name));
  const labelled = rates.filter(({ row }) => normaliseName(labels?.get(row) ?? row) === normaliseName(name));
  const rate = named[0] ?? (labelled.length === 1 ? labelled[0] : undefined);
  if (rate) return rate;
  throw new InputError(
    unknown(
      'rate',
      name,
      rates.map(({ row }) => row),
    ),
    place,
  );
}

/** Finds a figure by `table.row.column`. The name may leave out parts, as long as only one figure fits. */
function findFigure(name: string, { measures }: Sampler, place: Place | undefined): BoundedFigure {
  const listNames = ({ table, row, column }: MeasureName): string[] =>
    [[table, row, column], [table, row], [table, column], [row, column], [table], [row], [column]].map(
      (parts) => parts.join('.'),
    );
  const fits = (figure: MeasureName): boolean =>
    listNames(figure).some((one) => normaliseName(one) === normaliseName(name));
  const percentiles = measures.flatMap(listPercentileNames);
  // A length without a column means its mean.
  const preferred = [measures.filter(({ table }) => !SECOND_CHOICES.includes(table)), measures, percentiles];
  const fitting = preferred.find((figures) => figures.some(fits))?.filter(fits) ?? [];
  if (fitting.length === 1) return fitting[0]!;
  if (fitting.length === 0) {
    const hint = 'name it as table.row.column, as in the columns of results.csv';
    throw new InputError(
      unknown(
        'figure',
        name,
        [...measures, ...percentiles].flatMap((one) => listNames(one).slice(0, 2)),
        hint,
      ),
      place,
    );
  }
  throw new InputError(
    `${quote(name)} fits several figures; write ${listFirst(fitting.map(formatPath), 'or')}`,
    place,
  );
}

function readGoalFigure(
  { rate, figure }: WrittenGoal,
  sampler: Sampler,
  placeOf: PlaceOfField,
): BoundedFigure | undefined {
  if (rate === undefined && SPREAD_NAMES.includes(normaliseName(figure ?? 'spread'))) {
    if (sampler.rivals.length > 1) return undefined;
    throw new InputError('a game of one side has no spread; bound its rate instead', placeOf());
  }
  return rate === undefined
    ? findFigure(figure!, sampler, placeOf('figure'))
    : findRate(rate, sampler, placeOf('rate'));
}

function readMatchupGoal(
  written: WrittenGoal,
  sampler: Sampler,
  placeOf: PlaceOfField,
): Omit<Goal, 'variant'> {
  const place = placeOf('matchup');
  if (listMatchupCells(sampler).length === 0)
    throw new InputError(
      'this variant has no matchups, since no factions meet in its games; name a variant that has them, or bound the spread',
      place,
    );
  const extra = (['min', 'max'] as const).find((bound) => written[bound] !== undefined);
  if (extra)
    throw new InputError(
      `matchup is itself the most that a rival may score; leave ${extra} out`,
      placeOf(extra),
    );
  const unit = findRateUnit(sampler);
  const max = tidy(readFigureValue({ text: String(written.matchup), place }, 'matchup', unit));
  if (max >= EVEN[unit]) return { figure: 'matchup', max };
  const least = unit === 'share' ? 'scores at least 50% against the other' : 'has a lead of at least 0';
  throw new InputError(`one of two rivals always ${least}, so nothing can meet this goal`, place);
}

function readGoal(written: WrittenGoal, variant: string, sampler: Sampler, placeOf: PlaceOfField): Goal {
  const subjects = SUBJECTS.filter((subject) => written[subject] !== undefined);
  if (subjects.length !== 1) {
    const excess = subjects.length > 1 ? `, and this has ${listed(subjects, 'and')}` : '';
    throw new InputError(`a goal has one of ${listed(SUBJECTS)}${excess}`, placeOf());
  }
  if (written.matchup !== undefined) return { variant, ...readMatchupGoal(written, sampler, placeOf) };
  if (written.spread !== undefined && written.max !== undefined)
    throw new InputError('spread is itself the most that the spread may be; leave max out', placeOf('max'));

  const found = readGoalFigure(written, sampler, placeOf);
  const figure = found
    ? { table: found.table, row: found.row, column: found.column, unit: found.unit }
    : 'spread';
  const readBound = (field: 'min' | 'max' | 'spread'): number | undefined => {
    if (written[field] === undefined) return undefined;
    const bound = { text: String(written[field]), place: placeOf(field) };
    const isPercentage = found?.mayBeShare && bound.text.includes('%');
    return tidy(
      readFigureValue(bound, field, isPercentage ? 'share' : (found?.unit ?? findRateUnit(sampler))),
    );
  };
  const [min, max] = [readBound('min'), readBound('max') ?? readBound('spread')];
  if (min === undefined && max === undefined)
    throw new InputError('a goal needs min, max or both', placeOf());
  if ((min ?? -Infinity) > (max ?? Infinity))
    throw new InputError('min is above max, so nothing can meet this goal', placeOf('min'));
  return { variant, figure, min, max };
}

/** `variants` are the variants that a goal may name, and `samplers` are in the same order. */
export function readGoals(
  fields: Fields,
  variants: readonly Variant[],
  samplers: readonly Sampler[],
): Goal[] {
  const names = variants.map(({ name }) => name);
  return ((fields.data as CommonFields).goals ?? []).map((written, at) => {
    const placeOf: PlaceOfField = (field) => fields.placeOf(['goals', at, ...(field ? [field] : [])]);
    const { variant = names[0]! } = written;
    if (!names.includes(variant))
      throw new InputError(unknown('variant', variant, names), placeOf('variant'));
    return readGoal(written, variant, samplers[names.indexOf(variant)]!, placeOf);
  });
}

/** The default aim of a game with one side, which should be won as often as lost. */
const FAIR_RATE = 0.5;
/** The range of a fractional rule is searched in at least this many steps. */
const FRACTION_STEPS = 100;

function readTunedRule(
  { key: written, value, place, valuePlace }: KeyedValue,
  baseline: Baseline,
): TunedRule {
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

function readAims(entries: readonly KeyedValue[], sampler: Sampler): Tuning['aims'] {
  const aims = entries.map(({ key, value, place, valuePlace }) => {
    const { row, unit } = findRate(key, sampler, place);
    return [
      row,
      readFigureValue({ text: String(value), place: valuePlace }, `the aim for ${row}`, unit),
    ] as const;
  });
  refuseRepeats(
    aims.map(([name]) => name),
    entries,
  );
  return aims;
}

function listDefaultAims({ measures, rivals }: Sampler, place: Place | undefined): Tuning['aims'] {
  if (rivals.length > 1) return [];
  const { row, unit } = measures.find(({ table }) => table === RATES)!;
  if (unit === 'share') return [[row, FAIR_RATE]];
  throw new InputError(`one seat has no rival to be even with; give its score, as in --aim ${row}=10`, place);
}

/** `named` holds the changes of each named variant. */
export function readTuning(
  fields: Fields,
  baseline: Baseline,
  named: ReadonlyMap<string, VariantChanges>,
): Omit<Tuning, 'games'> | undefined {
  const [ranges, aims] = [listKeyedValues(fields, 'tune'), listKeyedValues(fields, 'aim')];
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
  const changes = new Map<string, VariantChanges>([['baseline', { settings: [] }], ...named]);
  const variants = [...changes].map(([name, own]) => {
    baseline.vary(name, 'tuned', { ...own, settings: [...settings, ...own.settings] });
    const ownKeys = own.settings.map(normaliseKey);
    return [name, keys.filter((key) => ownKeys.includes(key.toLowerCase()))] as const;
  });
  const isAimed = aims.length > 0 || ((fields.data as CommonFields).goals ?? []).length > 0;
  return {
    rules,
    variants,
    aims: isAimed ? readAims(aims, baseline.sampler) : listDefaultAims(baseline.sampler, ranges[0]!.place),
  };
}
