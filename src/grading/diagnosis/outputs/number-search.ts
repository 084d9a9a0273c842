import type { RuleValues } from '../../../core/rule-table.ts';
import { refutesNumber } from './evidence.ts';
import { lightest, type Fit, type Observation, type Observations } from './observations.ts';
import type { KnownCase, Play } from './replays.ts';
import type { SuspectNumber } from '../suspects.ts';

export interface NumberFit extends Fit {
  readonly readings: RuleValues;
  readonly suspect: SuspectNumber;
  readonly value: number;
}

/** The search for one wrong number in a program that has these readings. */
export class NumberSearch {
  /** Each case's output with no number wrong. */
  private readonly without: ReadonlyMap<KnownCase, string>;
  /** The light cases that need no wrong number. */
  private readonly settled: readonly Observation[];

  constructor(
    private readonly observed: Observations,
    private readonly readings: RuleValues,
  ) {
    const play = observed.under(readings);
    this.without = new Map(observed.cases.map(({ known }) => [known, play(known)]));
    this.settled = lightest(observed.cases).filter(
      ({ known, printed }) => this.without.get(known) === printed,
    );
  }

  /** The numbers that reproduce all of the targets. */
  find(numbers: readonly SuspectNumber[], targets: readonly Observation[]): NumberFit[] {
    const { observed, readings } = this;
    const fits: NumberFit[] = [];
    for (const suspect of numbers) {
      if (!observed.mayGoOn || !this.bearsOnAll(suspect, targets)) continue;
      for (const [value, play] of this.valuesToTry(suspect)) {
        if (targets.some(({ known, printed }) => play(known) !== printed)) continue;
        if (observed.cases.some((one) => this.refutes(one, play))) continue;
        const mistake = { ...readings, [suspect.key]: value };
        fits.push({ mistake, reproduced: observed.reproducedBy(play), readings, suspect, value });
      }
    }
    return fits;
  }

  private under({ key }: SuspectNumber, value: number): Play {
    return this.observed.under({ ...this.readings, [key]: value });
  }

  private refutes({ known, printed }: Observation, play: Play): boolean {
    return refutesNumber({ printed, without: this.without.get(known)!, mistaken: play(known) });
  }

  private bearsOnAll(suspect: SuspectNumber, cases: readonly Observation[]): boolean {
    const plays = suspect.samples.map((value) => this.under(suspect, value));
    return cases.every(({ known }) => plays.some((play) => play(known) !== this.without.get(known)));
  }

  /** A case that refutes one value mostly refutes those farther off. While it does, only likely values are tried. */
  private *valuesToTry(suspect: SuspectNumber): Generator<[number, Play]> {
    for (const side of suspect.sides) {
      let refuter: Observation | undefined;
      for (const value of side) {
        if (!this.observed.mayGoOn) return;
        if (refuter && !suspect.likely.has(value)) continue;
        const play = this.under(suspect, value);
        if (refuter && this.refutes(refuter, play)) continue;
        if (refuter || suspect.samples.includes(value))
          refuter = this.settled.find((one) => this.refutes(one, play));
        if (!refuter) yield [value, play];
      }
    }
  }
}
