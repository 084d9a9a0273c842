import { counted, grouped, listed } from '../../core/wording.ts';
import { givenPercent, percent } from '../results/figures.ts';
import { departuresOf, valueText } from '../results/naming.ts';
import type { Change, Measurements, VariantResult } from '../results/results.ts';

const changesText = (changes: readonly Change[]): string =>
  changes
    .map(
      ({ key, value, default: usual }) =>
        `${key}=${valueText(value)}${usual === null ? '' : ` (default ${valueText(usual)})`}`,
    )
    .join(', ');

function variantText(variant: VariantResult, baseline: VariantResult): string {
  const changes = departuresOf(variant, baseline);
  const setup = variant.rateMeaning === baseline.rateMeaning ? '' : ` That is ${variant.description}.`;
  return `Variant ${variant.name}: ${changes.length > 0 ? changesText(changes) : 'nothing differs'}.${setup}`;
}

function sizeText({ seed, variants }: Measurements): string {
  const sampled = variants.filter(({ exact }) => !exact);
  const exact = variants
    .filter((variant) => variant.exact && variant.kind === 'named')
    .map(({ name }) => name);
  if (sampled.length === 0)
    return `${counted(variants[0]!.games, 'game')}. Nothing is random, so every figure is exact.`;
  const each = sampled.length > 1 ? ` for each of ${grouped(sampled.length)} variants` : '';
  const rest =
    sampled.length < variants.length
      ? ` Nothing is random in ${listed(exact, 'or') || 'the baseline'}, so a figure without one is exact.`
      : '';
  return `${counted(sampled[0]!.games, 'game')}${each}, seed ${seed}. Each ± spans a 95% interval.${rest}`;
}

/** What was played, a line for each part. A sweep's points are their own names. */
export function playedText(title: string, measurements: Measurements): string[] {
  const [baseline, ...others] = measurements.variants as [VariantResult, ...VariantResult[]];
  const { changes, description } = baseline;
  return [
    `Played: ${title}, ${description}.`,
    changes.length > 0 ? `Changed: ${changesText(changes)}.` : 'Every rule and option is at its default.',
    ...others.filter(({ kind }) => kind === 'named').map((variant) => variantText(variant, baseline)),
    sizeText(measurements),
  ];
}

/** What else a reader must know to trust the figures. */
export function notesOn({ variants, precision, tuning, strengths }: Measurements): string[] {
  const notes = [];
  if (variants.slice(strengths ? 0 : 1).some(({ seed }) => seed !== undefined))
    notes.push(
      'Your bots were dealt no game twice, since they could remember it. If they remember nothing, --paired gives narrower intervals.',
    );
  if (precision?.met)
    notes.push(`Every rate and difference is within the ±${givenPercent(precision.asked)} asked for.`);
  else if (precision) {
    const games = counted(variants.find(({ exact }) => !exact)!.games, 'game');
    notes.push(
      `The cap of ${games} came first: the widest interval is ±${percent(precision.reached)}, not the ±${givenPercent(precision.asked)} asked for.`,
    );
  }
  for (const { key, from, to, low, high } of tuning?.rules ?? []) {
    if (to !== from && (to === low || to === high))
      notes.push(`${key} is at an end of its range, so a wider range may do better.`);
  }
  return notes;
}
