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
  readonly kind: 'baseline' | 'named' | 'sweep' | 'sensitivity' | 'tuned';
  /** The rules that it sets, on top of the game's defaults. */
  readonly set: RuleValues;
  readonly options: Options;
  /** Whether the strength of each card, item or angel is measured in it. */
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
  /** Values between the ends are multiples of this. */
  readonly grain: number;
}

/** Bounds on one figure of one variant. */
export interface Goal {
  readonly variant: string;
  /** Without one, the spread is meant. */
  readonly figure?: MeasureName | undefined;
  readonly min?: number | undefined;
  readonly max?: number | undefined;
}

export interface Tuning {
  readonly rules: readonly TunedRule[];
  /** The value that each of these rates should have. With neither these nor goals, the rivals should be equal. */
  readonly aims: readonly (readonly [string, number])[];
  /** The variants that take the tuned rules, the baseline first, each with the keys that it sets itself and keeps. */
  readonly variants: readonly (readonly [name: string, kept: readonly string[]])[];
  /** The games that the search plays with each candidate. */
  readonly games: number;
}

/** Side files, by the paths that the options give. */
export type StoredFiles = readonly (readonly [string, TextFile])[];

/** All that decides the results, checked and with its defaults filled in. But for its game, it is plain data. */
export interface Experiment {
  readonly game: Game;
  readonly seed: number;
  /** Of each variant that leaves something to chance. With a precision, the most. */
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
  /** Default: one a core. The results do not depend on it. */
  readonly workers?: number | undefined;
}

export const tunedName = (variant: string): string =>
  variant === 'baseline' ? 'tuned' : `${variant}, tuned`;

/** The results hide the paths of side files. A tuned variant, which only they have, has its original's options. */
export const findOriginal = ({ variants }: Experiment, variant: Variant): Variant =>
  variants.find(({ name }) => (variant.kind === 'tuned' ? tunedName(name) : name) === variant.name)!;

/** A variant with new values of the tuned rules, apart from those that it keeps. */
export function withTuned(
  variant: Variant,
  { rules, variants }: Omit<Tuning, 'games'>,
  values: readonly number[],
): Variant {
  const [, kept] = variants.find(([name]) => name === variant.name)!;
  const tuned = rules.flatMap(({ key }, at) => (kept.includes(key) ? [] : [[key, values[at]!] as const]));
  return {
    ...variant,
    name: tunedName(variant.name),
    kind: 'tuned',
    set: { ...variant.set, ...Object.fromEntries(tuned) },
  };
}

/** A variant's own rule table, since it may name other side files or set keys that bring in more. */
const buildTableWithHost = (game: Game, { set, options }: Variant, host: Host): RuleTable =>
  game.rules.forRun({ settings: toSettings(set), options, host });

/** The seed of a variant that may share no games with the others. It goes by name, so two runs can still be paired. */
export const deriveOwnSeed = (seed: number, { kind, name }: Variant): number =>
  kind === 'baseline' ? seed : deriveSeed(seed, `variant ${name}`);

export function samplerOf(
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

export function samplersOf({
  game,
  variants,
  files,
}: Pick<Experiment, 'game' | 'variants' | 'files'>): Sampler[] {
  const host = createStoredHost(files);
  return variants.map((variant) => samplerOf(game, variant, host));
}

/** The options with the path of each side file replaced. `entry` is its place in a list, from 0. */
export function renameFiles(
  options: Options,
  files: StoredFiles,
  rename: (file: TextFile, option: string, entry?: number) => string | undefined,
): Options {
  const byPath = new Map<unknown, TextFile>(files);
  const renamed = (option: string, value: unknown, entry?: number): unknown => {
    if (Array.isArray(value)) return value.map((one, at) => renamed(option, one, at));
    const file = byPath.get(value);
    return file ? (rename(file, option, entry) ?? value) : value;
  };
  return Object.fromEntries(
    Object.entries(options).map(([option, value]) => [option, renamed(option, value)]),
  );
}

/** The sampler with two more measures for each component: what it adds to a side's rate, and how often it is used. */
export function withStrengths(sampler: Sampler): Sampler<[unknown, Ablated]> {
  const ablation = sampler.ablation!;
  const ofComponent = (name: string): Measure<[unknown, Ablated]>[] => [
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
      ...ablation.components.flatMap(ofComponent),
    ],
    play(seed, number) {
      // First, since a sampler's next game may reuse what its last one returned.
      const ablated = ablation.play(seed, number);
      return [sampler.play(seed, number), ablated];
    },
  };
}
