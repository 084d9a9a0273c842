import type { Section } from '../../../core/assignment.ts';
import { WorkerPool } from '../../../core/worker-pool.ts';
import type { GradedDiagnosis } from '../../gradebook/results.ts';
import { resourceLimitsFor, type WorkerData } from '../worker-data.ts';
import type { Mark } from '../../gradebook/gradebook.ts';

/** Each holds a copy of the suite and of the engine. */
const MOST_WORKERS = 2;
const resourceLimits = resourceLimitsFor(8);
export interface Task {
  readonly wrong: ReadonlyMap<string, string>;
  /** For each wrong case, the line of its expected file that first differs. */
  readonly lines: ReadonlyMap<string, number>;
  readonly passed: readonly string[];
  readonly failed: number;
}

export interface Answer {
  readonly diagnosis: GradedDiagnosis | null;
  /** For each wrong case that `sim` plays, the section that holds its line. */
  readonly sections: ReadonlyMap<string, Section | undefined>;
  /** The cases whose expected files are not what `sim` gives. */
  readonly foreign: readonly string[];
}

/** Searches on other threads, since this one must stay free to time and watch the programs that still run. */
export class OutputSearch {
  private readonly pool: WorkerPool<Task, Answer | undefined>;

  constructor(private readonly workerData: WorkerData) {
    this.pool = new WorkerPool('#diagnosis-worker', MOST_WORKERS, {
      workerData,
      resourceLimits,
    });
  }

  /** `wrong` holds outputs by case. Undefined where no output differs, or the suite is not the game's. */
  async explain(marks: readonly Mark[], wrong: ReadonlyMap<string, string>): Promise<Answer | undefined> {
    const names = this.workerData.cases.map(({ name }) => name);
    const lines = new Map(
      marks.flatMap(({ mismatch }, at) => (mismatch ? [[names[at]!, mismatch.line]] : [])),
    );
    if (lines.size === 0) return undefined;
    const passed = names.filter((_, at) => marks[at]!.verdict === 'passed');
    return this.pool.run({ wrong, lines, passed, failed: names.length - passed.length });
  }

  close(): Promise<void> {
    return this.pool.close();
  }
}
