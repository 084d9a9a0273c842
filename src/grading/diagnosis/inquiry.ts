import type { RuleValues } from '../../core/rule-table.ts';
import type { KnownCase, Meter, Replays } from './replays.ts';
import type { SuspectNumber } from './suspects.ts';

/** The work allowed for one student, in moves played. */
const BUDGET = 80_000_000;
/** A case of more work than this only tests a mistake that the lighter ones point to. */
const HEAVY = BUDGET / 1000;

/** A student's wrong output. */
export interface Clue {
  readonly known: KnownCase;
  readonly fingerprint: string;
}

/** The mistakes that reproduce the most wrong outputs, all the same ones. The smallest and likeliest comes first. */
export interface Finding {
  readonly mistakes: RuleValues[];
  readonly clues: readonly Clue[];
}

/** A number that may be wrong, and the clues that it bears on. */
interface Lead {
  readonly suspect: SuspectNumber;
  readonly clues: readonly Clue[];
  /** The values between which the student would most likely have passed what they passed, once worked out. */
  bounds?: readonly (number | undefined)[];
}

/** One walk through the leads' values, for a number that reproduces at least so many clues. */
interface Sweep {
  readonly least: number;
  readonly withinBounds: boolean;
}

const isLight = ({ right }: KnownCase): boolean => right.work <= HEAVY;

const includes = (whole: RuleValues, part: RuleValues): boolean =>
  Object.entries(part).every(([key, value]) => whole[key] === value);

/** The search for one student's mistake. Cases come with the lightest first. */
export class Inquiry {
  private readonly meter: Meter = { work: 0 };
  private readonly lightClues: readonly Clue[];
  private readonly heavyClues: readonly Clue[];
  private readonly lightPassed: readonly KnownCase[];
  private best: Finding = { mistakes: [], clues: [] };
  /** How many light clues a mistake must reproduce to be worth a full test. */
  private bar = 1;

  constructor(
    private readonly replays: Replays,
    private readonly clues: readonly Clue[],
    private readonly passed: readonly KnownCase[],
  ) {
    this.lightClues = clues.filter(({ known }, at) => at === 0 || isLight(known));
    this.heavyClues = clues.slice(this.lightClues.length);
    this.lightPassed = passed.filter(isLight);
  }

  find(misreadings: readonly RuleValues[], numbers: readonly SuspectNumber[]): Finding | undefined {
    for (const mistake of misreadings) if (this.mayGoOn) this.test(mistake, this.lightClues, this.bar);
    const leads = numbers
      .flatMap((suspect) => (this.mayGoOn ? this.leadOn(suspect) : []))
      .sort((a, b) => b.clues.length - a.clues.length);

    // One number that explains all is looked for first, as a single miss rules a value out.
    const all = this.lightClues.length;
    const sweeps: Sweep[] = [
      { least: all, withinBounds: true },
      { least: all, withinBounds: false },
      { least: 1, withinBounds: true },
    ];
    for (const sweep of sweeps) {
      for (const lead of leads) this.follow(lead, lead.suspect.likely, sweep);
      for (const lead of leads) this.follow(lead, lead.suspect.unlikely, sweep);
      if (this.best.clues.length === this.clues.length) break;
    }
    return this.best.clues.length > 0 ? this.best : undefined;
  }

  private get mayGoOn(): boolean {
    return this.meter.work < BUDGET;
  }

  /** Tells of any case whether this value changes its output. */
  private probe(key: string, value: number): (known: KnownCase) => boolean {
    const play = this.replays.under({ [key]: value }, this.meter);
    return (known) => play(known) !== known.right.fingerprint;
  }

  private leadOn(suspect: SuspectNumber): Lead {
    const probes = suspect.probes
      .flat()
      .reverse()
      .map((value) => this.probe(suspect.key, value));
    return {
      suspect,
      clues: this.lightClues.filter(({ known }) => probes.some((changes) => changes(known))),
    };
  }

  /** Once a value fails a case that the student passed, values farther off mostly fail it too. */
  private boundsOf({ key, probes, erratic }: SuspectNumber): (number | undefined)[] {
    return erratic
      ? []
      : probes.map((side) => side.find((value) => this.lightPassed.some(this.probe(key, value))));
  }

  private follow(lead: Lead, values: readonly number[], { least, withinBounds }: Sweep): void {
    for (const value of values) {
      const bar = Math.max(least, this.bar);
      if (lead.clues.length < bar || !this.mayGoOn) return;
      const [above = -Infinity, below = Infinity] = (lead.bounds ??= this.boundsOf(lead.suspect));
      if ((value > above && value < below) === withinBounds)
        this.test({ [lead.suspect.key]: value }, lead.clues, bar);
    }
  }

  /** Keeps a mistake that reproduces at least `bar` of these clues, passes what was passed, and is as good as any. */
  private test(mistake: RuleValues, clues: readonly Clue[], bar: number): void {
    // Adding a reading to a mistake that already explains everything adds nothing.
    const isPadded = this.best.mistakes.some((smaller) => includes(mistake, smaller));
    if (isPadded && this.best.clues.length === this.clues.length) return;

    const play = this.replays.under(mistake, this.meter);
    const isReproduced = ({ known, fingerprint }: Clue): boolean => play(known) === fingerprint;
    let spareMisses = clues.length - bar;
    if (clues.some((clue) => !isReproduced(clue) && --spareMisses < 0)) return;
    if (this.passed.some((known) => play(known) !== known.right.fingerprint)) return;

    const reproduced = this.clues.filter(isReproduced);
    if (reproduced.length > this.best.clues.length) {
      this.best = { mistakes: [mistake], clues: reproduced };
      this.bar = Math.max(1, reproduced.length - this.heavyClues.length);
    } else if (!isPadded && this.best.clues.every((clue, at) => clue === reproduced[at])) {
      this.best.mistakes.push(mistake);
    }
  }
}
