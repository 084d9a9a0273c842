import type { Game } from '../../core/game.ts';
import type { Course } from '../course/course.ts';
import type { Mark, SubmissionRecord } from '../gradebook/gradebook.ts';
import type { ProgramInput, Run } from '../programs/program.ts';
import type { Case } from '../suite/cases.ts';
import { OutputSearch } from './outputs/output-search.ts';

/** All that is known of a submission once its cases are judged. */
export interface Evidence {
  readonly marks: Mark[];
  /** The wrong outputs, by case. */
  readonly wrong: ReadonlyMap<string, string>;
  /** Runs the program in a process of its own, for at most `timeout` seconds. Recorded outputs have no program. */
  readonly run?: ((input: ProgramInput, timeout: number) => Promise<Run>) | undefined;
}

/** Names the mistakes behind a submission's failures. It never throws, and never changes a verdict. */
export class Diagnoses {
  private readonly search: OutputSearch;

  constructor(game: Game, cases: readonly Case[], course: Course, onWarning?: (message: string) => void) {
    this.search = new OutputSearch(game, cases, course, onWarning);
  }

  async explain({
    marks,
    wrong,
  }: Evidence): Promise<Pick<SubmissionRecord, 'marks' | 'diagnosis' | 'findings'>> {
    return { ...(await this.search.explain(marks, wrong)), findings: [] };
  }

  close(): Promise<void> {
    return this.search.close();
  }
}
