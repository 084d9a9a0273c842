import { dirname, extname, relative } from 'node:path';
import type { Finding, ProgramReply, SuiteOutcome } from '../../core/diagnosis.ts';
import type { GameInput } from '../../core/game-input.ts';
import type { Game } from '../../core/game.ts';
import { onceEach, unlessRefused, type Warn } from '../../core/input-error.ts';
import { toPlainUtf8, type TextFile } from '../../core/text-file.ts';
import { counted, quote } from '../../core/wording.ts';
import { WorkerPool } from '../../core/worker-pool.ts';
import { Problem } from '../cases/problem.ts';
import type { Course } from '../course/course.ts';
import type { Mark } from '../gradebook/gradebook.ts';
import { computeOutputLimit } from '../programs/output-file.ts';
import type { ProgramInput, Run } from '../programs/program.ts';
import type { Case } from '../suite/cases.ts';
import type { CaseText, DiagnosisAnswer, DiagnosisTask, SessionResult } from './sessions.ts';

export const DIAGNOSIS_FAILED = 'The search for mistakes failed, so there may be more than are told here.';

/**
 * A program runs for several times as long as its outputs take to examine, so one thread serves several jobs. Each
 * further thread must build the diagnoser again, which costs as much as several students do.
 */
const JOBS_PER_THREAD = 4;
/** Recorded outputs leave the threads all of the work, so two jobs already keep two threads busy. */
const FEWEST_THREADS_FOR_OUTPUTS = 2;
/**
 * Without limits, V8 keeps several times as much garbage as data. A smaller young generation makes probing a quarter
 * slower. The old generation never comes near its limit, but V8 grows a heap with a low limit in smaller steps.
 */
const RESOURCE_LIMITS = { maxYoungGenerationSizeMb: 24, maxOldGenerationSizeMb: 1024 };

type RunProgram = (input: ProgramInput) => Promise<Run>;

/** All that is known of a submission once its cases are judged. */
export interface Evidence {
  readonly marks: Mark[];
  /** The wrong outputs, by case. */
  readonly wrong: ReadonlyMap<string, Buffer>;
  /** Recorded outputs have no program. */
  readonly run?: RunProgram | undefined;
}

interface Explanation {
  readonly marks: Mark[];
  readonly findings: Finding[];
  /** True if diagnosis broke down, so that a lack of findings means nothing. */
  readonly hasFailed: boolean;
}

/** A session stays with the thread on which it began, so each thread is a pool of its own. */
interface Thread {
  readonly pool: WorkerPool<DiagnosisTask, DiagnosisAnswer>;
  openSessions: number;
}

/** Runs a program on an input that a diagnoser has asked for. `path` names the input's file. */
export async function askProgram(run: RunProgram, input: string, path: string): Promise<ProgramReply> {
  const files = new Map([[path, input]]);
  const ending = await run({ path, files, outputLimit: computeOutputLimit(input.length) });
  return 'fault' in ending
    ? { fault: ending.fault, reason: ending.reason, log: ending.log }
    : { output: ending.output.toString() };
}

function toGameInput({ source: { path, parts }, input: { files } }: Case): GameInput {
  const read = (file: string): TextFile => ({
    name: file,
    text: new TextDecoder().decode(Buffer.from(files.get(relative(dirname(path), file))!)),
  });
  return parts
    ? { parts: Object.fromEntries(Object.entries(parts).map(([part, file]) => [part, read(file)])) }
    : read(path);
}

const toCaseText = (one: Case): CaseText => ({
  name: one.name,
  input: toGameInput(one),
  expected: toPlainUtf8(one.expected).toString(),
});

/** False for the suite of another assignment, whose outputs no thread then needs a copy of. */
function readsAnyInput(game: Game, cases: readonly Case[], { settings }: Course): boolean {
  const problem = new Problem(game, settings);
  return cases.some((one) => unlessRefused(() => problem.read(toGameInput(one))) !== undefined);
}

function createThreads(game: Game, cases: readonly Case[], course: Course): Thread[] {
  const { settings, compare, jobs, diagnose, language, run } = course;
  const fewest = diagnose && (language ?? run) === undefined ? FEWEST_THREADS_FOR_OUTPUTS : 1;
  const workerData = { game: game.name, cases: cases.map(toCaseText), settings, compare };
  return Array.from({ length: Math.max(fewest, Math.ceil(jobs / JOBS_PER_THREAD)) }, () => ({
    pool: new WorkerPool('#diagnosis-worker', 1, { workerData, resourceLimits: RESOURCE_LIMITS }),
    openSessions: 0,
  }));
}

/**
 * Finds the mistakes behind each submission's failures. It never throws, and never changes a verdict. The assignment's
 * diagnoser works on other threads, since this one must stay free to time and watch the programs.
 */
export class Diagnoses {
  private readonly threads: readonly Thread[];
  private readonly warn: Warn;
  private sessions = 0;

  constructor(
    game: Game,
    private readonly cases: readonly Case[],
    private readonly course: Course,
    onWarning?: Warn,
  ) {
    const { checker, tolerance, compare } = course;
    // Under any other judge, a passed output need not be the expected one, nor a different one wrong.
    const comparesText = checker === undefined && tolerance === undefined && compare !== 'json';
    const applies = game.assignment && comparesText && readsAnyInput(game, cases, course);
    this.threads = applies ? createThreads(game, cases, course) : [];
    this.warn = onceEach(onWarning);
  }

  /** Each mismatch comes back with its section of the output, even if the course wants no findings. */
  async explain(evidence: Evidence): Promise<Explanation> {
    const { marks, wrong } = evidence;
    const run = this.course.diagnose ? evidence.run : undefined;
    const needsSession = marks.some(
      ({ verdict, mismatch }) => mismatch ?? (run && isStudentsFailure(verdict)),
    );
    if (this.threads.length === 0 || !needsSession) return { marks, findings: [], hasFailed: false };

    const session = this.sessions++;
    const first = await this.trySession(session, { marks, wrong, run });
    // If the program could not be run, its outputs may still show something.
    const result = first ?? (run && (await this.trySession(session, { marks, wrong })));
    if (result && wrong.size > 0) this.warnOfForeign(result.foreign);
    return {
      marks: marks.map(({ mismatch, ...mark }, at) => ({
        ...mark,
        mismatch: mismatch && { ...mismatch, section: result?.sections.get(this.cases[at]!.name) },
      })),
      findings: result?.findings ?? [],
      hasFailed: !first,
    };
  }

  async close(): Promise<void> {
    await Promise.all(this.threads.map(({ pool }) => pool.close()));
  }

  private async trySession(session: number, evidence: Evidence): Promise<SessionResult | undefined> {
    const thread = this.threads.reduce((best, next) => (next.openSessions < best.openSessions ? next : best));
    thread.openSessions++;
    try {
      return await this.runSession(thread, session, evidence);
    } catch (error) {
      const work = evidence.run ? 'probing a program' : 'a diagnosis';
      this.warn(`${work} failed, which changes no score, and the next run tries it again: ${String(error)}`);
      return undefined;
    } finally {
      thread.openSessions--;
    }
  }

  /** Runs the program on each input that the diagnoser asks for, until it has its findings. */
  private async runSession({ pool }: Thread, session: number, evidence: Evidence): Promise<SessionResult> {
    const { cases, course } = this;
    const lines = new Map(
      evidence.marks.flatMap(({ mismatch }, at) => (mismatch ? [[cases[at]!.name, mismatch.line]] : [])),
    );
    const outcome = course.diagnose ? this.toOutcome(evidence) : undefined;
    const path = `probe${extname(cases[0]!.input.path)}`;
    let answer = await pool.run({ session, request: { lines, outcome } });
    while (!answer.done)
      answer = await pool.run({ session, reply: await askProgram(evidence.run!, answer.value, path) });
    return answer.value;
  }

  private toOutcome({ marks, wrong, run }: Evidence): SuiteOutcome {
    // A finding's example and words come from the cases that it is drawn from, so it is drawn from no hidden one.
    const all = this.cases.flatMap(({ name, isHidden }, at) =>
      isHidden ? [] : { name, verdict: marks[at]!.verdict, output: wrong.get(name)?.toString() },
    );
    return {
      passed: all.filter(({ verdict }) => verdict === 'passed').map(({ name }) => name),
      failed: all.filter(({ verdict }) => isStudentsFailure(verdict)),
      canRun: run !== undefined,
    };
  }

  private warnOfForeign(foreign: readonly string[]): void {
    if (foreign.length === 0 || !this.course.diagnose) return;
    this.warn(
      `no diagnosis covers ${counted(foreign.length, 'case')}, such as ${quote(foreign[0]!)}, where the expected ` +
        'file is not what sim prints; if the course changed the rules, pass them with --rules',
    );
  }
}

const isStudentsFailure = (verdict: Mark['verdict']): boolean =>
  verdict !== 'passed' && verdict !== 'grader-error';
