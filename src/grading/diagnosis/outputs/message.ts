import type { RuleValues } from '../../../core/rule-table.ts';
import { counted } from '../../../core/wording.ts';
import type { Problem } from '../../cases/problem.ts';

const MOST_RIVALS_TOLD = 2;

function adviceOn(mistake: RuleValues, { assignment, table, rules }: Problem): string {
  const sentences = Object.entries(mistake).map(([key, value]) =>
    typeof value === 'string'
      ? assignment.adviceOn(key, String(rules[key]), value)
      : `${table.rules.get(key)!.description} should be ${rules[key]!}, not ${value}.`,
  );
  return sentences.join(' ');
}

const keysOf = (mistake: RuleValues): string => Object.keys(mistake).join();

/** Tells the first mistake, and owns up to the others, which give the very same outputs. */
export function messageFor(
  [mistake, ...others]: readonly RuleValues[],
  explained: number,
  failed: number,
  problem: Problem,
): string {
  const rivals = others.filter((other, at) =>
    [mistake!, ...others.slice(0, at)].every((earlier) => keysOf(earlier) !== keysOf(other)),
  );
  const values = [mistake!, ...others]
    .filter((other) => keysOf(other) === keysOf(mistake!))
    .flatMap((other) => Object.values(other).filter((value) => typeof value === 'number'));
  const untold = rivals.length - MOST_RIVALS_TOLD;

  const sentences = [
    adviceOn(mistake!, problem),
    `This explains ${failed === 1 ? 'your one failure' : `${explained} of your ${counted(failed, 'failure')}`}.`,
    values.length > 1 &&
      `Your value is not certain: others from ${Math.min(...values)} to ${Math.max(...values)} fit as well.`,
    values.length > 0 &&
      explained === 1 &&
      failed > 1 &&
      'A number that fits only one case may do so by chance.',
    rivals.length === 1 && 'Another mistake would give the same outputs, so check this too:',
    rivals.length > 1 && 'Other mistakes would give the same outputs, so check these too:',
    ...rivals.slice(0, MOST_RIVALS_TOLD).map((rival) => adviceOn(rival, problem)),
    untold > 0 && `${counted(untold, 'more mistake')} would fit as well.`,
  ];
  return sentences.filter((sentence) => sentence !== false).join(' ');
}
