import { settingsOf, type RuleValues } from '../core/rule-table.ts';
import type { BalanceResults } from './results.ts';
import { measureExperiment, runExperiment } from './run.ts';

/** The fields of an experiment file, the game's own among them. */
export interface ExperimentFields {
  readonly game?: string;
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
  readonly export?: number;
  readonly [option: string]: unknown;
}

export interface BalanceOptions extends ExperimentFields {
  /** An experiment file. The other fields replace its own, and `rules` adds to its rules. */
  readonly file?: string;
  /** A folder for all that `sim balance` writes. Without it, nothing is written. */
  readonly out?: string;
  /** Counts the games of all variants. The total is a forecast, and may change. */
  readonly onProgress?: (played: number, total: number) => void;
  readonly onWarning?: (message: string) => void;
}

/** Runs an experiment as `sim balance` does. A bad one is an `InputError`, before any game is played. */
export async function balance(options: BalanceOptions = {}): Promise<BalanceResults> {
  const { file, out, rules, onProgress, onWarning, ...fields } = options;
  const job = { file, fields, settings: settingsOf(rules), onProgress, onWarning };
  return out === undefined ? measureExperiment(job) : (await runExperiment(job, out)).results;
}
