import { basename } from 'node:path';
import * as z from 'zod';
import { digestBytes, digestData, formatSealed } from '../../core/digest.ts';
import { ruleValuesSchema } from '../../core/fields.ts';
import { distinct } from '../../core/lists.ts';
import { FORMAT_VERSION, VERSION } from '../../core/version.ts';
import { originalOf, tableOf, type Experiment, type SideFiles } from '../experiment/experiment.ts';
import type { Results } from '../results/results.ts';
import type { Estimates } from '../statistics/estimates.ts';
import { BLOCKS, measureId } from '../statistics/ledger.ts';

const byBlock = z.array(z.number()).length(BLOCKS);

export const recordSchema = z.object({
  formatVersion: z.literal(FORMAT_VERSION),
  version: z.string(),
  /** A digest of the `results.json` that it belongs to. */
  results: z.string(),
  /** The defaults of the rules. Variants with other side files may have others. */
  defaults: z.array(ruleValuesSchema),
  /** By name, a digest of each side file. */
  files: z.record(z.string(), z.string()),
  /** A digest of the user's own game and bots. */
  code: z.string().nullable(),
  /** In the order of the results. */
  variants: z.array(
    z.object({
      /** A place in the list of defaults. */
      defaults: z.int(),
      /** By the key of a figure. */
      blocks: z.record(z.string(), z.object({ amounts: byBlock, bases: byBlock })),
    }),
  ),
});

/** The content of `compare.json`: what a comparison needs to know of a run, beside its results. */
export type RunRecord = z.infer<typeof recordSchema>;

function digestsOf(files: SideFiles): Record<string, string> {
  const digests = new Map<string, string>();
  for (const [, file] of files) {
    // Files of several folders may share a name, and a checkout may change line ends.
    const name = basename(file.name);
    digests.set(name, digestBytes((digests.get(name) ?? '') + file.text.replaceAll('\r\n', '\n')));
  }
  return Object.fromEntries(digests);
}

export function formatRecord(experiment: Experiment, results: Results, { ledger, sums }: Estimates): string {
  const { game, files } = experiment;
  const blocks = ledger.blocksOf(sums);
  const ownDefaults = results.variants.map((variant) =>
    JSON.stringify(tableOf(experiment, originalOf(experiment, variant)).defaults),
  );
  const defaults = distinct(ownDefaults);
  return formatSealed({
    formatVersion: FORMAT_VERSION,
    version: VERSION,
    results: digestData(results),
    defaults: defaults.map((text): unknown => JSON.parse(text)),
    files: digestsOf(files),
    code: game.userCode ? digestData(game.userCode.summary) : null,
    variants: ledger.samplers.map(({ measures }, variant) => ({
      defaults: defaults.indexOf(ownDefaults[variant]!),
      blocks: Object.fromEntries(
        measures.map((measure, at) => [measureId(measure), blocks.get(ledger.slotOf(variant, at))]),
      ),
    })),
  });
}
