import type { Finding, FindingWithExample, ProgramReply } from '../../../../core/diagnosis.ts';
import { distinct } from '../../../../core/lists.ts';
import { counted, listed } from '../../../../core/wording.ts';
import { printable } from '../../../../reports/printable.ts';
import { OPEN_RULES, type OpenRuleName } from '../../assignment/fairness/detectors.ts';
import type { LeagueReference } from '../../assignment/reference.ts';
import { describeSize } from '../../assignment/scripts.ts';
import { printInput } from '../../input/loader.ts';
import { describeChange, stateRule } from '../advice.ts';
import { findSoleChange } from '../probes/fit.ts';
import { findCause, isVague } from '../probes/merge.ts';
import type { ConfirmedFault, Mistake } from '../probes/mistakes.ts';
import { matches, type Pattern } from '../probes/patterns.ts';
import type { Exchange, Sighting } from '../probes/runs.ts';
import type { Tag } from '../trace/recorder.ts';
import { traceGame, type OutputFault } from '../trace/trace.ts';

const LONGEST_OUTPUT = 20_000;
const LONGEST_LINE = 160;
const MOST_LOG_LINES = 3;

/** A finding, before its failed cases are known. */
export type Description = Omit<FindingWithExample, 'cases'>;

const clipLine = (text: string | undefined): string | undefined =>
  text && printable(text.slice(0, LONGEST_LINE));

function describeWhen(conditions: readonly Tag[]): string {
  const words = conditions.map((tag) => tag.words);
  return words.length === 0 ? '' : ` when ${listed(words, 'and')}`;
}

const joinSentences = (...sentences: readonly (string | false | undefined)[]): string | undefined =>
  sentences.filter(Boolean).join(' ') || undefined;

const stateRules = (reference: LeagueReference, tags: readonly Tag[]): string | undefined =>
  joinSentences(...distinct(tags.map((tag) => stateRule(reference, tag))));

export function buildExample(
  reference: LeagueReference,
  { script, reply }: Exchange,
): Description['example'] {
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

const readLogStart = ({ log }: { readonly log: string }): string[] =>
  log
    .split('\n')
    .map((line) => line.trim())
    .filter(Boolean)
    .slice(0, MOST_LOG_LINES)
    .map((line) => clipLine(line)!);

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
  exchange: Exchange,
  circumstance: string,
): Description {
  const { reply } = exchange;
  return {
    kind: 'crash',
    ...titled(`The program ${describeEnding(reply)} ${circumstance}`),
    example: buildExample(reference, exchange),
    details: 'reason' in reply ? [reply.reason, ...readLogStart(reply)] : [],
  };
}

/** Tells a crash by the event that the program never survives, or else by the size of its example. */
export function describeCrashOn(reference: LeagueReference, exchange: Exchange, event?: string): Description {
  if (event !== undefined) return describeCrash(reference, exchange, `on a game in which ${event}`);
  const { topic } = describeCrash(reference, exchange, 'on some games');
  return { ...describeCrash(reference, exchange, `on a game of ${describeSize(exchange.script)}`), topic };
}

/** Builds a finding's example, with its wrong line beside the right one and the arithmetic behind that. */
function buildEvidence(
  reference: LeagueReference,
  { run, fault: ownFault, model }: ConfirmedFault,
  pattern?: Pattern,
): Pick<Description, 'example' | 'difference' | 'details' | 'doubt'> {
  const { game, output } = run;
  const isPure = model.play(game) === reference.play(game);
  const faults =
    isPure || ownFault.hero === undefined ? [] : traceGame(reference, game).examine(output!).faults;
  const fault = faults.find(({ key }) => key === ownFault.key) ?? faults[0] ?? ownFault;
  const step = fault.steps.findLast((one) => pattern && matches(pattern, one)) ?? fault.blamed.at(-1);
  return {
    example: buildExample(reference, run),
    difference: toDifference(fault),
    details: step?.working?.(),
    doubt: isPure ? undefined : 'Another of the findings shows in this example too.',
  };
}

const describeSymptom = ({ words }: Tag, isSlight: boolean | undefined): string =>
  `${words}${isSlight ? ' (by a few points)' : ''}`;

export function describeMistake(reference: LeagueReference, mistake: Mistake): Description {
  const { pattern, sure, fit, example, wrong, right, isSlight } = mistake;
  const change = findSoleChange(fit);
  const evidence = buildEvidence(reference, example, typeof change?.value === 'string' ? undefined : pattern);
  if (change) return { kind: 'rule', ...describeChange(reference, change), ...evidence };

  const symptom = describeSymptom(pattern.subject, isSlight);
  const causes = sure.filter(({ rule }) => rule);
  const { title } = titled(symptom + describeWhen(causes.length > 0 && !isSlight ? causes : sure));
  // A slip of rounding shows only now and then by its nature.
  const isRare =
    2 * wrong < right && !isSlight && sure.length > 0 && sure.length === pattern.conditions.length;
  const doubt = isVague(mistake)
    ? 'The probes do not tell what brings it about, so start from the example.'
    : isRare && `It shows in only ${wrong} of ${counted(wrong + right, 'such probe')}.`;
  return {
    kind: example.fault.hero === undefined ? 'text' : 'rule',
    title,
    topic: isSlight ? titled(symptom).topic : title,
    rule: stateRules(reference, causes.length > 0 ? causes : [pattern.subject]),
    ...evidence,
    doubt: joinSentences(doubt, evidence.doubt),
  };
}

/**
 * Describes the wrong step of a shrunk game. `isSmallest` is false if the runs gave out before the game was fully cut.
 * `alike` is the title of another finding that may have the same cause.
 */
export function describeShrunk(
  reference: LeagueReference,
  example: ConfirmedFault,
  pattern: Pattern,
  { isSmallest, alike }: { readonly isSmallest: boolean; readonly alike: string | undefined },
): Description {
  const { subject, conditions } = pattern;
  const { run, fault } = example;
  const evidence = buildEvidence(reference, example);
  const [ambiguity] = reference.findAmbiguities(run.game);
  // An effect, a strategy and an attack can all set one hero's HP in a round, and nothing may tell which is wrong.
  const suspects = conditions.length > 0 ? [subject] : distinct(fault.steps.map((step) => step.subject));
  const told = suspects.length > 1 ? { words: 'A hero ends a round with the wrong HP' } : subject;
  const cause = findCause({ sure: conditions });
  return {
    kind: (ambiguity ?? alike) ? 'difference' : fault.hero === undefined ? 'text' : 'rule',
    ...titled(describeSymptom(told, fault.isSlight) + describeWhen(conditions)),
    rule: stateRules(reference, cause ? [cause] : suspects),
    ...evidence,
    details: fault.steps.flatMap((step) => step.working?.() ?? []),
    doubt: joinSentences(
      conditions.length === 0 &&
        isSmallest &&
        'No cut of the example shows it, so all that is left plays a part.',
      alike && `Its cause may be that of "${alike}"`,
      ambiguity &&
        `The example leans on an open rule, which alone would not give this difference: ${ambiguity.reason}.`,
      evidence.doubt,
    ),
  };
}

export function describeOpenChoice(
  reference: LeagueReference,
  model: LeagueReference,
  { run, fault }: Sighting,
  rule: OpenRuleName,
): Description {
  return {
    ...(fault ? buildEvidence(reference, { run, fault, model }) : describeCrash(reference, run, '')),
    kind: 'open',
    ...titled(`The program differs from sim where ${OPEN_RULES[rule]}`),
    rule: 'The statement leaves this open, so it is no mistake, and a case that depends on it is unfair.',
  };
}
