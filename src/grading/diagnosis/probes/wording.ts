import { distinct, sumOf } from '../../../core/lists.ts';
import type { Fault, Tag } from '../../../core/probing.ts';
import { counted, listed } from '../../../core/wording.ts';
import { printable } from '../../../reports/printable.ts';
import type { Problem } from '../../cases/problem.ts';
import type { Finding } from '../finding.ts';
import type { Change, Fit } from './fit.ts';
import { isClean, ruleOf, type Merged } from './merge.ts';
import type { Confirmed, Mistake } from './mistakes.ts';
import { matches, type Pattern } from './patterns.ts';
import type { Reply } from './runs.ts';
import type { Example } from './survey.ts';

const LONGEST_OUTPUT = 20_000;
const LONGEST_LINE = 160;
const MOST_LOG_LINES = 3;
const MOST_RIVALS_TOLD = 3;
/** A number that fits fewer probes may do so by chance. */
const FEWEST_AGREEING = 3;

/** A finding, before its cases are known. */
export type Account = Omit<Finding, 'cases'>;

const lineOf = (text: string | undefined): string | undefined =>
  text && printable(text.slice(0, LONGEST_LINE));
const when = (conditions: readonly Tag[]): string =>
  conditions.length === 0
    ? ''
    : ` when ${listed(
        conditions.map(({ words }) => words),
        'and',
      )}`;

export function exampleOf({ assignment, right }: Problem, { script, reply }: Example): Finding['example'] {
  const actual = 'output' in reply ? reply.output.slice(0, LONGEST_OUTPUT) : '';
  return { input: assignment.print(script), expected: right.play(script), actual };
}

export const differenceOf = ({
  expected,
  actual,
  note,
}: Pick<Fault, 'expected' | 'actual' | 'note'>): Finding['difference'] => ({
  expected,
  actual: lineOf(actual),
  note,
});

export const titled = (title: string): Pick<Finding, 'title' | 'topic'> => ({
  title: printable(`${title}.`),
  topic: printable(`${title}.`),
});

function howItEnds(reply: Reply): string {
  if ('output' in reply) return 'leaves its output incomplete';
  if (reply.fault === 'crashed') return 'crashes';
  return reply.fault === 'timeout'
    ? 'does not finish in time'
    : `writes ${reply.fault === 'no-output' ? 'no' : 'too much'} output`;
}

/** `circumstance` follows the verb. */
export function crashAccount(problem: Problem, example: Example, circumstance: string): Account {
  const { reply } = example;
  const log = 'log' in reply ? reply.log.trim().split('\n').filter(Boolean).slice(0, MOST_LOG_LINES) : [];
  return {
    kind: 'crash',
    ...titled(`The program ${howItEnds(reply)} ${circumstance}`),
    example: exampleOf(problem, example),
    details: 'reason' in reply ? [reply.reason, ...log.map((line) => lineOf(line.trim())!)] : [],
  };
}

/** The example, with its wrong line set beside the right one. */
export function evidenceOf(
  problem: Problem,
  confirmed: Confirmed,
  pattern?: Pattern,
): Pick<Finding, 'example' | 'difference' | 'details'> {
  const { probe, script, output, isPure } = confirmed;
  const isOfText = confirmed.fault.blamed[0]?.kind === 'text';
  const faults = isPure || isOfText ? [] : problem.right.probing.trace(probe.script).examine(output).faults;
  const fault = faults.find(({ key }) => key === confirmed.fault.key) ?? faults[0] ?? confirmed.fault;
  const step = fault.steps.findLast((one) => pattern && matches(pattern, one)) ?? fault.blamed.at(-1);
  return {
    example: exampleOf(problem, { script, reply: { output } }),
    difference: differenceOf(fault),
    details: step?.working?.(),
  };
}

export function changeAccount(
  { assignment, table, rules }: Problem,
  { key, value }: Change,
): Pick<Finding, 'title' | 'topic' | 'set'> {
  const set = { [key]: value };
  const { description } = table.rules.get(key)!;
  if (typeof value === 'number')
    return {
      title: `${description} should be ${rules[key]!}, but acts as ${value}.`,
      topic: `${description} is wrong.`,
      set,
    };
  const advice = assignment.adviceOn(key, String(rules[key]), value);
  return { title: advice, topic: advice, set };
}

/** The one change that the probes bear out, if no other does as well. */
export function soleChangeOf(fit: Fit | undefined): Change | undefined {
  const [change, rival] = fit?.changes ?? [];
  return !rival && (typeof change?.value === 'string' || (fit?.agreeing ?? 0) >= FEWEST_AGREEING)
    ? change
    : undefined;
}

function rivalsOf({ table, rules }: Problem, { changes }: Fit): string {
  const keys = distinct(changes.map(({ key }) => key));
  const told = keys.slice(0, MOST_RIVALS_TOLD).map((key) => {
    const { description, kind } = table.rules.get(key)!;
    return kind === 'choice'
      ? key
      : `${description.replace(/^(The|A|What) /, (word) => word.toLowerCase())} (${rules[key]!})`;
  });
  return `The probes do not single out a cause, but ${keys.length > 1 ? 'any one of these' : 'this'} being wrong would fit: ${told.join('; ')}.`;
}

export function mistakeAccount(problem: Problem, mistake: Merged): Account {
  const { subject, conditions, parts } = mistake;
  const [first] = parts as [Mistake];
  const { pattern, fit, example, isSlight } = first;
  const evidence = evidenceOf(problem, example, pattern);
  const mixed = example.isPure ? [] : ['Another of the findings shows in this example too.'];
  const change = soleChangeOf(fit);
  if (change) return { kind: 'rule', ...changeAccount(problem, change), ...evidence, doubt: mixed[0] };

  const [wrong, right] = [sumOf(parts, (part) => part.wrong), sumOf(parts, (part) => part.right)];
  const others = parts
    .slice(1)
    .filter(
      (part) =>
        isClean([part]) &&
        !conditions.every((tag) => part.pattern.conditions.some(({ words }) => words === tag.words)),
    );
  const doubts = [
    fit && rivalsOf(problem, fit),
    !fit &&
      !isClean(parts) &&
      `It shows in ${wrong} of ${counted(wrong + right, 'such probe')}, so more plays a part.`,
    wrong === 1 &&
      right === 0 &&
      conditions.length > 0 &&
      'Only one probe shows it, so not all of this may matter.',
    ...others.slice(0, MOST_RIVALS_TOLD).map((part) => `It also shows${when(part.pattern.conditions)}.`),
    ...mixed,
  ];
  return {
    kind: example.fault.steps.find((step) => matches(pattern, step))?.kind ?? 'rule',
    title: titled(`${subject.words}${isSlight ? ` (off by a few points)` : ''}${when(conditions)}`).title,
    topic: titled(`${subject.words}${isSlight ? ' (off by a few points)' : when(conditions)}`).topic,
    rule: ruleOf(mistake),
    ...evidence,
    doubt: doubts.filter(Boolean).join(' ') || undefined,
  };
}
