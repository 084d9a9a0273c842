// What experiments and tournaments say of bots whose games a seed does not reproduce.
import { UNREPRODUCIBLE } from '../../core/sampler.ts';
import { counted } from '../../core/wording.ts';
import type { WholeSums } from '../statistics/whole-sums.ts';

/** The field `unreproducible` of the results, which is left out where no bot gave cause. */
export function listUnreproducible(sums: WholeSums): { unreproducible?: string[] } {
  const causes = [...sums.notes].flatMap(([subject, { text }]) =>
    subject.startsWith(UNREPRODUCIBLE) ? [text] : [],
  );
  return causes.length > 0 ? { unreproducible: causes.sort() } : {};
}

export function describeUnreproducible([first, ...rest]: readonly string[]): string {
  const others = rest.length > 0 ? `, and ${counted(rest.length, 'other bot')} varied too` : '';
  return `This run cannot be reproduced: ${first!}${others}.`;
}
