import type { Game } from '../../core/game.ts';
import { onceEach } from '../../core/warnings.ts';
import { counted } from '../../core/wording.ts';
import type { Course } from '../course/course.ts';
import type { Mark, SubmissionRecord } from '../gradebook/gradebook.ts';
import type { ProgramInput, Run } from '../programs/program.ts';
import type { Case } from '../suite/cases.ts';
import { OutputSearch } from './outputs/output-search.ts';
import { ClassProber } from './probes/class-prober.ts';
import type { Probed } from './probes/sessions.ts';

/** All that is known of a submission once its cases are judged. */
export interface Evidence {
  readonly marks: Mark[];
  /** The wrong outputs, by case. */
  readonly wrong: ReadonlyMap<string, string>;
  /** Runs the program for at most `timeout` seconds. Recorded outputs have no program. */
  readonly run?: ((input: ProgramInput, timeout: number) => Promise<Run>) | undefined;
}

type Diagnosis = SubmissionRecord['diagnosis'];

/** Outputs can fit a change of the rules by chance, so the probes have the last word. */
function borneOut(diagnosis: Diagnosis, { findings, set, reproduced }: Probed, failed: number): Diagnosis {
  const claims = Object.entries(diagnosis?.set ?? {});
  const isConfirmed =
    claims.length > 0
      ? claims.every(([key, value]) => set[key] === value)
      : findings.some(({ kind }) => kind === 'text');
  if (diagnosis && isConfirmed) return diagnosis;
  if (reproduced.length === 0) return null;
  const causes = findings.filter(
    (finding) => finding.set && finding.cases.some((name) => reproduced.includes(name)),
  );
  const share =
    failed === 1 ? 'your one failure' : `${reproduced.length} of your ${counted(failed, 'failure')}`;
  return {
    set: Object.fromEntries(causes.flatMap((finding) => Object.entries(finding.set!))),
    explained: reproduced.length,
    failed,
    cases: reproduced,
    message: [...causes.map(({ title }) => title), `This explains ${share}.`].join(' '),
  };
}

/** Names the mistakes behind a submission's failures. It never throws, and never changes a verdict. */
export class Diagnoses {
  private readonly search: OutputSearch;
  private readonly prober: ClassProber;
  private readonly warn: (message: string) => void;

  constructor(game: Game, cases: readonly Case[], course: Course, onWarning?: (message: string) => void) {
    this.search = new OutputSearch(game, cases, course, onWarning);
    this.prober = new ClassProber(game, cases, course);
    this.warn = onceEach(onWarning);
  }

  async explain(evidence: Evidence): Promise<Pick<SubmissionRecord, 'marks' | 'diagnosis' | 'findings'>> {
    const { marks, diagnosis } = await this.search.explain(evidence.marks, evidence.wrong);
    const probed = await this.probe(evidence);
    const failed = marks.filter(({ verdict }) => verdict !== 'passed').length;
    return {
      marks,
      diagnosis: probed?.hasPlayed ? borneOut(diagnosis, probed, failed) : diagnosis,
      findings: probed?.findings ?? [],
    };
  }

  async close(): Promise<void> {
    await Promise.all([this.search.close(), this.prober.close()]);
  }

  private async probe({ marks, wrong, run }: Evidence): Promise<Probed | undefined> {
    try {
      return run && (await this.prober.probe(marks, wrong, run));
    } catch (error) {
      this.warn(`probing a program failed, which changes no score: ${String(error)}`);
      return undefined;
    }
  }
}
