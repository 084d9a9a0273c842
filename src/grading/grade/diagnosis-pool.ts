import { Tinypool } from 'tinypool';
import { counted, quote } from '../../core/wording.ts';
import type { Case } from './cases.ts';
import type { Answer, Question, WorkerSetup } from './diagnosis-worker.ts';
import type { Mark, SubmissionRecord } from './gradebook.ts';
import type { Plan } from './options.ts';

/** Each thread holds a copy of the suite and of the engine. */
const MOST_THREADS = 4;

const asText = (bytes: string | Uint8Array): string => Buffer.from(bytes).toString();

/** Diagnoses on other threads, since this one must stay free to time and watch the programs that still run. */
export class DiagnosisPool {
  private pool: Tinypool | undefined;
  private hasWarned = false;

  constructor(
    private readonly cases: readonly Case[],
    private readonly plan: Plan,
  ) {}

  /** The marks with the place of each mismatch in its game, and the diagnosis. `wrong` holds outputs by case. */
  async explain(
    marks: Mark[],
    wrong: ReadonlyMap<string, string>,
  ): Promise<Pick<SubmissionRecord, 'marks' | 'diagnosis'>> {
    const names = this.cases.map(({ name }) => name);
    const lines = new Map(
      marks.flatMap(({ mismatch }, at) => (mismatch ? [[names[at]!, mismatch.line]] : [])),
    );
    const passed = names.filter((_, at) => marks[at]!.verdict === 'passed');
    const answer =
      lines.size > 0 && (await this.ask({ wrong, lines, passed, failed: names.length - passed.length }));
    if (!answer) return { marks, diagnosis: null };

    this.warnOnce(answer.foreign);
    const placed = marks.map((mark, at) =>
      mark.mismatch
        ? { ...mark, mismatch: { ...mark.mismatch, section: answer.sections.get(names[at]!) } }
        : mark,
    );
    return { marks: placed, diagnosis: answer.diagnosis };
  }

  async close(): Promise<void> {
    await this.pool?.destroy();
  }

  private ask(question: Question): Promise<Answer | undefined> {
    this.pool ??= new Tinypool({
      filename: new URL('diagnosis-worker.js', import.meta.url).href,
      workerData: this.setup(),
      minThreads: 1,
      maxThreads: Math.min(this.plan.jobs, MOST_THREADS),
      idleTimeout: 60_000,
    });
    return this.pool.run(question) as Promise<Answer | undefined>;
  }

  private setup(): WorkerSetup {
    const cases = this.cases
      .filter(({ source }) => !source.parts)
      .map(({ name, input: { path, files }, expected }) => ({
        name,
        input: { name: path, text: asText(files.get(path)!).replace(/^\ufeff/, '') },
        expected: asText(expected),
      }));
    return { cases, settings: this.plan.settings, compare: this.plan.compare };
  }

  private warnOnce(foreign: readonly string[]): void {
    if (this.hasWarned || foreign.length === 0) return;
    this.hasWarned = true;
    this.plan.onWarning?.(
      `no diagnosis covers ${counted(foreign.length, 'case')}, such as ${quote(foreign[0]!)}, where the expected ` +
        'file is not what sim prints; if the course changed the rules, pass them with --rules',
    );
  }
}
