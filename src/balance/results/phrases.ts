// What several kinds of finding say alike.
import { counted } from '../../core/wording.ts';
import { excludesZero, type Estimate } from '../statistics/intervals.ts';
import { pointsText } from './figures.ts';
import { rateLabel } from './naming.ts';
import { sizeOfChange, type VariantResult } from './results.ts';

/** Whether chance alone would not explain a difference. */
export const isClear = (change: Estimate, exact: boolean): boolean =>
  exact ? sizeOfChange(change) > 0 : excludesZero(change);

export function movement(variant: VariantResult, rate: string, change: Estimate): string {
  const subject = variant.spread ? rateLabel([variant], rate) : `the share of ${variant.rateMeaning}`;
  return `${change.mean! > 0 ? 'raises' : 'lowers'} ${subject} by ${pointsText(change)} points`;
}

export const onFreshGames = (tuned: VariantResult | undefined): string =>
  !tuned || tuned.exact ? '' : `, on ${counted(tuned.games, 'game')} that the search never saw`;
