import { distinct } from '../../../core/lists.ts';
import type { RuleValue, RuleValues } from '../../../core/rule-table.ts';
import { counted, quote } from '../../../core/wording.ts';
import type { Problem } from '../../cases/problem.ts';
import type { Explanation } from './search.ts';
import type { Slip } from './slips.ts';

const MOST_DOUBTS_TOLD = 3;

/** What is wrong with the program, whichever of the mistakes it has. */
export const factsOf = ({ mistakes, doubted }: Explanation): RuleValues =>
  Object.fromEntries(
    Object.entries(mistakes[0]!).filter(
      ([key, value]) => !doubted.includes(key) && mistakes.every((other) => other[key] === value),
    ),
  );

const adviceOnSlip = ({ right, wrong, beside }: Slip): string =>
  `Your program prints ${quote(wrong)} where it should print ${quote(right)}` +
  `${beside === undefined ? '' : `, in lines with ${quote(beside)}`}.`;

/** `values` are those of the key that fit. */
function adviceOn(
  key: string,
  values: RuleValue[],
  isFact: boolean,
  { assignment, table, rules }: Problem,
): string {
  const rule = table.rules.get(key)!;
  if (rule.kind === 'choice')
    return distinct(values.map((value) => assignment.adviceOn(key, String(rules[key]), String(value)))).join(
      ' ',
    );
  const [least, most] = [Math.min(...values.map(Number)), Math.max(...values.map(Number))];
  const right = `${rule.description} should be ${rules[key]!}`;
  if (isFact) return `${right}, not ${least}.`;
  return `${right}; your outputs fit ${least === most ? least : `several values from ${least} to ${most}`}.`;
}

export const shareOfFailures = (explained: number, failed: number): string =>
  failed === 1 ? 'your one failure' : `${explained} of your ${counted(failed, 'failure')}`;

export function messageFor(
  slips: readonly Slip[],
  explanation: Explanation,
  { explained, failed }: { readonly explained: number; readonly failed: number },
  problem: Problem,
): string {
  const { mistakes } = explanation;
  const facts = factsOf(explanation);
  const doubts = distinct(mistakes.flatMap((mistake) => Object.keys(mistake))).filter(
    (key) => !(key in facts),
  );
  const advice = (key: string): string =>
    adviceOn(
      key,
      mistakes.flatMap((mistake) => mistake[key] ?? []),
      key in facts,
      problem,
    );
  const untold = doubts.length - MOST_DOUBTS_TOLD;
  const isOnlyDoubt = slips.length === 0 && Object.keys(facts).length === 0;

  return [
    ...slips.map(adviceOnSlip),
    ...Object.keys(facts).map(advice),
    doubts.length > 0 &&
      `Your outputs leave ${isOnlyDoubt ? 'the' : 'another'} mistake in doubt, so check ` +
        `${doubts.length === 1 ? 'this rule' : 'these rules'} and the code that applies ${doubts.length === 1 ? 'it' : 'them'}:`,
    ...doubts.slice(0, MOST_DOUBTS_TOLD).map(advice),
    untold > 0 && `${counted(untold, 'more rule')} would fit as well.`,
    `This ${doubts.length > 0 ? 'would explain' : 'explains'} ${shareOfFailures(explained, failed)}.`,
  ]
    .filter((sentence) => sentence !== false)
    .join(' ');
}
