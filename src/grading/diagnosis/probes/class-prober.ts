import { extname } from 'node:path';
import { WorkerPool } from '../../../core/worker-pool.ts';
import type { Mark } from '../../gradebook/gradebook.ts';
import type { Case } from '../../suite/cases.ts';
import { resourceLimitsFor, type WorkerData } from '../worker-data.ts';
import { replyOf, type RunProbe } from './runs.ts';
import type { Answer, Probed, Task } from './sessions.ts';

/** A program runs for several times as long as its outputs take to examine. */
const JOBS_PER_WORKER = 8;
/** With less room for young objects, tracing games takes a quarter longer. */
const resourceLimits = resourceLimitsFor(24);

/** Probes on other threads, since this one must stay free to time and watch the programs. */
export class ClassProber {
  /** One thread each, because a session stays with the thread on which it began. */
  private readonly pools: readonly WorkerPool<Task, Answer>[];
  private sessions = 0;

  constructor(
    private readonly cases: readonly Case[],
    workerData: WorkerData,
    jobs: number,
  ) {
    this.pools = Array.from(
      { length: Math.ceil(jobs / JOBS_PER_WORKER) },
      () => new WorkerPool('#probes-worker', 1, { workerData, resourceLimits }),
    );
  }

  /** Undefined where there is nothing to probe for, or the suite is not the game's. */
  async probe(
    marks: readonly Mark[],
    wrong: ReadonlyMap<string, string>,
    run: RunProbe,
  ): Promise<Probed | undefined> {
    const { cases, pools } = this;
    const failed = cases
      .map(({ name }, at) => ({ name, verdict: marks[at]!.verdict, output: wrong.get(name) }))
      .filter(({ verdict }) => verdict !== 'passed' && verdict !== 'grader-error');
    if (failed.length === 0) return undefined;

    const session = this.sessions++;
    const pool = pools[session % pools.length]!;
    const path = `probe${extname(cases[0]!.input.path)}`;
    let answer = await pool.run({ session, failed });
    while (!answer.done) answer = await pool.run({ session, reply: await replyOf(answer.value, path, run) });
    return answer.value;
  }

  async close(): Promise<void> {
    await Promise.all(this.pools.map((pool) => pool.close()));
  }
}
