// If nobody leaves an output to judge, the likelier cause is a slip in the teacher's options.
import { InputError } from '../../core/input-error.ts';
import { given, groupBy } from '../../core/lists.ts';
import { listed } from '../../core/wording.ts';
import { printable } from '../../reports/printable.ts';
import type { Course, PartialCourse } from '../course/course.ts';
import { hasGraderError, type Mark, type SubmissionRecord } from '../gradebook/gradebook.ts';
import { mentions } from '../programs/shell.ts';
import { suggestInclude } from './build.ts';

const SAMPLE_SIZE = 5;
const LOG_LINES = 8;
const NO_SUCH_FILE = /No such file|NoSuchFileException|ENOENT/i;

/**
 * The submissions that are graded before the others start. They are spread over the class, since neighbours by name
 * may be alike, as a team's members are. A run that has nothing to gain from stopping early has none.
 */
export function pickSample<Item>(all: readonly Item[], { keepGoing, run, language }: Course): Item[] {
  if (keepGoing || (run ?? language) === undefined || all.length <= SAMPLE_SIZE) return [];
  const step = (all.length - 1) / (SAMPLE_SIZE - 1);
  return Array.from({ length: SAMPLE_SIZE }, (_, at) => all[Math.round(at * step)]!);
}

/** True if a program left an output to judge in some case. */
export const leftOutput = (marks: readonly Mark[]): boolean =>
  marks.some(({ verdict }) => verdict === 'passed' || verdict === 'wrong');

const isSilent = (record: SubmissionRecord): boolean => !leftOutput(record.marks) && !hasGraderError(record);

function findCause({ obstacle, marks }: SubmissionRecord): Record<'reason' | 'log', string> {
  const { reason = '', log = '' } = obstacle ?? marks[0]!;
  return { reason, log };
}

/** Suggests the option with which the programs would most likely find their input. `logs` are of their failed runs. */
export function suggestForRuns(
  logs: readonly string[],
  { language, run, args, inputDir }: PartialCourse,
): string | undefined {
  if (logs.length === 0 || inputDir !== undefined) return undefined;
  if (mentions(run ?? args ?? '', 'name'))
    return 'A program finds the file {name} only in the folder that --input-dir names.';
  if (language && logs.some((log) => NO_SUCH_FILE.test(log)))
    return 'Programs that open their input in a folder of their own need --input-dir, and {name} in --args.';
  return language && args === undefined ? "Programs that use stdin and stdout need --args ''." : undefined;
}

function suggestOptions(records: readonly SubmissionRecord[], course: Course): string {
  const logs = records.filter(({ obstacle }) => !obstacle).map((record) => findCause(record).log);
  const mayLackFiles = course.sandbox && !course.language;
  return given(
    'are the options right?',
    (course.run ?? course.language) === undefined
      ? 'Without --language or --run, no program is run.'
      : undefined,
    suggestInclude(records.map((record) => findCause(record).reason).join('\n')),
    suggestForRuns(logs, course),
    mayLackFiles ? 'In the sandbox, a command sees only the files and variables that it names.' : undefined,
  ).join(' ');
}

export function warnOfSilence(records: readonly SubmissionRecord[], course: Course): string | undefined {
  const [first] = records;
  if (!first || !records.every(isSilent)) return undefined;
  const { reason, log } = findCause(first);
  const example = `${printable(first.name)}: ${reason} ${log.split('\n', 1)[0]!}`.trimEnd();
  return `no submission left an output to judge; ${suggestOptions(records, course)} For ${example}`;
}

/** Stops the run. The message gives each reason once, with the start of its first log. */
function refuseSilence(sample: readonly SubmissionRecord[], course: Course): never {
  const causes = [...groupBy(sample, (record) => findCause(record).reason)].flatMap(([reason, alike]) => [
    `  ${listed(
      alike.map(({ name }) => printable(name)),
      'and',
    )}: ${reason}`,
    ...findCause(alike[0])
      .log.split('\n', LOG_LINES)
      .filter((line) => line !== '')
      .map((line) => `    ${line}`),
  ]);
  throw new InputError(
    [
      `stopped, since none of the first ${sample.length} submissions tried left an output to judge; ${suggestOptions(sample, course)}`,
      ...causes,
      "If these faults are the students' own, pass --keep-going.",
    ].join('\n'),
  );
}

/** Waits until one of the sample has left an output, and refuses to go on if none does. The order makes no difference. */
export async function requireOutput(
  sample: readonly Promise<SubmissionRecord | undefined>[],
  course: Course,
): Promise<void> {
  const waiting = new Set(sample);
  while (waiting.size > 0) {
    const [ended, record] = await Promise.race([...waiting].map(async (one) => [one, await one] as const));
    if (!record || !isSilent(record)) return;
    waiting.delete(ended);
  }
  if (sample.length > 0) refuseSilence(given(...(await Promise.all(sample))), course);
}
