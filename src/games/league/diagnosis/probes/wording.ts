import type { Finding, FindingWithExample, ProgramReply } from '../../../../core/diagnosis.ts';
import { counted, grouped, listed } from '../../../../core/wording.ts';
import { printable } from '../../../../reports/printable.ts';
import type { LeagueReference } from '../../assignment/reference.ts';
import { printInput } from '../../input/loader.ts';
import { describeChange } from '../advice.ts';
import type { Tag } from '../trace/recorder.ts';
import { traceGame, type OutputFault } from '../trace/trace.ts';
import { findSoleChange } from './fit.ts';
import { findBrokenRule, findCause, generalise, isVague, type MistakeGroup } from './merge.ts';
import type { ConfirmedFault } from './mistakes.ts';
import { matches, type Pattern } from './patterns.ts';
import type { ProbeRun } from './survey.ts';

const LONGEST_OUTPUT = 20_000;
const LONGEST_LINE = 160;
const MOST_LOG_LINES = 3;

/** A finding, before its failed cases are known. */
export type Description = Omit<FindingWithExample, 'cases'>;

const clipLine = (text: string | undefined): string | undefined =>
  text && printable(text.slice(0, LONGEST_LINE));
const when = (conditions: readonly Tag[]): string =>
  conditions.length === 0
    ? ''
    : ` when ${listed(
        conditions.map(({ words }) => words),
        'and',
      )}`;

export function buildExample(
  reference: LeagueReference,
  { script, reply }: ProbeRun,
): FindingWithExample['example'] {
  const actual = 'output' in reply ? reply.output.slice(0, LONGEST_OUTPUT) : '';
  return { input: printInput(script), expected: reference.play(script), actual };
}

export const toDifference = ({
  expected,
  actual,
  note,
}: Pick<OutputFault, 'expected' | 'actual' | 'note'>): Finding['difference'] => ({
  expected,
  actual: clipLine(actual),
  note,
});

export const titled = (title: string): Pick<Finding, 'title' | 'topic'> => ({
  title: printable(`${title}.`),
  topic: printable(`${title}.`),
});

function describeEnding(reply: ProgramReply): string {
  if ('output' in reply) return 'leaves its output incomplete';
  if (reply.fault === 'crashed') return 'crashes';
  return reply.fault === 'timeout'
    ? 'does not finish in time'
    : `writes ${reply.fault === 'no-output' ? 'no' : 'too much'} output`;
}

/** `circumstance` follows the verb, as "when the map is not square" follows "crashes". */
export function describeCrash(
  reference: LeagueReference,
  example: ProbeRun,
  circumstance: string,
): Description {
  const { reply } = example;
  const log = 'log' in reply ? reply.log.trim().split('\n').filter(Boolean).slice(0, MOST_LOG_LINES) : [];
  return {
    kind: 'crash',
    ...titled(`The program ${describeEnding(reply)} ${circumstance}`),
    example: buildExample(reference, example),
    details: 'reason' in reply ? [reply.reason, ...log.map((line) => clipLine(line.trim())!)] : [],
  };
}

/** Builds a finding's example, with its wrong line beside the right one and the arithmetic behind that. */
export function buildEvidence(
  reference: LeagueReference,
  confirmed: ConfirmedFault,
  pattern?: Pattern,
): Pick<FindingWithExample, 'example' | 'difference' | 'details'> {
  const { probe, script, output, isPure } = confirmed;
  const isOfText = confirmed.fault.blamed[0]?.kind === 'text';
  const faults = isPure || isOfText ? [] : traceGame(reference, probe.script).examine(output).faults;
  const fault = faults.find(({ key }) => key === confirmed.fault.key) ?? faults[0] ?? confirmed.fault;
  const step = fault.steps.findLast((one) => pattern && matches(pattern, one)) ?? fault.blamed.at(-1);
  return {
    example: buildExample(reference, { script, reply: { output } }),
    difference: toDifference(fault),
    details: step?.working?.(),
  };
}

export function describeMistake(reference: LeagueReference, parts: MistakeGroup): Description {
  const mistake = generalise(parts);
  const { pattern, sure, fit, example, wrong, right, tried, isSlight } = mistake;
  const change = findSoleChange(fit);
  const evidence = buildEvidence(reference, example, typeof change?.value === 'string' ? undefined : pattern);
  const mixed = !example.isPure && 'Another of the findings shows in this example too.';
  if (change)
    return { kind: 'rule', ...describeChange(reference, change), ...evidence, doubt: mixed || undefined };

  const symptom = `${pattern.subject.words}${isSlight ? ' (by a few points)' : ''}`;
  const cause = findCause(mistake);
  const extent = ` in at least ${grouped(wrong)} of the ${counted(tried, 'tiny game')} that test it`;
  const { title } = titled(symptom + (isVague(mistake) ? extent : when(cause && !isSlight ? [cause] : sure)));
  // A slip of rounding shows only now and then by its nature.
  const isRare =
    2 * wrong < right && !isSlight && sure.length > 0 && sure.length === pattern.conditions.length;
  const doubts = [
    isVague(mistake)
      ? 'The probes do not tell what brings it about, so start from the example.'
      : isRare && `It shows in only ${wrong} of ${counted(wrong + right, 'such probe')}.`,
    mixed,
  ];
  return {
    kind: example.fault.steps.find((step) => matches(pattern, step))?.kind ?? 'rule',
    title,
    topic: isSlight || isVague(mistake) ? titled(symptom).topic : title,
    rule: findBrokenRule(mistake),
    ...evidence,
    doubt: doubts.filter(Boolean).join(' ') || undefined,
  };
}
