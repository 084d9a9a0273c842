// `sim check` for a program of the user's own, which `check.ts` does for the games of `sim`.
import { existsSync } from 'node:fs';
import { MEBIBYTE } from '../core/files.ts';
import { InputError, unlessRefused } from '../core/input-error.ts';
import { given } from '../core/lists.ts';
import { counted, listFirst, quote } from '../core/wording.ts';
import { pairUp, writeUpdates, type CheckedCase, type CheckRequest } from './check.ts';
import type { PartialCourse } from './course/course.ts';
import type { Mark } from './gradebook/gradebook.ts';
import { suggestInclude } from './marking/build.ts';
import { formatObstacle, markOwnProgram, withOwnProgram, type OwnJob } from './marking/own-program.ts';
import { leftOutput, suggestForRuns } from './marking/silence.ts';
import { MachineFault } from './programs/machine.ts';
import { block, describeFailure, formatMarkSides } from './report/feedback.ts';
import { readCases, refuseUnmatchable, type Case } from './suite/cases.ts';
import { readJson } from './suite/json.ts';
import { judge } from './suite/judge.ts';
import { OutputPatterns } from './suite/symptoms.ts';

/** An output is otherwise limited by the size of its expected file, which may be missing or out of date. */
const LONGEST_UPDATE = 64 * MEBIBYTE;

export interface ProgramCase extends CheckedCase {
  /** What went wrong in a failed case, in one sentence. */
  readonly reason?: string;
}

export interface ProgramCheck {
  readonly cases: readonly ProgramCase[];
  /** Why no case was run, so that all have failed. */
  readonly obstacle?: string | undefined;
  readonly notes: readonly string[];
}

function toProgramCase({ name, expectedPath: expected }: Case, mark: Mark): ProgramCase {
  if (mark.verdict === 'passed') return { name, expected, status: 'passed' };
  if (mark.verdict === 'grader-error') throw new MachineFault(mark.reason);
  const shown = [
    mark.mismatch?.diff ?? formatMarkSides(mark),
    ...block('The program also printed:', mark.log),
  ];
  const diff = shown.flatMap((text) => (text === '' ? [] : `${text.trimEnd()}\n`)).join('');
  return { name, expected, status: 'failed', reason: describeFailure(mark), diff };
}

async function markCases(job: OwnJob): Promise<ProgramCheck> {
  const { marks, obstacle, notes } = await markOwnProgram(job);
  const blocked: Mark | undefined = obstacle && { verdict: 'build-failed', ...obstacle };
  const cases = job.cases.map((one, at) => toProgramCase(one, blocked ?? marks[at]!));
  const silent = leftOutput(marks) ? [] : marks;
  const logs = silent.map(({ log = '' }) => log);
  const hint = suggestInclude(silent[0]?.reason ?? '') ?? suggestForRuns(logs, job.course);
  if (hint) job.onWarning?.(`no case left an output to judge; are the options right? ${hint}`);
  return { cases, obstacle: obstacle && formatObstacle(obstacle), notes };
}

/** The outputs that their expected files do not accept, by the paths of those. Each comes from a process of its own. */
function findUpdates(job: OwnJob): Promise<Map<string, Buffer>> {
  const { course, cases, onWarning } = job;
  const patterns = new OutputPatterns([]);
  const isUsable = (one: Case): boolean =>
    existsSync(one.expectedPath) && (unlessRefused(() => (refuseUnmatchable(one, course), true)) ?? false);
  return withOwnProgram(job, async (program) => {
    const updates = new Map<string, Buffer>();
    const empty: string[] = [];
    for (const one of cases) {
      const run = await program.run({ ...one.input, outputLimit: LONGEST_UPDATE });
      if ('fault' in run) {
        // Once a case has left an output, the options are not the cause.
        const hint = one === cases[0] ? suggestForRuns([run.log], course) : undefined;
        const lines = given(`gives no output, so no file was written. ${formatObstacle(run)}`, hint);
        throw new InputError(lines.join('\n'), { file: one.source.path });
      }
      if (course.compare === 'json') readJson(`the output for ${one.source.path}`, run.output);
      if (isUsable(one) && (await judge(run, one, course, patterns)).verdict === 'passed') continue;
      updates.set(one.expectedPath, run.output);
      if (run.output.length === 0) empty.push(quote(one.name));
    }
    if (empty.length > 0 && empty.length === cases.length)
      throw new InputError(
        'every output is empty, so no file was written; without {output}, the output is what the program prints',
      );
    if (empty.length > 0)
      onWarning?.(`the output is empty for ${counted(empty.length, 'case')}: ${listFirst(empty)}`);
    return updates;
  });
}

export async function checkProgram(
  inputs: string,
  expected: string,
  course: PartialCourse,
  request: Pick<CheckRequest, 'parts' | 'update' | 'onWarning' | 'alsoWritten'>,
): Promise<ProgramCheck> {
  const { update = false, onWarning, alsoWritten } = request;
  const pairs = pairUp(inputs, expected, { ...course, ...request });
  const job = { course, cases: readCases(pairs, course, { onWarning, isUpdate: update }), onWarning };
  const files = { read: [...course.alsoRead, ...pairs.map(({ input }) => input.path)], pairs, alsoWritten };
  // With nothing to write, this refuses a report that would overwrite the suite, before anything runs.
  writeUpdates(new Map(), files);
  if (!update) return markCases(job);

  const updates = await findUpdates(job);
  writeUpdates(updates, files);
  const cases = job.cases.map(({ name, expectedPath: path }): ProgramCase => ({
    name,
    expected: path,
    status: updates.has(path) ? 'updated' : 'passed',
  }));
  return { cases, notes: [] };
}
