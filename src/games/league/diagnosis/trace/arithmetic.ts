import { sumBy } from '../../../../core/lists.ts';
import { capitalised } from '../../../../core/wording.ts';
import { round, times, type WorksheetStep } from '../../engine/arithmetic.ts';
import type { Hit } from '../../engine/events.ts';
import { formatFloat } from '../../output/observers.ts';
import type { MaybeTag } from './recorder.ts';

export const CRITICAL_RULE = {
  rule: "A critical hit comes in a Rogue's first fight and then at a fixed interval of its own fights, on any terrain. It raises the base, and outside woods it is lost.",
  assumes: 'reading.first_critical',
} as const;

const NAMED_OPERANDS = new Set(['level', 'land', 'mod', 'taken', 'critical']);

export const stepNamed = ({ steps }: Hit, name: string): WorksheetStep | undefined =>
  steps.findLast((step) => step.name === name);
export const isCritical = ({ steps }: Hit): boolean => steps.some(({ operands }) => 'critical' in operands);
export const isOutright = (hit: Hit): boolean => 'limit' in stepNamed(hit, 'damage')!.operands;
export const isCapped = ({ steps }: Hit): boolean =>
  steps.some(
    ({ operands: { cap, start, growth, level } }) =>
      cap !== undefined && start! + growth! * level! > cap + 1e-6,
  );

/** As in `Slam: base = 100 + 40 x level 1 = 140, plain = round(140 x land 1.15) = 161`. */
export function showSteps({ ability }: Hit, steps: readonly WorksheetStep[]): string {
  const shown = steps.map(({ name, formula, operands, result }) => {
    const filled = formula
      .replace(' after {fights}', '')
      .replace(
        /\{(\w+)\}/g,
        (_, operand: string) =>
          `${NAMED_OPERANDS.has(operand) ? `${operand} ` : ''}${formatFloat(operands[operand]!)}`,
      );
    return `${name} = ${filled} = ${formatFloat(result)}`;
  });
  return `${capitalised(ability)}: ${shown.join(', ')}`;
}

const changesSomething = ({ operands }: WorksheetStep): boolean => 'mod' in operands || operands.land !== 1;

/** Lists the steps of arithmetic that lead to a hit's damage, less any that changes nothing. */
export function damageSteps(hit: Hit): WorksheetStep[] {
  const steps = hit.steps.slice(0, hit.steps.indexOf(stepNamed(hit, 'damage')!) + 1);
  if (isOutright(hit)) return steps.filter(({ name }) => name === 'limit' || name === 'damage');
  return steps.slice(hit.ability === 'execute' ? 2 : 0).filter(changesSomething);
}

/** Lists the steps of arithmetic for Ignite's burn, which follow those for its damage. */
export const burnSteps = (hit: Hit): WorksheetStep[] =>
  hit.steps.slice(hit.steps.indexOf(stepNamed(hit, 'damage')!) + 1).filter(changesSomething);

/** A hit's base, land bonus and modifier. */
type Factors = readonly [base: number, land: number, mod: number];

const unfloated = (value: number): number => Number(value.toFixed(5));

/** Other ways to round a hit, each with the condition under which it gives another result. */
const ROUNDINGS: readonly (readonly [string, (factors: Factors) => number])[] = [
  ['rounding after the land bonus matters', ([base, land, mod]) => round(times(times(base, land), mod))],
  [
    'floats and doubles round a hit differently',
    ([base, land, mod]) => round(round(base * unfloated(land)) * unfloated(mod)),
  ],
  ['a hit should be rounded up', ([base, land, mod]) => Math.trunc(times(round(times(base, land)), mod))],
  [
    'a land bonus should be rounded up',
    ([base, land, mod]) => round(times(Math.trunc(times(base, land)), mod)),
  ],
  [
    'the order of the land bonus and the modifier matters',
    ([base, land, mod]) => round(times(round(times(base, mod)), land)),
  ],
];

function listOtherRoundings(hits: readonly Hit[], land: number): string[] {
  const products = hits
    .filter((hit) => !isOutright(hit))
    .map((hit) => {
      const steps = damageSteps(hit);
      const factors: Factors = [
        steps.findLast(({ name }) => name === 'base')!.result,
        land,
        steps.at(-1)!.operands.mod!,
      ];
      return { factors, damage: hit.damage };
    });
  const total = sumBy(products, ({ damage }) => damage);
  return ROUNDINGS.filter(([, hitOf]) => sumBy(products, ({ factors }) => hitOf(factors)) !== total).map(
    ([words]) => words,
  );
}

/** What there is in an attack's arithmetic that a program may round or cap otherwise. */
export function describeArithmetic(hits: readonly Hit[], land: number): MaybeTag[] {
  const isWizard = hits[0]!.ability === 'drain';
  const steps = hits.flatMap(damageSteps);
  const mods = steps.flatMap(({ operands }) => operands.mod ?? []);
  const isHalf = ({ unrounded = 0 }: WorksheetStep): boolean =>
    Math.abs(Math.abs(unrounded % 1) - 0.5) < 0.001;
  const roundings = [
    ...(isWizard ? [] : listOtherRoundings(hits, land)),
    ...(steps.some(isHalf) ? ['a product ends in a half'] : []),
  ];
  return [
    hits.some(isCritical) && {
      words: 'the Backstab is critical',
      ...CRITICAL_RULE,
    },
    steps.some(({ name, operands, result }) => name === 'pool' && result === operands.hp) &&
      "Drain's pool is the victim's own HP",
    isWizard &&
      hits.some(isCapped) && {
        words: "Deflect's share is at its cap",
        rule: "Deflect's share grows with the level only up to its cap.",
      },
    mods.some((mod) => mod <= 0) && {
      words: 'a modifier is 0 or less',
      rule: 'A modifier may fall below 0, and its damage is then negative.',
    },
    ...roundings.map((words) => ({ words, bearsOnRounding: true, isOfRounding: true })),
  ];
}
