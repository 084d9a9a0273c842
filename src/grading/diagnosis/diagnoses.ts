import type { Game } from '../../core/game.ts';
import { onceEach, type Warn } from '../../core/input-error.ts';
import { counted, quote } from '../../core/wording.ts';
import type { Course } from '../course/course.ts';
import type { Mark, SubmissionRecord } from '../gradebook/gradebook.ts';
import type { Case } from '../suite/cases.ts';
import { shareOfFailures } from './outputs/message.ts';
import { OutputSearch } from './outputs/output-search.ts';
import { ClassProber } from './probes/class-prober.ts';
import type { RunProbe } from './probes/runs.ts';
import type { Probed } from './probes/sessions.ts';
import { workerDataOf } from './worker-data.ts';

/** All that is known of a submission once its cases are judged. */
export interface Evidence {
  readonly marks: Mark[];
  /** The wrong outputs, by case. */
  readonly wrong: ReadonlyMap<string, string>;
  /** Recorded outputs have no program. */
  readonly run?: RunProbe | undefined;
}

export const DIAGNOSIS_FAILED = 'The search for mistakes failed, so there may be more than are told here.';

/** `hasFailed` if the search or the probes broke down, so that a lack of findings means nothing. */
type Explanation = Pick<SubmissionRecord, 'marks' | 'diagnosis' | 'findings'> & {
  readonly hasFailed: boolean;
};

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
  return {
    set: Object.fromEntries(causes.flatMap((finding) => Object.entries(finding.set!))),
    explained: reproduced.length,
    failed,
    cases: reproduced,
    message: [
      ...causes.map(({ title }) => title),
      `This explains ${shareOfFailures(reproduced.length, failed)}.`,
    ].join(' '),
  };
}

/** Names the mistakes behind a submission's failures. It never throws, and never changes a verdict. */
export class Diagnoses {
  private readonly search: OutputSearch | undefined;
  private readonly prober: ClassProber | undefined;
  private readonly warn: Warn;

  constructor(
    game: Game,
    private readonly cases: readonly Case[],
    private readonly course: Course,
    onWarning?: Warn,
  ) {
    const { diagnose, checker, tolerance, compare, jobs } = course;
    this.warn = onceEach(onWarning);
    // Under any other judge, a passed output need not be the expected one, nor a different one wrong.
    if (!game.assignment || checker !== undefined || tolerance !== undefined || compare === 'json') return;
    const data = workerDataOf(game, cases, course);
    this.search = new OutputSearch(data);
    if (diagnose && cases.every(({ source }) => !source.parts))
      this.prober = new ClassProber(cases, data, jobs);
  }

  /** The marks come back with the place of each mismatch in its game, even if the course wants no diagnosis. */
  async explain({ marks, wrong, run }: Evidence): Promise<Explanation> {
    const { search, prober, cases, course } = this;
    let hasFailed = false;
    const warnOf =
      (work: string) =>
      (error: unknown): undefined => {
        hasFailed = true;
        this.warn(
          `${work} failed, which changes no score, and the next run tries it again: ${String(error)}`,
        );
      };
    const searched = await search
      ?.explain(marks, course.diagnose ? wrong : new Map())
      .catch(warnOf('a diagnosis'));
    const probed = run && (await prober?.probe(marks, wrong, run).catch(warnOf('probing a program')));
    const { diagnosis = null, sections, foreign = [] } = searched ?? {};
    if (foreign.length > 0 && course.diagnose) {
      this.warn(
        `no diagnosis covers ${counted(foreign.length, 'case')}, such as ${quote(foreign[0]!)}, where the expected ` +
          'file is not what sim prints; if the course changed the rules, pass them with --rules',
      );
    }
    const failed = marks.filter(({ verdict }) => verdict !== 'passed').length;
    return {
      marks: marks.map(({ mismatch, ...mark }, at) => ({
        ...mark,
        mismatch: mismatch && { ...mismatch, section: sections?.get(cases[at]!.name) },
      })),
      diagnosis: probed?.hasPlayed ? borneOut(diagnosis, probed, failed) : diagnosis,
      findings: probed?.findings ?? [],
      hasFailed,
    };
  }

  async close(): Promise<void> {
    await Promise.all([this.search?.close(), this.prober?.close()]);
  }
}
