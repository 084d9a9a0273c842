import { counted } from '../../core/wording.ts';
import type { Figure } from '../statistics/estimates.ts';
import { figureText } from './figures.ts';
import type { VariantResult } from './results.ts';

const MOST_VARIANTS_TOLD = 3;

/** The two strongest rows of a variant, such as its two best cards. */
interface Lead {
  readonly variant: VariantResult;
  readonly first: Figure;
  readonly second: Figure;
}

/** The figures that tell how strong their rows are, the strongest first. */
export const byStrength = (figures: readonly Figure[]): Figure[] =>
  figures.filter(({ strength, mean }) => strength && mean !== null).sort((a, b) => b.mean! - a.mean!);

function leadIn(variant: VariantResult): Lead[] {
  const [first, second] = byStrength(variant.figures);
  return first && second ? [{ variant, first, second }] : [];
}

/** The data picks the two rows, so a test of their difference alone would find too many leads. */
const isClear = ({ first: { low }, second: { high } }: Lead): boolean =>
  low !== null && high !== null && low > high;

const words = (name: string): string => name.replaceAll('_', ' ');

function leadText(lead: Lead, where: string): string {
  const { variant, first, second } = lead;
  const rows = `the ${words(first.table)}${where}`;
  const [top, next] = [figureText(first, first.unit), figureText(second, second.unit)];
  return isClear(lead)
    ? `${first.row} is clearly the strongest of ${rows}: its ${words(first.column)} is ${top}, against ${next} for the next, ${second.row}.`
    : `None of ${rows} is clearly the strongest after ${counted(variant.games, 'game')}: the ${words(first.column)} is ${top} for ${first.row} and ${next} for ${second.row}.`;
}

/** Puts any row that stands out before a finding, or else says after it that none does. */
export function withStrengths(finding: string, variants: readonly VariantResult[]): string {
  const leads = variants.filter(({ kind }) => kind === 'baseline' || kind === 'named').flatMap(leadIn);
  const textsOf = (told: readonly Lead[]): string[] =>
    told
      .slice(0, MOST_VARIANTS_TOLD)
      .map((lead) => leadText(lead, variants.length > 1 ? ` (${lead.variant.name})` : ''));
  const clear = leads.filter(isClear);
  return (clear.length > 0 ? [...textsOf(clear), finding] : [finding, ...textsOf(leads.slice(0, 1))]).join(
    ' ',
  );
}
