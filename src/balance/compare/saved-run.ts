// Writes `compare.json`, and reads a results folder back, whichever version of sim wrote it.
import { existsSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import * as z from 'zod';
import { toDotPath } from 'zod/v4/core';
import { digestBytes, digestData, formatSealed, parseSealed } from '../../core/digest.ts';
import { ruleValuesSchema } from '../../core/fields.ts';
import { onPath, readText } from '../../core/files.ts';
import { InputError, located, type Warn } from '../../core/input-error.ts';
import { JOURNAL_FOLDERS } from '../../core/journal.ts';
import { distinct } from '../../core/lists.ts';
import { SHARD_FILE } from '../../core/shards.ts';
import { FORMAT_VERSION, VERSION } from '../../core/version.ts';
import { buildRuleTable, findOriginal, type Experiment, type StoredFiles } from '../experiment/experiment.ts';
import { FILES } from '../report/folder.ts';
import type { Results } from '../results/results.ts';
import { BLOCKS, measureId } from '../statistics/aggregator.ts';
import type { Estimates } from '../statistics/estimates.ts';

const byBlock = z.array(z.number()).length(BLOCKS);

const recordSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  version: z.string(),
  /** A digest of the `results.json` that this record belongs to. */
  results: z.string(),
  /** Each distinct table of defaults. Variants with different side files may have different defaults. */
  defaults: z.array(ruleValuesSchema),
  /** By name, a digest of each side file. */
  files: z.record(z.string(), z.string()),
  /** A digest of the user's own game and bots. */
  code: z.string().nullable(),
  /** In the order of the results. */
  variants: z.array(
    z.object({
      /** An index into the list of defaults. */
      defaults: z.int(),
      /** Each figure's blocks, by its `measureId`. */
      blocks: z.record(z.string(), z.object({ amounts: byBlock, bases: byBlock })),
    }),
  ),
});

/** The content of `compare.json`: what a comparison needs to know of a run, beside its results. */
export type RunRecord = z.infer<typeof recordSchema>;

function digestSideFiles(files: StoredFiles): Record<string, string> {
  const digests = new Map<string, string>();
  for (const [, file] of files) {
    // Files of several folders may share a name, and a checkout may change line ends.
    const name = basename(file.name);
    digests.set(name, digestBytes((digests.get(name) ?? '') + file.text.replaceAll('\r\n', '\n')));
  }
  return Object.fromEntries(digests);
}

export function formatRecord(
  experiment: Experiment,
  results: Results,
  { aggregator, sums }: Estimates,
): string {
  const { game, files } = experiment;
  const blocks = aggregator.readBlocks(sums);
  const ownDefaults = results.variants.map((variant) =>
    JSON.stringify(buildRuleTable(experiment, findOriginal(experiment, variant)).defaults),
  );
  const defaults = distinct(ownDefaults);
  return formatSealed({
    formatVersion: FORMAT_VERSION,
    version: VERSION,
    results: digestData(results),
    defaults: defaults.map((text): unknown => JSON.parse(text)),
    files: digestSideFiles(files),
    code: game.userCode ? digestData(game.userCode.summary) : null,
    variants: aggregator.samplers.map(({ measures }, variant) => ({
      defaults: defaults.indexOf(ownDefaults[variant]!),
      blocks: Object.fromEntries(
        measures.map((measure, at) => [measureId(measure), blocks.get(aggregator.locateSlot(variant, at))]),
      ),
    })),
  });
}

/** An end of an interval may pass its mean by a rounding error. */
const SLACK = 1e-9;

const estimate = z
  .object({ mean: z.number().nullable(), low: z.number().nullable(), high: z.number().nullable() })
  .refine(
    ({ mean, low, high }) =>
      mean === null || ((low ?? mean) <= mean + SLACK && mean - SLACK <= (high ?? mean)),
  );

/** The fields that are optional here came after the first release. */
const variantSchema = z.object({
  name: z.string(),
  set: ruleValuesSchema,
  options: z.record(z.string(), z.unknown()),
  games: z.int().min(1),
  rates: z.record(z.string(), estimate),
  spread: estimate.safeExtend({ ranking: z.array(z.string()) }).nullable(),
  figures: z.array(
    estimate.safeExtend({
      table: z.string(),
      row: z.string(),
      column: z.string(),
      unit: z.enum(['share', 'mean']),
    }),
  ),
  seed: z.int().optional(),
  seats: z.int().optional(),
  description: z.string().optional(),
  changes: z.array(z.object({ key: z.string() })).optional(),
  rateMeaning: z.string().optional(),
  rateUnit: z.enum(['share', 'mean']).default('share'),
  exact: z.boolean().optional(),
  labels: z.record(z.string(), z.string()).optional(),
});

const resultsSchema = z.object({
  game: z.string(),
  seed: z.int(),
  rateMeaning: z.string(),
  exact: z.boolean(),
  variants: z.tuple([variantSchema], variantSchema),
  unreproducible: z.array(z.string()).optional(),
  tuning: z.object({ searchGames: z.int() }).optional(),
  strengths: z.array(z.object({ name: z.string(), effect: estimate, used: z.number() })).optional(),
});

type SavedResults = z.infer<typeof resultsSchema>;

export type SavedVariant = z.infer<typeof variantSchema> &
  Pick<SavedResults, 'seed' | 'rateMeaning' | 'exact'> & {
    /** The number of the first game that its figures count. */
    readonly firstGame: number;
    /** False if a bot of its run was seen to answer the same turn differently. */
    readonly isReproducible: boolean;
    readonly strengths: NonNullable<SavedResults['strengths']>;
    /** Undefined if the folder has no `compare.json`. */
    readonly defaults: RunRecord['defaults'][number] | undefined;
    readonly blocks: RunRecord['variants'][number]['blocks'] | undefined;
  };

export interface SavedRun {
  readonly folder: string;
  readonly game: string;
  /** The baseline comes first. */
  readonly variants: readonly SavedVariant[];
  readonly record: RunRecord | undefined;
}

function refuseWithoutResults(folder: string): void {
  const refuse = (reason: string): never => {
    throw new InputError(reason, { file: folder });
  };
  const holds = (name: string): boolean => existsSync(join(folder, name));
  if (!onPath('read', folder, () => statSync(folder)).isDirectory())
    refuse('is a file; expected the --out folder of sim balance');
  if (holds(FILES.json)) return;
  if (holds(SHARD_FILE)) refuse('holds a shard; join it with the others by sim merge first');
  if (holds(JOURNAL_FOLDERS.games)) refuse('holds an unfinished run; give its command again to finish it');
  refuse(`holds no ${FILES.json}; expected the --out folder of sim balance`);
}

function readResults(file: string): { results: SavedResults; digest: string } {
  const refuse = (reason: string): never => {
    throw new InputError(reason, { file });
  };
  const { formatVersion, ...content } = parseSealed(readText(file).text).content as Record<string, unknown>;
  if (formatVersion === undefined) refuse('is damaged, or was not written by sim balance');
  if (typeof formatVersion === 'number' && formatVersion > FORMAT_VERSION)
    refuse(`has format ${formatVersion}, which only a later version of sim reads`);
  if ('ratings' in content) refuse("is a tournament's; only the results of sim balance can be compared");
  const { data, error } = resultsSchema.safeParse(content);
  const results =
    data ?? refuse(`is damaged at ${toDotPath(error.issues[0]!.path)}; run its experiment again`);
  return { results, digest: digestData(content) };
}

function readRecord(file: string, warn: Warn): RunRecord | undefined {
  if (!existsSync(file)) return undefined;
  const { content, isIntact } = parseSealed(readText(file).text);
  const record = isIntact ? recordSchema.safeParse(content).data : undefined;
  if (!record) warn(located('is damaged or of another version, so it is passed over', { file }));
  return record;
}

export function readRun(folder: string, warn: Warn): SavedRun {
  refuseWithoutResults(folder);
  const file = join(folder, FILES.json);
  const { results, digest } = readResults(file);
  const { game, seed, tuning, strengths = [] } = results;
  // sim 0.1 wrote no `compare.json`, so one that lies beside its results belongs to an earlier run.
  const record = results.variants[0].changes && readRecord(join(folder, FILES.record), warn);
  if (record && record.results !== digest)
    throw new InputError('has been changed since sim wrote it; run its experiment again', { file });

  const variants = results.variants.map((variant, at) => ({
    ...variant,
    seed: variant.seed ?? seed,
    isReproducible: !results.unreproducible,
    rateMeaning: variant.rateMeaning ?? results.rateMeaning,
    exact: variant.exact ?? results.exact,
    firstGame: (tuning?.searchGames ?? 0) + 1,
    strengths: at === 0 ? strengths : [],
    defaults: record?.defaults[record.variants[at]!.defaults],
    blocks: record?.variants[at]!.blocks,
  }));
  return { folder, game, variants, record };
}
