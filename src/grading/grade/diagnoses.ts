import { onceEach } from '../../core/warnings.ts';
import { counted, quote } from '../../core/wording.ts';
import type { Case } from './cases.ts';
import { DiagnosisThreads } from './diagnosis-threads.ts';
import type { Answer, WorkerSetup } from './diagnosis-worker.ts';
import type { Mark, SubmissionRecord } from './gradebook.ts';
import type { Plan } from './options.ts';

function setupFor(cases: readonly Case[], { settings, compare }: Plan): WorkerSetup {
  const playable = cases
    .filter(({ source }) => !source.parts)
    .map(({ name, input: { path, files }, expected }) => ({
      name,
      input: { name: path, text: new TextDecoder().decode(Buffer.from(files.get(path)!)) },
      expected: expected.toString(),
    }));
  return { cases: playable, settings, compare };
}

/** Diagnoses on other threads, since this one must stay free to time and watch the programs that still run. */
export class Diagnoses {
  private readonly threads: DiagnosisThreads;
  private readonly names: readonly string[];
  private readonly warn: (message: string) => void;

  constructor(cases: readonly Case[], plan: Plan) {
    this.threads = new DiagnosisThreads(() => setupFor(cases, plan));
    this.warn = onceEach(plan.onWarning);
    this.names = cases.map(({ name }) => name);
  }

  /** The marks with the place of each mismatch in its game, and the diagnosis. `wrong` holds outputs by case. */
  async explain(
    marks: Mark[],
    wrong: ReadonlyMap<string, string>,
  ): Promise<Pick<SubmissionRecord, 'marks' | 'diagnosis'>> {
    const answer = await this.ask(marks, wrong);
    if (!answer) return { marks, diagnosis: null };
    const { diagnosis, sections, foreign } = answer;
    if (foreign.length > 0) {
      this.warn(
        `no diagnosis covers ${counted(foreign.length, 'case')}, such as ${quote(foreign[0]!)}, where the expected ` +
          'file is not what sim prints; if the course changed the rules, pass them with --rules',
      );
    }
    const placed = marks.map(({ mismatch, ...mark }, at) => ({
      ...mark,
      mismatch: mismatch && { ...mismatch, section: sections.get(this.names[at]!) },
    }));
    return { marks: placed, diagnosis };
  }

  close(): Promise<void> {
    return this.threads.close();
  }

  private async ask(marks: Mark[], wrong: ReadonlyMap<string, string>): Promise<Answer | undefined> {
    const { names } = this;
    const lines = new Map(
      marks.flatMap(({ mismatch }, at) => (mismatch ? [[names[at]!, mismatch.line]] : [])),
    );
    if (lines.size === 0) return undefined;
    const passed = names.filter((_, at) => marks[at]!.verdict === 'passed');
    try {
      return await this.threads.ask({ wrong, lines, passed, failed: names.length - passed.length });
    } catch (error) {
      this.warn(`a diagnosis failed, which changes no score: ${String(error)}`);
      return undefined;
    }
  }
}
