import type { Experiment, Variant } from '../core/experiment.ts';
import type { Game, Host } from '../core/game.ts';
import { settingsOf, type RuleValue, type RuleValues } from '../core/rule-table.ts';
import type { TextFile } from '../core/text-file.ts';
import { gameNamed } from '../games/registry.ts';
import { Ledger } from './statistics/ledger.ts';

export type Options = Readonly<Record<string, unknown>>;

export interface VariantSpec {
  readonly name: string;
  readonly kind: 'baseline' | 'named' | 'sweep' | 'sensitivity' | 'tuned';
  /** The rules that it sets, on top of the game's defaults. */
  readonly set: RuleValues;
  readonly options: Options;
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

/** Side files, by the paths that the options give. */
export type SideFiles = readonly (readonly [string, TextFile])[];

/** All that decides an experiment's results, as plain data that a worker or a shard can hold. */
export interface Study {
  readonly game: string;
  readonly seed: number;
  readonly games: number;
  /** The baseline comes first. */
  readonly variants: readonly VariantSpec[];
  readonly sweep: readonly Axis[];
  readonly nudges: readonly Nudge[];
  readonly files: SideFiles;
  readonly export?: number | undefined;
}

export function prepareVariant(
  game: Game,
  { set, options }: VariantSpec,
  host: Host,
  placeOf: Variant['placeOf'] = () => undefined,
): Experiment {
  return game.experiments.prepare({ rules: game.rules.resolve(settingsOf(set)), options, placeOf }, host);
}

/** Serves files that were read, and warned about, when the study was planned. */
export function storedHost(files: SideFiles): Host {
  const byPath = new Map(files);
  return { read: (path) => byPath.get(path)!, warn: () => undefined };
}

/** Makes some variants ready to play the same games. */
export function ledgerOf({ game, variants, files }: Pick<Study, 'game' | 'variants' | 'files'>): Ledger {
  const host = storedHost(files);
  return new Ledger(variants.map((variant) => prepareVariant(gameNamed(game), variant, host)));
}

/** The options with the path of each side file replaced. */
export function renameFiles(
  options: Options,
  files: SideFiles,
  rename: (file: TextFile, option: string) => unknown,
): Options {
  const byPath = new Map<unknown, TextFile>(files);
  return Object.fromEntries(
    Object.entries(options).map(([option, value]) => {
      const file = byPath.get(value);
      return [option, file ? rename(file, option) : value];
    }),
  );
}
