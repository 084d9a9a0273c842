import type { RuleValues } from '../../../core/rule-table.ts';
import type { KnownCase, Meter, Play, Replays } from './replays.ts';

/** The work allowed for one student, in moves played. */
const BUDGET = 250_000_000;
/** A case of more work than this only tests a mistake that the lighter ones point to. */
const HEAVY = 80_000;

/** A case, and the program's comparable output. */
export interface Observation {
  readonly known: KnownCase;
  readonly printed: string;
}

/** A change of the rules that no output refutes. */
export interface Fit {
  readonly mistake: RuleValues;
  /** Passed cases too. */
  readonly reproduced: readonly Observation[];
}

export const lightest = (cases: readonly Observation[]): Observation[] =>
  cases.filter(({ known }, at) => at === 0 || known.right.work <= HEAVY);

/** One student's outputs, with the lightest case first, and the work that has gone into them. */
export class Observations {
  private readonly meter: Meter = { work: 0 };

  constructor(
    private readonly replays: Replays,
    readonly cases: readonly Observation[],
  ) {}

  get mayGoOn(): boolean {
    return this.meter.work < BUDGET;
  }

  under(mistake: RuleValues): Play {
    return this.replays.under(mistake, this.meter);
  }

  reproducedBy(play: Play): Observation[] {
    return this.cases.filter(({ known, printed }) => play(known) === printed);
  }
}
