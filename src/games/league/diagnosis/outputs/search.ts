import { distinct, groupBy, sharedLength } from '../../../../core/lists.ts';
import type { RuleValues } from '../../../../core/rule-table.ts';
import type { Candidates, NumberCandidates, RuleChange } from '../candidates.ts';
import { findTrigger } from '../triggers.ts';
import { lightest, type KnownCase, type Observation, type Observations, type PlayCase } from './replays.ts';

const MOST_READINGS = 3;

/** A change of the rules that no output refutes. */
interface Hypothesis {
  readonly mistake: RuleValues;
  /** The cases on which `sim` then prints what the program did, passed cases included. */
  readonly reproduced: readonly Observation[];
}

/** Changes of the rules that the outputs cannot tell apart, and the cases that each of them reproduces. */
export interface BestHypotheses {
  readonly mistakes: readonly RuleValues[];
  readonly reproduced: readonly Observation[];
  /** The keys of `mistakes` for which a mistake of another kind could stand. */
  readonly doubted: readonly string[];
}

const except = (cases: readonly Observation[], others: readonly Observation[]): Observation[] =>
  cases.filter((one) => !others.includes(one));

export const omit = (mistake: RuleValues, key: string): RuleValues =>
  Object.fromEntries(Object.entries(mistake).filter(([other]) => other !== key));

const includes = (whole: RuleValues, part: RuleValues): boolean =>
  Object.entries(part).every(([key, value]) => whole[key] === value);

/** Keeps the hypotheses that reproduce the most cases, except any that only adds keys to an earlier one. */
function keepBest<Some extends Hypothesis>(fits: readonly Some[]): Some[] {
  const most = fits.reduce((count, { reproduced }) => Math.max(count, reproduced.length), 0);
  const best: Some[] = [];
  for (const fit of fits)
    if (fit.reproduced.length === most && !best.some(({ mistake }) => includes(fit.mistake, mistake)))
      best.push(fit);
  return best;
}

/** Lists the mistakes that reproduce the very same cases as the first hypothesis. */
const listRivals = (fits: readonly Hypothesis[]): RuleValues[] =>
  fits
    .filter(({ reproduced }) => except(reproduced, fits[0]!.reproduced).length === 0)
    .map(({ mistake }) => mistake);

/** Lists every way to have one, two or three readings wrong, the fewest first. */
function combineReadings(readings: readonly RuleChange[]): RuleValues[] {
  let sets: RuleValues[] = [{}];
  for (const choices of groupBy(readings, ({ key }) => key).values()) {
    const open = sets.filter((set) => Object.keys(set).length < MOST_READINGS);
    sets = [...sets, ...choices.flatMap(({ key, value }) => open.map((set) => ({ ...set, [key]: value })))];
  }
  return sets.slice(1).sort((a, b) => Object.keys(a).length - Object.keys(b).length);
}

/**
 * Finds the sets of wrong readings that reproduce some wrong output and that no case refutes. The empty set comes
 * first.
 */
function findReadings(observed: Observations, wrongReadings: readonly RuleValues[]): Hypothesis[] {
  const right = observed.cases.filter(({ known, printed }) => known.right.text === printed);
  const targets = lightest(except(observed.cases, right));
  const fits: Hypothesis[] = [{ mistake: {}, reproduced: right }];
  for (const mistake of wrongReadings) {
    if (targets.length === 0 || !observed.mayGoOn) break;
    const play = observed.under(mistake);
    const isRefuted = (key: string): boolean => {
      const base = observed.under(omit(mistake, key));
      return observed.cases.some(({ known, printed }) =>
        refutesReading({ printed, without: base(known), mistaken: play(known) }),
      );
    };
    if (
      targets.some(({ known, printed }) => play(known) === printed) &&
      !Object.keys(mistake).some(isRefuted)
    )
      fits.push({ mistake, reproduced: observed.listReproduced(play) });
  }
  return fits;
}

function acceptNumbers(
  observed: Observations,
  fits: readonly NumberHypothesis[],
): BestHypotheses | undefined {
  const { readings, reproduced, suspect, value } = fits[0]!;
  const base = observed.under(readings);
  // A rule that is left out looks just like one whose number is 0.
  const doubted = fits.filter((fit) => fit.value === 0).map((fit) => fit.suspect.key);
  const support = {
    cases: reproduced
      .map(({ known, printed }) => ({ printed, without: base(known) }))
      .filter(({ printed, without }) => printed !== without),
    isUnique: fits.length === 1 && doubted.length === 0,
    isNear: !suspect.isCount && Math.abs(Math.log2(value / suspect.right)) <= 1,
  };
  return isConvincing(support)
    ? { mistakes: fits.map(({ mistake }) => mistake), reproduced, doubted }
    : undefined;
}

/**
 * Looks for wrong readings first, and then for one wrong number if the readings leave an output unexplained. Tens of
 * thousands of values are tried, so some fit by chance. A number is therefore accepted only if, with the readings, it
 * reproduces every output, passed cases included.
 */
export function searchRules(
  observed: Observations,
  { readings: wrongReadings, numbers }: Candidates,
): BestHypotheses {
  const best = keepBest(findReadings(observed, combineReadings(wrongReadings)));
  const { mistake: readings, reproduced } = best[0]!;
  const mistakes = listRivals(best);
  const left = lightest(except(observed.cases, reproduced));
  if (left.length === 0) return { mistakes, reproduced, doubted: [] };

  // A reading that explains only some failures may be standing in for a number.
  const instead = Object.keys(readings).map((key) => {
    const others = omit(readings, key);
    const targets = lightest(except(reproduced, observed.listReproduced(observed.under(others))));
    return { key, fits: new NumberSearch(observed, others).find(numbers, targets) };
  });
  const besides = mistakes.flatMap((mistake) => new NumberSearch(observed, mistake).find(numbers, left));
  const fits = keepBest([...instead.flatMap((one) => one.fits), ...besides]);
  // Among so many values, one often fits the same cases by chance. Only a value that explains more casts doubt.
  const doubted = instead
    .filter((one) => one.fits.some((fit) => fit.reproduced.length > reproduced.length))
    .map(({ key }) => key);
  // Beside an unknown mistake a number often fits by chance, and a search that was cut short may have missed a rival.
  const isComplete = observed.mayGoOn && fits[0]?.reproduced.length === observed.cases.length;
  return (isComplete ? acceptNumbers(observed, fits) : undefined) ?? { mistakes, reproduced, doubted };
}

interface NumberHypothesis extends Hypothesis {
  readonly readings: RuleValues;
  readonly suspect: NumberCandidates;
  readonly value: number;
}

/** The search for one wrong number in a program that has these readings. */
class NumberSearch {
  /** Each case's output with no number wrong. */
  private readonly without: ReadonlyMap<KnownCase, string>;
  /** The light cases that need no wrong number. */
  private readonly settled: readonly Observation[];
  private readonly hasTrigger: (known: KnownCase, trigger: string) => boolean;

  constructor(
    private readonly observed: Observations,
    private readonly readings: RuleValues,
  ) {
    this.hasTrigger = observed.findTriggers(readings);
    const play = observed.under(readings);
    this.without = new Map(observed.cases.map(({ known }) => [known, play(known)]));
    this.settled = lightest(observed.cases).filter(
      ({ known, printed }) => this.without.get(known) === printed,
    );
  }

  /** The numbers that reproduce all of the targets. */
  find(numbers: readonly NumberCandidates[], targets: readonly Observation[]): NumberHypothesis[] {
    const { observed, readings } = this;
    const fits: NumberHypothesis[] = [];
    for (const suspect of numbers) {
      if (!observed.mayGoOn || !this.bearsOnAll(suspect, targets)) continue;
      for (const [value, play] of this.valuesToTry(suspect)) {
        if (targets.some(({ known, printed }) => play(known) !== printed)) continue;
        if (observed.cases.some((one) => this.refutes(one, play))) continue;
        const mistake = { ...readings, [suspect.key]: value };
        fits.push({ mistake, reproduced: observed.listReproduced(play), readings, suspect, value });
      }
    }
    return fits;
  }

  private under({ key }: NumberCandidates, value: number): PlayCase {
    const play = this.observed.under({ ...this.readings, [key]: value });
    const trigger = findTrigger(key);
    return (known) => (this.hasTrigger(known, trigger) ? play(known) : this.without.get(known)!);
  }

  private refutes({ known, printed }: Observation, play: PlayCase): boolean {
    return refutesNumber({ printed, without: this.without.get(known)!, mistaken: play(known) });
  }

  private bearsOnAll(suspect: NumberCandidates, cases: readonly Observation[]): boolean {
    const trigger = findTrigger(suspect.key);
    if (!cases.every(({ known }) => this.hasTrigger(known, trigger))) return false;
    const plays = suspect.samples.map((value) => this.under(suspect, value));
    return cases.every(({ known }) => plays.some((play) => play(known) !== this.without.get(known)));
  }

  /** A case that refutes one value mostly refutes those farther off. While it does, only likely values are tried. */
  private *valuesToTry(suspect: NumberCandidates): Generator<[number, PlayCase]> {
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

/** One case's normalised outputs: the program's, and those of `sim` without and with a suspected mistake. */
interface OutputTriple {
  readonly printed: string;
  readonly without: string;
  readonly mistaken: string;
}

/** How many lines two outputs share from their start. */
const linesShared = (one: string, other: string): number =>
  one === other ? Infinity : sharedLength(one.split('\n'), other.split('\n'));

/** A case refutes a reading if the program prints the right line where that reading would first show. */
const refutesReading = ({ printed, without, mistaken }: OutputTriple): boolean =>
  linesShared(printed, without) > linesShared(mistaken, without);

/**
 * A case refutes a number if the program prints any other line where that number would first show. A program that went
 * wrong earlier in the case is playing another game by then, which refutes nothing.
 */
const refutesNumber = ({ printed, without, mistaken }: OutputTriple): boolean =>
  mistaken !== without &&
  (printed === without || linesShared(printed, mistaken) === linesShared(mistaken, without));

const maskNumbers = (line: string): string => line.replace(/-?\d+/g, '0');

/**
 * Lists the lines that differ from those of `sim` only in their numbers. A missing or extra line fits too many mistakes
 * to count.
 */
function listWrongFigures({ printed, without }: Omit<OutputTriple, 'mistaken'>): string[] {
  const [theirs, ours] = [new Set(printed.split('\n')), new Set(without.split('\n'))];
  const shapes = new Set([...ours].filter((line) => !theirs.has(line)).map(maskNumbers));
  return [...theirs].filter((line) => !ours.has(line) && shapes.has(maskNumbers(line)));
}

/** What speaks for the numbers that reproduce every output. */
interface NumberSupport {
  /** The cases that are reproduced only with the number. */
  readonly cases: readonly Omit<OutputTriple, 'mistaken'>[];
  /** True if just one key fits, with just one value. */
  readonly isUnique: boolean;
  /**
   * True if that value is from half to twice the right one. Never true of a count: so few are near that one often fits
   * alone.
   */
  readonly isNear: boolean;
}

/**
 * A number is worth a student's time if two different lines show it, or if it is the only fit and near the right value.
 */
const isConvincing = ({ cases, isUnique, isNear }: NumberSupport): boolean =>
  distinct(cases.flatMap(listWrongFigures)).length > 1 || (isUnique && isNear);
