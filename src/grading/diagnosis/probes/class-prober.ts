import { extname } from 'node:path';
import type { Game } from '../../../core/game.ts';
import { WorkerPool } from '../../../core/worker-pool.ts';
import type { Course } from '../../course/course.ts';
import type { Mark } from '../../gradebook/gradebook.ts';
import type { ProgramInput, Run } from '../../programs/program.ts';
import type { Case } from '../../suite/cases.ts';
import { replyOf } from './runs.ts';
import type { Answer, Probed, Task, WorkerData } from './sessions.ts';

/** A program runs for several times as long as its outputs take to examine. */
const JOBS_PER_WORKER = 8;

/** Probes on other threads, since this one must stay free to time and watch the programs. */
export class ClassProber {
  /** One thread each, because a session stays with the thread on which it began. */
  private readonly pools: readonly WorkerPool<Task, Answer>[];
  private sessions = 0;

  constructor(
    game: Game,
    private readonly cases: readonly Case[],
    private readonly course: Course,
  ) {
    const { diagnose, checker, tolerance, settings, compare, jobs } = course;
    // Only the course's own checker or tolerance could tell which differences matter.
    const isPlain =
      checker === undefined && tolerance === undefined && cases.every(({ source }) => !source.parts);
    const workerData = (): WorkerData => ({
      game: game.name,
      cases: cases.map(({ name, input: { path, files }, expected }) => ({
        name,
        input: new TextDecoder().decode(Buffer.from(files.get(path)!)),
        expected: new TextDecoder().decode(expected),
      })),
      settings,
      compare,
    });
    const options = diagnose && isPlain && game.assignment && { workerData: workerData() };
    this.pools = options
      ? Array.from(
          { length: Math.ceil(jobs / JOBS_PER_WORKER) },
          () => new WorkerPool('#probes-worker', 1, options),
        )
      : [];
  }

  /** Undefined where there is nothing to probe for, or no way to. */
  async probe(
    marks: readonly Mark[],
    wrong: ReadonlyMap<string, string>,
    run: (input: ProgramInput, timeout: number) => Promise<Run>,
  ): Promise<Probed | undefined> {
    const { cases, course, pools } = this;
    const failed = cases
      .map(({ name }, at) => ({ name, verdict: marks[at]!.verdict, output: wrong.get(name) }))
      .filter(({ verdict }) => verdict !== 'passed' && verdict !== 'grader-error');
    if (failed.length === 0 || pools.length === 0) return undefined;

    const session = this.sessions++;
    const pool = pools[session % pools.length]!;
    const path = `probe${extname(cases[0]!.input.path)}`;
    let answer = await pool.run({ session, failed });
    while (!answer.done) {
      const reply = await replyOf(answer.value, path, (input) => run(input, course.timeout));
      answer = await pool.run({ session, reply });
    }
    return answer.value;
  }

  async close(): Promise<void> {
    await Promise.all(this.pools.map((pool) => pool.close()));
  }
}
