import { basename } from 'node:path';
import * as z from 'zod';
import { digestOf, digestOfData, formatSealed } from '../../core/digest.ts';
import { ruleValuesSchema } from '../../core/fields.ts';
import { FORMAT_VERSION, VERSION } from '../../core/version.ts';
import { storedHost, tableOf, type Experiment } from '../experiment/experiment.ts';
import type { Results } from '../results/results.ts';
import type { Estimates } from '../statistics/estimates.ts';
import { BLOCKS, keyOf } from '../statistics/ledger.ts';

const byBlock = z.array(z.number()).length(BLOCKS);

export const recordSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  version: z.string(),
  /** A digest of the `results.json` that it belongs to. */
  results: z.string(),
  /** Of the baseline's rules, which its side files may decide. */
  defaults: ruleValuesSchema,
  /** By name, a digest of each side file. */
  files: z.record(z.string(), z.string()),
  /** A digest of the user's own game and bots. */
  code: z.string().nullable(),
  /** In the order of the results: the blocks of each variant's figures, by their keys. */
  blocks: z.array(z.record(z.string(), z.object({ amounts: byBlock, bases: byBlock }))),
});

/** The content of `compare.json`: what a comparison needs to know of a run, beside its results. */
export type RunRecord = z.infer<typeof recordSchema>;

export function formatRecord(
  { game, variants, files }: Experiment,
  results: Results,
  { ledger, sums }: Estimates,
): string {
  const blocks = ledger.blocksOf(sums);
  const digests = new Map<string, string>();
  for (const [, { name, text }] of files) {
    // Files of several folders may share a name, and a checkout may change line ends.
    digests.set(
      basename(name),
      digestOf((digests.get(basename(name)) ?? '') + text.replaceAll('\r\n', '\n')),
    );
  }
  return formatSealed({
    formatVersion: FORMAT_VERSION,
    version: VERSION,
    results: digestOfData(results),
    defaults: tableOf(game, variants[0]!, storedHost(files)).defaults,
    files: Object.fromEntries(digests),
    code: game.userCode ? digestOfData(game.userCode.summary) : null,
    blocks: ledger.samplers.map(({ measures }, variant) =>
      Object.fromEntries(
        measures.map((measure, at) => [keyOf(measure), blocks.get(ledger.slotOf(variant, at))]),
      ),
    ),
  });
}
