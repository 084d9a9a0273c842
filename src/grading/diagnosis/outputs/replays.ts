import type { Reference } from '../../../core/assignment.ts';
import { unlessRefused } from '../../../core/input-error.ts';
import type { RuleValues } from '../../../core/rule-table.ts';
import type { Problem } from '../../cases/problem.ts';
import { linesOf, type Comparison } from '../../suite/compare.ts';

/** Work is counted in moves played. These are the prices of all else, in about as much time. */
const PRICES = { reference: 4000, play: 200, character: 1, refusal: 5_000_000 };
/** About what is kept for the next student, in bytes. */
const MEMORY = { most: 24_000_000, mistake: 300, replay: 80 };

/** Equal for two outputs only if the comparison takes them for the same. */
export const comparable = (output: string, compare: Comparison): string =>
  compare === 'exact' ? output : Array.from(linesOf(output, compare), ({ key }) => key).join('\n');

interface Replay {
  /** Comparable. Empty where the game refuses to play on. */
  readonly text: string;
  readonly work: number;
}

/** A case of the suite, with what a right program makes of it. */
export interface KnownCase {
  readonly name: string;
  readonly script: unknown;
  readonly output: string;
  readonly right: Replay;
}

export function knownCase(problem: Problem, name: string, script: unknown, compare: Comparison): KnownCase {
  const output = problem.right.play(script);
  const work = PRICES.play + problem.assignment.workOf(script) + PRICES.character * output.length;
  return { name, script, output, right: { text: comparable(output, compare), work } };
}

/** The work done for one student. */
export interface Meter {
  work: number;
}

/** Gives any case's comparable output under one mistake. */
export type Play = (known: KnownCase) => string;

/**
 * Plays cases under mistaken rules, and remembers the outcomes for the next student. A remembered play is charged
 * like a fresh one, so that no diagnosis depends on who was graded before.
 */
export class Replays {
  private readonly remembered = new Map<string, Map<KnownCase, Replay>>();
  private size = 0;

  constructor(
    private readonly problem: Problem,
    private readonly compare: Comparison,
  ) {}

  under(mistake: RuleValues, meter: Meter): Play {
    const replays = this.replaysOf(JSON.stringify(mistake));
    let reference: Reference | undefined;
    meter.work += PRICES.reference;
    return (known) => {
      let replay = replays.get(known);
      if (!replay) {
        replay = this.play(known, (reference ??= this.problem.mistaken(mistake)));
        replays.set(known, replay);
        this.size += MEMORY.replay + (replay === known.right ? 0 : replay.text.length);
      }
      meter.work += replay.work;
      return replay.text;
    };
  }

  private replaysOf(mistake: string): Map<KnownCase, Replay> {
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

  private play(known: KnownCase, reference: Reference): Replay {
    const output = unlessRefused(() => reference.play(known.script));
    if (output === undefined) return { text: '', work: known.right.work + PRICES.refusal };
    if (output === known.output) return known.right;
    const work = known.right.work + PRICES.character * output.length;
    return { text: comparable(output, this.compare), work };
  }
}
