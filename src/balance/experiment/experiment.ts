import type { AbsentBot } from '../tournament/standings.ts';
import type { Config, Host, Options } from '../../core/game-input.ts';
import type { Game } from '../../core/game.ts';
import { deriveSeed } from '../../core/random.ts';
import { toSettings, type RuleTable, type RuleValue, type RuleValues } from '../../core/rule-table.ts';
import {
  mean,
  share,
  type Ablated,
  type Measure,
  type MeasureName,
  type Sampler,
} from '../../core/sampler.ts';
import type { TextFile } from '../../core/text-file.ts';
import { STRENGTHS } from '../statistics/estimates.ts';

export interface Variant {
  readonly name: string;
  readonly kind: 'baseline' | 'named' | 'sweep' | 'sensitivity' | 'tuned' | 'rejected';
  /** The rules that the variant sets, on top of the game's defaults. */
  readonly set: RuleValues;
  readonly options: Options;
  /** Whether to measure the strength of each card, item or angel in this variant. */
  readonly strength?: true | undefined;
}

/** One swept rule or option. */
export interface Axis {
  readonly key: string;
  readonly values: readonly RuleValue[];
}

/** A small change to one rule, and the name of the variant that makes it. */
export interface Nudge {
  readonly key: string;
  readonly from: RuleValue;
  readonly to: RuleValue;
  readonly variant: string;
}

/** A rule that tuning may change. */
export interface TunedRule {
  readonly key: string;
  readonly today: number;
  readonly low: number;
  readonly high: number;
  /** The values between `low` and `high` that the search tries are multiples of this. */
  readonly grain: number;
}

/** Bounds on one figure of one variant. */
export interface Goal {
  readonly variant: string;
  /** A cell of a table, the spread, or the highest score in the table of matchups. */
  readonly figure: MeasureName | 'spread' | 'matchup';
  readonly min?: number | undefined;
  readonly max?: number | undefined;
}

export interface Tuning {
  readonly rules: readonly TunedRule[];
  /** The value that each named rate should have. With no aims and no goals, the rivals should be equal. */
  readonly aims: readonly (readonly [string, number])[];
  /** The variants that take the tuned rules, baseline first. `kept` are the rules that a variant sets itself. */
  readonly variants: readonly (readonly [name: string, kept: readonly string[]])[];
  /** How many games the search plays with each candidate. */
  readonly games: number;
}

/** Side files, by the paths that the options give. */
export type StoredFiles = readonly (readonly [string, TextFile])[];

/** Everything that decides the results, checked and with defaults filled in. All but `game` is plain data. */
export interface Experiment {
  readonly game: Game;
  readonly seed: number;
  /** How many games each random variant plays. With a precision, this is the cap. */
  readonly games: number;
  /** The baseline comes first. */
  readonly variants: readonly Variant[];
  readonly files: StoredFiles;
  readonly sweep: readonly Axis[];
  readonly nudges: readonly Nudge[];
  readonly goals: readonly Goal[];
  readonly precision?: number | undefined;
  readonly tuning?: Tuning | undefined;
  /** The number of a game to write out as an input. */
  readonly export?: number | undefined;
  /** How many threads play; by default one for each core. The results do not depend on this. */
  readonly workers?: number | undefined;
  /** The students of a tournament whose bots cannot play. A build's log may differ each time, so no digest covers this. */
  readonly absent?: readonly AbsentBot[] | undefined;
}

/** The name of the baseline with a change that tuning found and does not offer. */
export const REJECTED_VARIANT = 'rejected change';

export const nameTunedVariant = (variant: string): string =>
  variant === 'baseline' ? 'tuned' : `${variant}, tuned`;

/**
 * Finds the experiment's own variant for a variant of the results, whose options no longer hold the paths of side
 * files. For a variant of a tuning, this is the variant that it was made from.
 */
export const findOriginal = ({ variants }: Experiment, variant: Variant): Variant =>
  variant.kind === 'rejected'
    ? variants[0]!
    : variants.find(
        ({ name }) => (variant.kind === 'tuned' ? nameTunedVariant(name) : name) === variant.name,
      )!;

/** Where the search starts: today's values, or the nearest that the ranges allow. */
export const listStartValues = (rules: readonly TunedRule[]): number[] =>
  rules.map(({ today, low, high }) => Math.min(Math.max(today, low), high));

/** The variant with new values for the tuned rules, except for the rules that it sets itself. */
export function withTuned(
  variant: Variant,
  { rules, variants }: Omit<Tuning, 'games'>,
  values: readonly number[],
): Variant {
  const [, kept] = variants.find(([name]) => name === variant.name)!;
  const tuned = rules.flatMap(({ key }, at) => (kept.includes(key) ? [] : [[key, values[at]!] as const]));
  return {
    ...variant,
    name: nameTunedVariant(variant.name),
    kind: 'tuned',
    set: { ...variant.set, ...Object.fromEntries(tuned) },
  };
}

/** Each variant has its own rule table, since it may name other side files, or set a key that adds rules. */
const buildTableWithHost = (game: Game, { set, options }: Variant, host: Host): RuleTable =>
  game.rules.forRun({ settings: toSettings(set), options, host });

/**
 * The seed of a variant that must share no games with the others. The seed follows from the variant's name, so that two
 * runs can still be compared game by game.
 */
export const deriveOwnSeed = (seed: number, { kind, name }: Variant): number =>
  kind === 'baseline' ? seed : deriveSeed(seed, `variant ${name}`);

export function buildSampler(
  game: Game,
  variant: Variant,
  host: Host,
  placeOf: Config['placeOf'] = () => undefined,
): Sampler {
  const rules = buildTableWithHost(game, variant, host).resolve(toSettings(variant.set));
  const plain = game.sampler({ rules, options: variant.options, placeOf }, host);
  const sampler = variant.strength ? withStrengths(plain) : plain;
  if (!sampler.needsOwnSeed) return sampler;
  return {
    ...sampler,
    play: (seed, number) => sampler.play(deriveOwnSeed(seed, variant), number),
    export: (seed, number) => sampler.export(deriveOwnSeed(seed, variant), number),
  };
}

/** Serves files that were read, and warned about, when the experiment was checked. */
export function createStoredHost(files: StoredFiles): Host {
  const byPath = new Map(files);
  return { read: (path) => byPath.get(path)!, warn: () => undefined };
}

export const buildRuleTable = (
  { game, files }: Pick<Experiment, 'game' | 'files'>,
  variant: Variant,
): RuleTable => buildTableWithHost(game, variant, createStoredHost(files));

export function buildSamplers({
  game,
  variants,
  files,
}: Pick<Experiment, 'game' | 'variants' | 'files'>): Sampler[] {
  const host = createStoredHost(files);
  return variants.map((variant) => buildSampler(game, variant, host));
}

/** Replaces the path of each side file in the options. `entry` is the file's index, if the option has several. */
export function renameFiles(
  options: Options,
  files: StoredFiles,
  rename: (file: TextFile, option: string, entry?: number) => string | undefined,
): Options {
  const byPath = new Map<unknown, TextFile>(files);
  const renamed = (option: string, value: unknown, entry?: number): unknown => {
    if (Array.isArray(value)) return value.map((one, at) => renamed(option, one, at));
    if (value instanceof Object)
      return Object.fromEntries(
        Object.entries(value).map(([key, one], at) => [key, renamed(option, one, at)]),
      );
    const file = byPath.get(value);
    return file ? (rename(file, option, entry) ?? value) : value;
  };
  return Object.fromEntries(
    Object.entries(options).map(([option, value]) => [option, renamed(option, value)]),
  );
}

/** Adds two measures for each component: what the component adds to a side's rate, and how often it is used. */
function withStrengths(sampler: Sampler): Sampler<[unknown, Ablated]> {
  const ablation = sampler.ablation!;
  const listMeasures = (name: string): Measure<[unknown, Ablated]>[] => [
    mean(STRENGTHS, name, 'effect', ([, { count, without }]) => [
      count[0] - (without.get(name) ?? count[0]),
      count[1],
    ]),
    share(STRENGTHS, name, 'used', ([, { without, used = without }]) => [Number(used.has(name)), 1]),
  ];
  return {
    ...sampler,
    measures: [
      ...sampler.measures.map((own): Measure<[unknown, Ablated]> => ({
        ...own,
        count: ([played]) => own.count(played),
      })),
      ...ablation.components.flatMap(listMeasures),
    ],
    play(seed, number) {
      // The ablation plays first, since its games would overwrite the object that `sampler.play` returns.
      const ablated = ablation.play(seed, number);
      return [sampler.play(seed, number), ablated];
    },
  };
}
