import { hash } from 'node:crypto';
import type { Reference } from '../../../core/assignment.ts';
import { unlessRefused } from '../../../core/input-error.ts';
import type { RuleValues } from '../../../core/rule-table.ts';
import type { Problem } from '../../cases/problem.ts';
import { linesOf, type Comparison } from '../../suite/compare.ts';

/** Work is counted in moves played. These are the prices of all else, in about as much time. */
const PRICES = { reference: 4000, play: 200, character: 1, refusal: 5_000_000 };
const MOST_REMEMBERED = 200_000;

/** Equal for two outputs only if the comparison takes them for the same. */
export function fingerprintOf(output: string, compare: Comparison): string {
  const keys = Array.from(linesOf(output, compare), ({ key }) => key);
  return hash('sha1', keys.join('\n'), 'base64');
}

export interface Replay {
  /** Missing where the game refuses to play on. */
  readonly fingerprint?: string;
  readonly work: number;
}

/** A case of the suite, with what a right program makes of it. */
export interface KnownCase {
  readonly name: string;
  readonly script: unknown;
  readonly output: string;
  readonly right: Required<Replay>;
}

export function knownCase(problem: Problem, name: string, script: unknown, compare: Comparison): KnownCase {
  const output = problem.right.play(script);
  const work = PRICES.play + problem.assignment.workOf(script) + PRICES.character * output.length;
  return { name, script, output, right: { fingerprint: fingerprintOf(output, compare), work } };
}

/** The work done for one student. */
export interface Meter {
  work: number;
}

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

  /** Gives the fingerprint of any case's output under this mistake. */
  under(mistake: RuleValues, meter: Meter): (known: KnownCase) => string | undefined {
    const replays = this.replaysOf(JSON.stringify(mistake));
    let reference: Reference | undefined;
    meter.work += PRICES.reference;
    return (known) => {
      let replay = replays.get(known);
      if (!replay) {
        replay = this.play(known, (reference ??= this.problem.mistaken(mistake)));
        replays.set(known, replay);
        this.size++;
      }
      meter.work += replay.work;
      return replay.fingerprint;
    };
  }

  private replaysOf(mistake: string): Map<KnownCase, Replay> {
    if (this.size > MOST_REMEMBERED) {
      this.remembered.clear();
      this.size = 0;
    }
    const replays = this.remembered.get(mistake) ?? new Map<KnownCase, Replay>();
    this.remembered.set(mistake, replays);
    return replays;
  }

  private play(known: KnownCase, reference: Reference): Replay {
    const output = unlessRefused(() => reference.play(known.script));
    if (output === undefined) return { work: known.right.work + PRICES.refusal };
    if (output === known.output) return known.right;
    const work = known.right.work + PRICES.character * output.length;
    return { fingerprint: fingerprintOf(output, this.compare), work };
  }
}
