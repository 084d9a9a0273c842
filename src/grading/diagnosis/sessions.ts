import type { Section } from '../../core/assignment.ts';
import type {
  Diagnoser,
  Finding,
  Interaction,
  OutputComparison,
  ProgramReply,
  SuiteOutcome,
  SuiteScript,
} from '../../core/diagnosis.ts';
import type { GameInput } from '../../core/game-input.ts';
import type { Game } from '../../core/game.ts';
import { unlessRefused } from '../../core/input-error.ts';
import type { Setting } from '../../core/rule-table.ts';
import { Problem } from '../cases/problem.ts';
import { firstDifference, normalise, type Comparison } from '../suite/compare.ts';

export interface CaseText {
  readonly name: string;
  readonly input: GameInput;
  readonly expected: string;
}

/** What a diagnosis thread knows of a course. */
export interface DiagnosisWorkerData {
  /** The game's name. */
  readonly game: string;
  readonly cases: readonly CaseText[];
  /** The rules that the expected outputs were made with. */
  readonly settings: readonly Setting[];
  readonly compare: Comparison;
}

export interface SessionRequest {
  /** For each wrong case, the first line of its expected file that differs. */
  readonly lines: ReadonlyMap<string, number>;
  /** Undefined if the course wants no findings. */
  readonly outcome: SuiteOutcome | undefined;
}

export interface SessionResult {
  readonly findings: Finding[];
  /** For each wrong case that is not foreign, the section that holds its line. */
  readonly sections: ReadonlyMap<string, Section>;
  /** The cases whose expected files are not what `sim` prints. Empty for a suite that is not the game's at all. */
  readonly foreign: readonly string[];
}

/** A session starts with a request, and goes on with the program's reply to each input that the session asks for. */
export type DiagnosisTask = { readonly session: number } & (
  { readonly request: SessionRequest } | { readonly reply: ProgramReply }
);

/** The next input for the program, or the session's result. */
export type DiagnosisAnswer = IteratorResult<string, SessionResult>;

export const toOutputComparison = (compare: Comparison): OutputComparison => ({
  isExact: compare === 'exact',
  normalise: (output) => normalise(output, compare),
});

interface PlayedCase extends SuiteScript {
  readonly expected: string;
  /** What `sim` prints. */
  readonly output: string;
}

/** Gives nothing for an input that the game cannot play. */
function playCase(problem: Problem, { name, input, expected }: CaseText, compare: Comparison): PlayedCase[] {
  const played = unlessRefused(() => {
    const script = problem.read(input);
    const output = problem.right.play(script);
    const isForeign = firstDifference(expected, output, compare) !== undefined;
    return { name, script, expected, output, isForeign };
  });
  return played ? [played] : [];
}

/** Whether a suite was made with the course's rules. Its unfair cases may differ, as an open rule can go either way. */
function followsRules(problem: Problem, cases: readonly PlayedCase[]): boolean {
  const differing = cases.filter(({ expected, output }) => firstDifference(expected, output, 'tokens'));
  return (
    differing.length < cases.length &&
    differing.every(({ script }) => problem.right.findAmbiguities(script).length > 0)
  );
}

/** The thread's end of diagnosis. It holds a session for each submission that is being diagnosed. */
export class Sessions {
  private readonly sessions = new Map<number, Interaction<SessionResult>>();
  private readonly problem: Problem;
  private readonly diagnoser: Diagnoser;
  /** The cases whose expected files are what `sim` prints. */
  private readonly reproduced: ReadonlyMap<string, PlayedCase>;
  private readonly foreign: readonly string[];
  /** On inputs of another form, or under other rules than the suite's, a right program would be told of mistakes. */
  private readonly mayRunPrograms: boolean;

  constructor(game: Game, { cases, settings, compare }: DiagnosisWorkerData) {
    const problem = new Problem(game, settings);
    const played = cases.flatMap((one) => playCase(problem, one, compare));
    const options = problem.assignment.inferOptions(played.map(({ script }) => script));
    const comparison = toOutputComparison(compare);
    this.problem = problem;
    this.diagnoser = problem.createDiagnoser({ options, cases: played, comparison });
    this.reproduced = new Map(played.filter(({ isForeign }) => !isForeign).map((one) => [one.name, one]));
    this.foreign =
      played.length === 0 ? [] : cases.map(({ name }) => name).filter((name) => !this.reproduced.has(name));
    this.mayRunPrograms =
      played.length === cases.length &&
      cases.every(({ input }) => !('parts' in input)) &&
      followsRules(problem, played);
  }

  answer(task: DiagnosisTask): DiagnosisAnswer {
    if ('request' in task) this.sessions.set(task.session, this.diagnose(task.request));
    const session = this.sessions.get(task.session)!;
    const answer = 'reply' in task ? session.next(task.reply) : session.next();
    if (answer.done) this.sessions.delete(task.session);
    return answer;
  }

  private *diagnose({ lines, outcome }: SessionRequest): Interaction<SessionResult> {
    const findings = outcome
      ? yield* this.diagnoser.explain({ ...outcome, canRun: outcome.canRun && this.mayRunPrograms })
      : [];
    const sections = new Map<string, Section>();
    for (const [name, line] of lines) {
      const known = this.reproduced.get(name);
      if (known) sections.set(name, this.problem.assignment.findSection(known.expected, line));
    }
    return { findings, sections, foreign: this.foreign };
  }
}
