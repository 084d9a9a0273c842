import * as z from 'zod';
import { Fields, type PlaceOf } from '../../core/fields.ts';
import type { Host, Options } from '../../core/game-input.ts';
import type { Game } from '../../core/game.ts';
import { InputError, unlessRefused, type Place } from '../../core/input-error.ts';
import { listNearbyValues, readNumber, tidy, type Written } from '../../core/numbers.ts';
import {
  listChanges,
  normaliseKey,
  type Rule,
  type RuleTable,
  type RuleValue,
  type RuleValues,
  type Setting,
} from '../../core/rule-table.ts';
import type { Sampler } from '../../core/sampler.ts';
import { grouped, nearMiss, quote, unknown } from '../../core/wording.ts';
import { buildSampler, type Axis, type Nudge, type Variant } from './experiment.ts';
import { LIMITS, refuseRepeats, type KeyedValue } from './fields.ts';

/** What a variant changes. `placeOf` tells where the user gave each option. */
export interface VariantChanges {
  readonly settings: readonly Setting[];
  readonly options?: Options;
  readonly placeOf?: PlaceOf;
}

/** Finds a rule by its key in any letter case, and returns it with the key as the table spells it. */
export const findRule = ({ rules }: RuleTable, key: string): [string, Rule] | undefined =>
  [...rules].find(([known]) => known.toLowerCase() === key.trim().toLowerCase());

export const isOption = (game: Game, field: string): boolean =>
  Object.hasOwn(game.experimentOptions.shape, field);

function refuseOptionAsRule(game: Game, table: RuleTable, settings: readonly Setting[]): void {
  const stray = settings.find(({ key }) => isOption(game, key) && !findRule(table, key));
  if (!stray) return;
  const reason = `${stray.key} is an option, not a rule; give it as a field of the experiment file, or sweep it`;
  throw new InputError(reason, stray.place);
}

/** Refuses a variant whose side files lack a card, an item or the like that the baseline's settings name. */
function refuseLostRules(variant: string, table: RuleTable, settings: readonly Setting[]): void {
  const keys = new Set([...table.rules.keys()].map((key) => key.toLowerCase()));
  const lost = settings.find((setting) => !keys.has(normaliseKey(setting)));
  if (!lost) return;
  const reason = `the content of the variant ${quote(variant)} has no rule ${quote(lost.key)}; set it in a variant instead of the baseline`;
  throw new InputError(reason, lost.place);
}

/** The variant that all others are made from. It refuses to make a variant that cannot be played. */
export class Baseline {
  readonly variant: Variant;
  readonly table: RuleTable;
  /** The baseline's value of every rule. */
  readonly rules: RuleValues;
  /** What the baseline's rates count. */
  private rateMeaning: string | undefined;

  /** `own` holds the baseline's changes to the game's defaults. */
  constructor(
    readonly game: Game,
    private readonly own: VariantChanges,
    private readonly host: Host,
  ) {
    this.variant = this.vary('baseline', 'baseline', { settings: [] });
    this.table = game.rules.forRun({ settings: own.settings, options: this.variant.options, host });
    this.rules = this.table.resolve(own.settings);
  }

  get sampler(): Sampler {
    return buildSampler(this.game, this.variant, this.host);
  }

  vary(name: string, kind: Variant['kind'], { settings, options = {}, placeOf }: VariantChanges): Variant {
    const { game, own, host } = this;
    const placeOfOption: PlaceOf = (path, part) =>
      (Object.hasOwn(options, path[0] ?? '') ? placeOf : own.placeOf)?.(path, part);
    const allOptions = new Fields({ ...own.options, ...options }, placeOfOption).read(game.experimentOptions);
    const allSettings = [...own.settings, ...settings];
    const table = game.rules.forRun({ settings: allSettings, options: allOptions, host });
    refuseOptionAsRule(game, table, allSettings);
    if (kind !== 'baseline') refuseLostRules(name, table, own.settings);
    const rules = table.resolve(allSettings);
    const keys = settings.map(({ key }) => findRule(table, key)![0]);
    const variant = {
      name,
      kind,
      set: { ...listChanges(table, rules), ...Object.fromEntries(keys.map((key) => [key, rules[key]!])) },
      options: allOptions,
    };
    const { rateMeaning, refusals } = buildSampler(game, variant, host, (option, entry) =>
      placeOfOption(entry === undefined ? [option] : [option, entry]),
    );
    if (rateMeaning !== (this.rateMeaning ??= rateMeaning) && kind === 'sweep') {
      const reason = `the rates of ${quote(name)} count something else than the baseline's; make it a named variant`;
      throw new InputError(reason, placeOf?.([]));
    }
    const refused = Object.keys(options).find((option) => refusals?.has(option));
    if (refused !== undefined) throw new InputError(refusals!.get(refused)!, placeOf?.([refused], 'key'));
    return variant;
  }

  /** The baseline's table with one more setting, which may add rules to it. */
  buildTableWith(setting: Setting): RuleTable {
    const { game, own, variant, host } = this;
    return game.rules.forRun({ settings: [...own.settings, setting], options: variant.options, host });
  }

  /** Like `vary`, for a change that the user did not ask for: returns undefined if the game refuses it. */
  tryToVary(name: string, kind: Variant['kind'], settings: readonly Setting[]): Variant | undefined {
    return unlessRefused(() => this.vary(name, kind, { settings }));
  }
}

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

function readValues({ value, valuePlace }: KeyedValue): readonly RuleValue[] {
  if (typeof value === 'number') return [value];
  if (typeof value === 'string')
    return STEPS.test(value) ? readSteps(value, valuePlace) : value.split(',').map(readValue);
  if (value.length === 0) throw new InputError('the list of values is empty', valuePlace);
  return value;
}

function readAxis(entry: KeyedValue, baseline: Baseline): Axis {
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

export function readSweep(
  entries: readonly KeyedValue[],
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

/** In a pattern, `*` stands for any text. A regular expression is avoided, since it could backtrack for ever. */
function matchesPattern(key: string, pattern: string): boolean {
  const [first = '', ...parts] = pattern.split('*');
  const last = parts.pop();
  if (last === undefined || !key.startsWith(first)) return key === pattern;
  let from = first.length;
  for (const part of parts) {
    const at = key.indexOf(part, from);
    if (at === -1) return false;
    from = at + part.length;
  }
  return key.slice(from).endsWith(last);
}

function listMatchingKeys({ text, place }: Written, { game, table }: Baseline): string[] {
  const keys = [...table.rules.keys()];
  const matching = keys.filter((key) => matchesPattern(key.toLowerCase(), text.trim().toLowerCase()));
  if (matching.length > 0) return matching;
  const near = nearMiss(text, [...keys, ...keys.map((key) => key.replace(/\.[^.]*$/, '.*'))]);
  const hint = near === undefined ? `\`sim rules ${game.name}\` lists them` : `did you mean "${near}"?`;
  throw new InputError(`no rule matches ${quote(text)}; ${hint}`, place);
}

/**
 * Makes a variant for each numeric rule that matches, a little higher or else a little lower, and a variant for each
 * other value of a choice that matches.
 */
export function readSensitivity(
  patterns: readonly Written[],
  baseline: Baseline,
  host: Host,
): { nudges: Nudge[]; variants: Variant[] } {
  const nudges: Nudge[] = [];
  const variants: Variant[] = [];
  const keys = new Set(patterns.flatMap((pattern) => listMatchingKeys(pattern, baseline)));
  if (keys.size > LIMITS.variants) {
    const reason = `${grouped(keys.size)} rules match, past the limit of ${grouped(LIMITS.variants)}`;
    throw new InputError(reason, patterns.at(-1)!.place);
  }
  for (const key of keys) {
    const rule = baseline.table.rules.get(key)!;
    const from = baseline.rules[key]!;
    const nudge = (to: RuleValue): boolean => {
      const variant = baseline.tryToVary(`${key} ${from} to ${to}`, 'sensitivity', [{ key, value: to }]);
      if (!variant) return false;
      variants.push(variant);
      nudges.push({ key, from, to, variant: variant.name });
      return true;
    };
    const moved =
      rule.kind === 'choice'
        ? rule.choices.filter((choice) => choice !== from && nudge(choice)).length > 0
        : listNearbyValues(rule, Number(from)).reverse().some(nudge);
    if (!moved) host.warn(`${key} is left out of the ranking: the game allows no small change to it`);
  }
  return { nudges, variants };
}
