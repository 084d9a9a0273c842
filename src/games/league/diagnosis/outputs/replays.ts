import type { OutputComparison, SuiteScript } from '../../../../core/diagnosis.ts';
import { unlessRefused } from '../../../../core/input-error.ts';
import { remember } from '../../../../core/lists.ts';
import type { RuleValues } from '../../../../core/rule-table.ts';
import type { LeagueReference } from '../../assignment/reference.ts';
import { estimateWork } from '../../assignment/scripts.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import { findTriggersIn } from '../triggers.ts';

/** Work is counted in moves played. Each price is the number of moves that take about as long. */
const PRICES = { reference: 4000, play: 200, character: 1, refusal: 5_000_000 };
/** How much is remembered for the next student, and what each entry takes, roughly in bytes. */
const MEMORY = { most: 24_000_000, mistake: 300, replay: 80 };

interface Replay {
  /** The normalised output. It is empty where the game refuses to play on. */
  readonly text: string;
  readonly work: number;
}

/** A case of the suite, with what a right program makes of it. */
export interface KnownCase {
  readonly name: string;
  readonly script: LeagueInput;
  readonly output: string;
  readonly right: Replay;
}

export function playKnownCase(
  reference: LeagueReference,
  { name, script }: SuiteScript<LeagueInput>,
  comparison: OutputComparison,
): KnownCase {
  const output = reference.play(script);
  const work = PRICES.play + estimateWork(script) + PRICES.character * output.length;
  return { name, script, output, right: { text: comparison.normalise(output), work } };
}

/** The work done for one student. */
export interface Meter {
  work: number;
}

/** Gives any case's normalised output under one mistake. */
export type PlayCase = (known: KnownCase) => string;

/**
 * Plays cases under mistaken rules, and remembers the outcomes for the next student. A remembered play is charged
 * like a fresh one, so that no diagnosis depends on who was graded before.
 */
export class Replays {
  private readonly remembered = new Map<string, Map<KnownCase, Replay>>();
  private size = 0;

  constructor(
    private readonly right: LeagueReference,
    private readonly comparison: OutputComparison,
  ) {}

  under(mistake: RuleValues, meter: Meter): PlayCase {
    const replays = this.recallReplays(JSON.stringify(mistake));
    let reference: LeagueReference | undefined;
    meter.work += PRICES.reference;
    return (known) => {
      let replay = replays.get(known);
      if (!replay) {
        replay = this.play(known, (reference ??= this.right.withMistake(mistake)));
        replays.set(known, replay);
        this.size += MEMORY.replay + (replay === known.right ? 0 : replay.text.length);
      }
      meter.work += replay.work;
      return replay.text;
    };
  }

  /** Gives a test of whether a case has a trigger, if it is played with this mistake. */
  findTriggers(mistake: RuleValues): (known: KnownCase, trigger: string) => boolean {
    const reference = this.right.withMistake(mistake);
    const tests = new Map<KnownCase, (trigger: string) => boolean>();
    return (known, trigger) => remember(tests, known, () => findTriggersIn(reference, known.script))(trigger);
  }

  private recallReplays(mistake: string): Map<KnownCase, Replay> {
    if (this.size > MEMORY.most) {
      this.remembered.clear();
      this.size = 0;
    }
    if (!this.remembered.has(mistake)) {
      this.remembered.set(mistake, new Map());
      this.size += MEMORY.mistake;
    }
    return this.remembered.get(mistake)!;
  }

  private play(known: KnownCase, reference: LeagueReference): Replay {
    const output = unlessRefused(() => reference.play(known.script));
    if (output === undefined) return { text: '', work: known.right.work + PRICES.refusal };
    if (output === known.output) return known.right;
    const work = known.right.work + PRICES.character * output.length;
    return { text: this.comparison.normalise(output), work };
  }
}

/** The work allowed for one student, in moves played. */
const BUDGET = 250_000_000;
/** A case with more work than this is used only to test a mistake that the lighter cases point to. */
const HEAVY = 80_000;

/** A case, and the program's normalised output. */
export interface Observation {
  readonly known: KnownCase;
  readonly printed: string;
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

  under(mistake: RuleValues): PlayCase {
    return this.replays.under(mistake, this.meter);
  }

  findTriggers(mistake: RuleValues): (known: KnownCase, trigger: string) => boolean {
    return this.replays.findTriggers(mistake);
  }

  listReproduced(play: PlayCase): Observation[] {
    return this.cases.filter(({ known, printed }) => play(known) === printed);
  }
}
