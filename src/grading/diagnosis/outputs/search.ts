import type { RuleValues } from '../../../core/rule-table.ts';
import { isConvincing, refutesReading } from './evidence.ts';
import { NumberSearch, type NumberFit } from './number-search.ts';
import { lightest, type Fit, type Observation, type Observations } from './observations.ts';
import type { SuspectNumber } from '../suspects.ts';

/** Changes of the rules that the outputs cannot tell apart, and the cases that each of them reproduces. */
export interface Explanation {
  readonly mistakes: readonly RuleValues[];
  readonly reproduced: readonly Observation[];
  /** The keys of theirs for which a mistake of another kind could stand. */
  readonly doubted: readonly string[];
}

const except = (cases: readonly Observation[], others: readonly Observation[]): Observation[] =>
  cases.filter((one) => !others.includes(one));

const omit = (mistake: RuleValues, key: string): RuleValues =>
  Object.fromEntries(Object.entries(mistake).filter(([other]) => other !== key));

const includes = (whole: RuleValues, part: RuleValues): boolean =>
  Object.entries(part).every(([key, value]) => whole[key] === value);

/** Those that reproduce the most, without any that only adds to an earlier one. */
function bestOf<Some extends Fit>(fits: readonly Some[]): Some[] {
  const most = fits.reduce((count, { reproduced }) => Math.max(count, reproduced.length), 0);
  const best: Some[] = [];
  for (const fit of fits)
    if (fit.reproduced.length === most && !best.some(({ mistake }) => includes(fit.mistake, mistake)))
      best.push(fit);
  return best;
}

/** Those that reproduce the very cases of the first. */
const rivalsIn = (fits: readonly Fit[]): RuleValues[] =>
  fits
    .filter(({ reproduced }) => except(reproduced, fits[0]!.reproduced).length === 0)
    .map(({ mistake }) => mistake);

/** The first is to have no reading wrong. */
function readingsThatFit(observed: Observations, wrongReadings: readonly RuleValues[]): Fit[] {
  const right = observed.cases.filter(({ known, printed }) => known.right.text === printed);
  const targets = lightest(except(observed.cases, right));
  const fits: Fit[] = [{ mistake: {}, reproduced: right }];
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
      fits.push({ mistake, reproduced: observed.reproducedBy(play) });
  }
  return fits;
}

function explanationBy(observed: Observations, fits: readonly NumberFit[]): Explanation | undefined {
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

/** Looks for readings first, and then for one number, if they leave any output unexplained. */
export function explain(
  observed: Observations,
  wrongReadings: readonly RuleValues[],
  numbers: readonly SuspectNumber[],
): Explanation {
  const best = bestOf(readingsThatFit(observed, wrongReadings));
  const { mistake: readings, reproduced } = best[0]!;
  const mistakes = rivalsIn(best);
  const left = lightest(except(observed.cases, reproduced));
  if (left.length === 0) return { mistakes, reproduced, doubted: [] };

  // A reading that explains only some failures may be standing in for a number.
  const instead = Object.keys(readings).map((key) => {
    const others = omit(readings, key);
    const targets = lightest(except(reproduced, observed.reproducedBy(observed.under(others))));
    return { key, fits: new NumberSearch(observed, others).find(numbers, targets) };
  });
  const besides = mistakes.flatMap((mistake) => new NumberSearch(observed, mistake).find(numbers, left));
  const fits = bestOf([...instead.flatMap((one) => one.fits), ...besides]);
  // Of so many values one often fits the same cases by chance, so only one that explains more casts doubt.
  const doubted = instead
    .filter((one) => one.fits.some((fit) => fit.reproduced.length > reproduced.length))
    .map(({ key }) => key);
  // Beside an unknown mistake a number often fits by chance, and a search that was cut short may have missed a rival.
  const isComplete = observed.mayGoOn && fits[0]?.reproduced.length === observed.cases.length;
  return (isComplete ? explanationBy(observed, fits) : undefined) ?? { mistakes, reproduced, doubted };
}
