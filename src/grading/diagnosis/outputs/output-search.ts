import { dirname, relative } from 'node:path';
import type { GameInput } from '../../../core/game-input.ts';
import type { TextFile } from '../../../core/text-file.ts';
import type { Section } from '../../../core/assignment.ts';
import type { Game } from '../../../core/game.ts';
import { onceEach } from '../../../core/warnings.ts';
import { counted, quote } from '../../../core/wording.ts';
import { WorkerPool } from '../../../core/worker-pool.ts';
import type { GradedDiagnosis } from '../../gradebook/results.ts';
import type { DiagnoserOptions, SuiteCase } from './diagnoser.ts';
import type { Case } from '../../suite/cases.ts';
import type { Course } from '../../course/course.ts';
import type { Mark, SubmissionRecord } from '../../gradebook/gradebook.ts';

/** Each holds a copy of the suite and of the engine. */
const MOST_WORKERS = 2;
/** Left alone, each worker would keep several times as much room for garbage. */
const resourceLimits = { maxYoungGenerationSizeMb: 8 };

export interface WorkerData extends DiagnoserOptions {
  /** The game's name. */
  readonly game: string;
  readonly cases: readonly SuiteCase[];
}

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

function inputOf({ source: { path, parts }, input: { files } }: Case): GameInput {
  const read = (file: string): TextFile => ({
    name: file,
    text: new TextDecoder().decode(Buffer.from(files.get(relative(dirname(path), file))!)),
  });
  if (!parts) return read(path);
  return { parts: Object.fromEntries(Object.entries(parts).map(([part, file]) => [part, read(file)])) };
}

const workerDataOf = (game: Game, cases: readonly Case[], { settings, compare }: Course): WorkerData => ({
  game: game.name,
  cases: cases.map((one) => ({ name: one.name, input: inputOf(one), expected: one.expected.toString() })),
  settings,
  compare,
});

/** The search takes a passed case for the expected output, which it need not be under any other judge. */
const comparesText = ({ checker, tolerance, compare }: Course): boolean =>
  checker === undefined && !tolerance && compare !== 'json';

/** Diagnoses on other threads, since this one must stay free to time and watch the programs that still run. */
export class OutputSearch {
  private readonly pool: WorkerPool<Task, Answer | undefined> | undefined;
  private readonly names: readonly string[];
  private readonly warn: (message: string) => void;

  constructor(game: Game, cases: readonly Case[], course: Course, onWarning?: (message: string) => void) {
    this.pool =
      game.assignment && comparesText(course)
        ? new WorkerPool('#diagnosis-worker', MOST_WORKERS, {
            workerData: workerDataOf(game, cases, course),
            resourceLimits,
          })
        : undefined;
    this.warn = onceEach(onWarning);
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

  async close(): Promise<void> {
    await this.pool?.close();
  }

  private async ask(marks: Mark[], wrong: ReadonlyMap<string, string>): Promise<Answer | undefined> {
    const { names } = this;
    const lines = new Map(
      marks.flatMap(({ mismatch }, at) => (mismatch ? [[names[at]!, mismatch.line]] : [])),
    );
    if (lines.size === 0) return undefined;
    const passed = names.filter((_, at) => marks[at]!.verdict === 'passed');
    try {
      return await this.pool?.run({ wrong, lines, passed, failed: names.length - passed.length });
    } catch (error) {
      this.warn(`a diagnosis failed, which changes no score: ${String(error)}`);
      return undefined;
    }
  }
}
