import type { RuleValues } from '../../core/rule-table.ts';
import type { KnownCase, Meter, Replays } from './replays.ts';
import type { SuspectNumber } from './suspects.ts';

/** The work allowed for one student, in moves played. */
const BUDGET = 40_000_000;
/** A case of more work than this only tests a mistake that the lighter ones point to. */
const HEAVY = BUDGET / 500;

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

/** A number that may be wrong: the values that the passed cases leave possible, and the clues that it bears on. */
interface Lead {
  readonly suspect: SuspectNumber;
  readonly above: number;
  readonly below: number;
  readonly clues: readonly Clue[];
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
    for (const mistake of misreadings) if (this.mayGoOn) this.test(mistake, this.lightClues);
    const leads = numbers
      .flatMap((suspect) => (this.mayGoOn ? this.leadOn(suspect) : []))
      .sort((a, b) => b.clues.length - a.clues.length);
    for (const lead of leads) this.follow(lead, lead.suspect.likely);
    if (this.best.clues.length < this.clues.length)
      for (const lead of leads) this.follow(lead, lead.suspect.unlikely);
    return this.best.clues.length > 0 ? this.best : undefined;
  }

  private get mayGoOn(): boolean {
    return this.meter.work < BUDGET;
  }

  /** Once a value fails a case that the student passed, values farther off are taken to fail it too. */
  private leadOn(suspect: SuspectNumber): Lead {
    const touched = new Set<Clue>();
    const [above = -Infinity, below = Infinity] = suspect.probes.map((side) =>
      side.find((value) => {
        const play = this.replays.under({ [suspect.key]: value }, this.meter);
        const changes = (known: KnownCase): boolean => play(known) !== known.right.fingerprint;
        for (const clue of this.lightClues) if (!touched.has(clue) && changes(clue.known)) touched.add(clue);
        return !suspect.erratic && this.lightPassed.some(changes);
      }),
    );
    return { suspect, above, below, clues: this.lightClues.filter((clue) => touched.has(clue)) };
  }

  private follow({ suspect, above, below, clues }: Lead, values: readonly number[]): void {
    for (const value of values) {
      if (clues.length < this.bar || !this.mayGoOn) return;
      if (value > above && value < below) this.test({ [suspect.key]: value }, clues);
    }
  }

  private test(mistake: RuleValues, clues: readonly Clue[]): void {
    // Adding a reading to a mistake that already explains everything adds nothing.
    const isPadded = this.best.mistakes.some((smaller) => includes(mistake, smaller));
    if (isPadded && this.best.clues.length === this.clues.length) return;

    const play = this.replays.under(mistake, this.meter);
    const isReproduced = ({ known, fingerprint }: Clue): boolean => play(known) === fingerprint;
    let spareMisses = clues.length - this.bar;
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
