import * as z from 'zod';
import { checkExperiment } from '../balance/experiment/check.ts';
import { readExperimentFields } from '../balance/experiment/fields.ts';
import { runExperiment, runInto } from '../balance/play/run.ts';
import type { Results } from '../balance/results/results.ts';
import { Fields } from '../core/fields.ts';
import { fileHost } from '../core/file-host.ts';
import { InputError } from '../core/input-error.ts';
import { given } from '../core/lists.ts';
import { toSettings, type RuleValues } from '../core/rule-table.ts';
import { withLoader } from '../loader/loader.ts';
import { ON_PROGRESS, ON_WARNING, readOptions, RULES } from './arguments.ts';
import { SOURCE_OPTIONS, type SourceOptions } from './sources.ts';

/** The fields of an experiment file, the game's own among them. */
export interface ExperimentFields {
  readonly games?: number;
  readonly seed?: number;
  readonly workers?: number;
  readonly precision?: number;
  readonly rules?: RuleValues;
  readonly variants?: Readonly<
    Record<string, { readonly rules?: RuleValues; readonly [option: string]: unknown }>
  >;
  /** By key: a list of values, or `from:to:step`. */
  readonly sweep?: Readonly<Record<string, string | readonly (number | string)[]>>;
  readonly sensitivity?: string | readonly string[];
  /** By key: `[low, high]`. */
  readonly tune?: Readonly<Record<string, readonly [number, number]>>;
  readonly aim?: Readonly<Record<string, number>>;
  /** A missed goal is no error: see `met` in the results' `goals`. */
  readonly goals?: readonly {
    readonly variant?: string;
    readonly spread?: number;
    readonly rate?: string;
    readonly figure?: string;
    readonly min?: number;
    readonly max?: number;
  }[];
  readonly strength?: boolean;
  /** Deals the same games again to bots of your own, which must then remember no earlier game. */
  readonly paired?: boolean;
  readonly export?: number;
  readonly [option: string]: unknown;
}

export interface BalanceOptions extends ExperimentFields, SourceOptions {
  /** An experiment file. The other fields replace its own, and `rules` adds to its rules. */
  readonly file?: string;
  /** A folder for all that `sim balance` writes. Without it, nothing is written. */
  readonly out?: string;
  /** Also writes `per-game.csv` in `out`, with a row for each game. */
  readonly perGame?: boolean;
  /** Plays again even the games that an interrupted run saved in `out`. */
  readonly fresh?: boolean;
  /** Counts the games of all variants. The total is a forecast, and may change. */
  readonly onProgress?: (played: number, total: number) => void;
  readonly onWarning?: (message: string) => void;
}

const OPTIONS = {
  ...SOURCE_OPTIONS,
  file: z.string().optional(),
  out: z.string().optional(),
  perGame: z.boolean().optional(),
  fresh: z.boolean().optional(),
  rules: RULES,
  onProgress: ON_PROGRESS,
  onWarning: ON_WARNING,
};

/** Runs an experiment as `sim balance` does. A bad one is an `InputError`, before any game is played. */
export async function balance(options: BalanceOptions = {}): Promise<Results> {
  const { file, out, perGame, fresh, rules, onProgress, onWarning, ...sources } = readOptions(
    options,
    OPTIONS,
  );
  if (perGame && out === undefined)
    throw new InputError('perGame needs out, the folder to write its file in');
  const own = Object.entries(options).filter(([field]) => !Object.hasOwn(OPTIONS, field));
  const fields = readExperimentFields(file, new Fields(Object.fromEntries(own)));
  const host = fileHost(file ?? '.', onWarning);
  return withLoader(sources, async (loader) => {
    const experiment = checkExperiment(loader.gameIn(fields), fields, toSettings(rules), host);
    loader.warnOfIdleBots(onWarning);

    if (out === undefined) return (await runExperiment(experiment, { onProgress })).results;
    const destination = { folder: out, inputs: given(file, ...host.paths, ...loader.paths), onWarning };
    return (await runInto(experiment, destination, { perGame, fresh, onProgress })).results;
  });
}
