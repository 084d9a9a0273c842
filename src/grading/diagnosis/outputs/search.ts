import type { RuleValues } from '../../../core/rule-table.ts';
import type { KnownCase, Meter, Replays } from './replays.ts';
import type { SuspectNumber } from './suspects.ts';

/** The work allowed for one student, in moves played. */
const BUDGET = 80_000_000;
/** A case of more work than this only tests a mistake that the lighter ones point to. */
const HEAVY = BUDGET / 1000;

/** A student's wrong output. */
export interface Failure {
  readonly known: KnownCase;
  readonly fingerprint: string;
}

/** The mistakes that reproduce the most wrong outputs, all the same ones. The smallest and likeliest comes first. */
export interface Finding {
  readonly mistakes: RuleValues[];
  readonly failures: readonly Failure[];
}

/** A number that may be wrong, and the failures that it bears on. */
interface Candidate {
  readonly suspect: SuspectNumber;
  readonly failures: readonly Failure[];
  /** The values between which the student would most likely have passed what they passed, once worked out. */
  bounds?: readonly (number | undefined)[];
}

/** One walk through the candidates' values, for a number that reproduces at least so many failures. */
interface Pass {
  readonly least: number;
  readonly withinBounds: boolean;
}

const isLight = ({ right }: KnownCase): boolean => right.work <= HEAVY;

const includes = (whole: RuleValues, part: RuleValues): boolean =>
  Object.entries(part).every(([key, value]) => whole[key] === value);

/** The search for one student's mistake. Cases come with the lightest first. */
export class MistakeSearch {
  private readonly meter: Meter = { work: 0 };
  private readonly lightFailures: readonly Failure[];
  private readonly heavyFailures: readonly Failure[];
  private readonly lightPassed: readonly KnownCase[];
  private best: Finding = { mistakes: [], failures: [] };
  /** How many light failures a mistake must reproduce to be worth a full test. */
  private bar = 1;

  constructor(
    private readonly replays: Replays,
    private readonly failures: readonly Failure[],
    private readonly passed: readonly KnownCase[],
  ) {
    this.lightFailures = failures.filter(({ known }, at) => at === 0 || isLight(known));
    this.heavyFailures = failures.slice(this.lightFailures.length);
    this.lightPassed = passed.filter(isLight);
  }

  find(misreadings: readonly RuleValues[], numbers: readonly SuspectNumber[]): Finding | undefined {
    for (const mistake of misreadings) if (this.mayGoOn) this.test(mistake, this.lightFailures, this.bar);
    const candidates = numbers
      .flatMap((suspect) => (this.mayGoOn ? this.candidateOf(suspect) : []))
      .sort((a, b) => b.failures.length - a.failures.length);

    // One number that explains all is looked for first, as a single miss rules a value out.
    const all = this.lightFailures.length;
    const passes: Pass[] = [
      { least: all, withinBounds: true },
      { least: all, withinBounds: false },
      { least: 1, withinBounds: true },
    ];
    for (const pass of passes) {
      for (const candidate of candidates) this.follow(candidate, candidate.suspect.likely, pass);
      for (const candidate of candidates) this.follow(candidate, candidate.suspect.unlikely, pass);
      if (this.best.failures.length === this.failures.length) break;
    }
    return this.best.failures.length > 0 ? this.best : undefined;
  }

  private get mayGoOn(): boolean {
    return this.meter.work < BUDGET;
  }

  /** Tells of any case whether this value changes its output. */
  private probe(key: string, value: number): (known: KnownCase) => boolean {
    const play = this.replays.under({ [key]: value }, this.meter);
    return (known) => play(known) !== known.right.fingerprint;
  }

  private candidateOf(suspect: SuspectNumber): Candidate {
    const probes = suspect.probes
      .flat()
      .reverse()
      .map((value) => this.probe(suspect.key, value));
    return {
      suspect,
      failures: this.lightFailures.filter(({ known }) => probes.some((changes) => changes(known))),
    };
  }

  /** Once a value fails a case that the student passed, values farther off mostly fail it too. */
  private boundsOf({ key, probes, erratic }: SuspectNumber): (number | undefined)[] {
    return erratic
      ? []
      : probes.map((side) => side.find((value) => this.lightPassed.some(this.probe(key, value))));
  }

  private follow(candidate: Candidate, values: readonly number[], { least, withinBounds }: Pass): void {
    for (const value of values) {
      const bar = Math.max(least, this.bar);
      if (candidate.failures.length < bar || !this.mayGoOn) return;
      const [above = -Infinity, below = Infinity] = (candidate.bounds ??= this.boundsOf(candidate.suspect));
      if ((value > above && value < below) === withinBounds)
        this.test({ [candidate.suspect.key]: value }, candidate.failures, bar);
    }
  }

  /** Keeps a mistake that reproduces at least `bar` of these failures, passes what was passed, and is as good as any. */
  private test(mistake: RuleValues, failures: readonly Failure[], bar: number): void {
    // Adding a reading to a mistake that already explains everything adds nothing.
    const isPadded = this.best.mistakes.some((smaller) => includes(mistake, smaller));
    if (isPadded && this.best.failures.length === this.failures.length) return;

    const play = this.replays.under(mistake, this.meter);
    const isReproduced = ({ known, fingerprint }: Failure): boolean => play(known) === fingerprint;
    let spareMisses = failures.length - bar;
    if (failures.some((failure) => !isReproduced(failure) && --spareMisses < 0)) return;
    if (this.passed.some((known) => play(known) !== known.right.fingerprint)) return;

    const reproduced = this.failures.filter(isReproduced);
    if (reproduced.length > this.best.failures.length) {
      this.best = { mistakes: [mistake], failures: reproduced };
      this.bar = Math.max(1, reproduced.length - this.heavyFailures.length);
    } else if (!isPadded && this.best.failures.every((failure, at) => failure === reproduced[at])) {
      this.best.mistakes.push(mistake);
    }
  }
}
