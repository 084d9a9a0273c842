import { diffArrays } from 'diff';
import leven from 'leven';
import { capitalised, quote } from '../../../../core/wording.ts';
import { STANDARD_KINDS } from '../../angels.ts';
import { HERO_CLASSES } from '../../vocabulary.ts';
import { classifyLine, parseNumbers, describeLineKind, type LineKind } from './output.ts';
import type { LogLine } from './record.ts';
import type { TraceStep, Tag } from './recorder.ts';

const RULES: Readonly<Record<LineKind, string>> = {
  heading: 'Each round begins with "~~ Round <n> ~~", and the results with "~~ Results ~~".',
  spawn: 'Every angel is logged once as it appears, even on an empty cell, and before its visits.',
  kill: 'Each death in a fight is logged, that of the higher id first, and before any new level. A death by an effect is not.',
  level:
    'Each level that a hero gains has a line of its own, right after the kills or the visit that brought it.',
  revival: "Spawner's visit to a dead hero is followed by the line of its revival.",
  death: 'Any visit that kills is followed by the line of that death.',
  visit:
    'An angel visits by id, Spawner the dead and any other the living. Each visit is logged before what follows from it.',
};

/** A line that is wrong, missing or one too many. */
export interface LineFault {
  readonly step: TraceStep;
  readonly expected: Pick<LogLine, 'text' | 'part'> | undefined;
  readonly actual: string | undefined;
  /** True if only the line's words are wrong, so that no other mistake can be behind it. */
  readonly isSlip?: boolean;
  readonly note?: string;
}

const textStep = (words: string, rule: string): TraceStep => ({
  kind: 'text',
  subject: { words, rule },
  conditions: [],
});

/** One misplaced call in a program moves lines of many kinds, so their order is one subject, with no conditions. */
export const LINE_ORDER = textStep(
  'Lines of the log are out of order',
  "A round logs its fights one by one, by the pair's lower id: the deaths, the higher id's first, and then the new levels, " +
    "the lower id's first. Then come the angels one by one: the appearance, and then each visit, by id, with what follows from it.",
);

const FLAWS = { missing: 'is missing', other: 'has the wrong hero or number' } as const;

type Flaw = keyof typeof FLAWS;

const describeFlaw = (kind: LineKind, flaw: Flaw): Tag => ({
  words: `The line for ${describeLineKind(kind)} ${FLAWS[flaw]}`,
  rule: RULES[kind],
});

/** For each kind of line, the subjects of its two flaws. */
const LINE_SUBJECTS = Object.fromEntries(
  (Object.keys(RULES) as LineKind[]).map((kind) => [
    kind,
    { missing: describeFlaw(kind, 'missing'), other: describeFlaw(kind, 'other') },
  ]),
) as Record<LineKind, Record<Flaw, Tag>>;

const buildLineStep = ({ kind, conditions }: LogLine, flaw: Flaw | 'moved'): TraceStep =>
  flaw === 'moved' ? LINE_ORDER : { kind: 'text', subject: LINE_SUBJECTS[kind][flaw], conditions };

/** Lists the steps that these lines pass by being right. Lines of one kind with one list of conditions count once. */
export function listLineSteps(lines: readonly LogLine[]): TraceStep[] {
  const steps = lines.length > 0 ? [LINE_ORDER] : [];
  lines.forEach((line, at) => {
    if (
      lines.findIndex(({ kind, conditions }) => kind === line.kind && conditions === line.conditions) === at
    )
      steps.push(buildLineStep(line, 'missing'), buildLineStep(line, 'other'));
  });
  return steps;
}

const CLASS_NAMES: readonly string[] = HERO_CLASSES.map(capitalised);

export function describeSlip(right: string, wrong: string): string {
  if (CLASS_NAMES.includes(right)) return "A hero's class is misnamed in the log";
  if (STANDARD_KINDS.includes(right)) return 'An angel is misnamed in the log';
  if (right === '') return `A line has ${quote(wrong)} too many`;
  return wrong === '' ? `A line lacks ${quote(right)}` : `A line has ${quote(wrong)} for ${quote(right)}`;
}

/** Gives a step for each run of words that differs, so that a slip is the same step in whatever line it comes. */
export function listSlipSteps(expected: string, actual: string): TraceStep[] {
  const splitWords = (line: string): string[] => line.replace(/-?\d+/g, 'N').split(' ');
  const runs: { right: string[]; wrong: string[] }[] = [{ right: [], wrong: [] }];
  for (const { added, removed, value } of diffArrays(splitWords(expected), splitWords(actual))) {
    if (added || removed) runs.at(-1)![added ? 'wrong' : 'right'].push(...value);
    else runs.push({ right: [], wrong: [] });
  }
  return runs
    .filter(({ right, wrong }) => right.length + wrong.length > 0)
    .map(({ right, wrong }) =>
      textStep(
        describeSlip(right.join(' '), wrong.join(' ')),
        'Each line must have exactly the words of the statement.',
      ),
    );
}

function extraStep(line: string): TraceStep {
  const kind = classifyLine(line);
  if (!kind)
    return textStep(
      'The output has a line that is no part of the log',
      'The output holds only the log and the results.',
    );
  return textStep(`There is a line too many for ${describeLineKind(kind)}`, RULES[kind]);
}

const isReworded = (expected: string, actual: string): boolean =>
  parseNumbers(expected).join() === parseNumbers(actual).join() &&
  (classifyLine(expected) === classifyLine(actual) || leven(expected, actual) <= expected.length / 2);

/** Lines up two logs. A misspelt line counts as the line that it stands for, so a slip hides nothing else. */
export function compareLogs(expected: readonly LogLine[], actual: readonly string[]): LineFault[] {
  const texts = expected.map(({ text }) => text);
  const known = new Set(texts);
  const written = new Set(actual);
  const unwritten = [...known].filter((text) => !written.has(text));
  const meanings = new Map(
    [...written].map((line) => {
      const near = known.has(line) ? [] : unwritten.filter((text) => isReworded(text, line));
      return [line, near.sort((a, b) => leven(a, line) - leven(b, line))[0] ?? line];
    }),
  );

  const faults: LineFault[] = [];
  const missing: LogLine[] = [];
  const extra: string[] = [];
  let [right, got] = [0, 0];
  for (const { added, removed, count } of diffArrays(
    texts,
    actual.map((line) => meanings.get(line)!),
  )) {
    for (let left = count; left > 0; left--) {
      if (added) extra.push(actual[got++]!);
      else if (removed) missing.push(expected[right++]!);
      else {
        const [line, text] = [expected[right++]!, actual[got++]!];
        if (line.text !== text)
          faults.push(
            ...listSlipSteps(line.text, text).map((step) => ({
              step,
              expected: line,
              actual: text,
              isSlip: true,
            })),
          );
      }
    }
  }

  const take = (fits: (line: string) => boolean): string | undefined =>
    extra.some(fits) ? extra.splice(extra.findIndex(fits), 1)[0] : undefined;
  for (const line of missing) {
    const moved = take((text) => meanings.get(text) === line.text);
    const other = moved ?? take((text) => classifyLine(text) === line.kind);
    const flaw = moved ? 'moved' : other ? 'other' : 'missing';
    const before = expected[expected.indexOf(line) - 1]?.text ?? '';
    const note = moved && `it belongs right after ${quote(before)}`;
    faults.push({
      step: buildLineStep(line, flaw),
      expected: line,
      actual: moved ? undefined : other,
      ...(note && { note }),
    });
  }
  return [...faults, ...extra.map((line) => ({ step: extraStep(line), expected: undefined, actual: line }))];
}
