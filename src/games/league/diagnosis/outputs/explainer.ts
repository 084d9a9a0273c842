import type { DiagnoserSetup, Finding, OutputComparison, SuiteOutcome } from '../../../../core/diagnosis.ts';
import { distinct } from '../../../../core/lists.ts';
import type { RuleValue, RuleValues } from '../../../../core/rule-table.ts';
import { counted, quote } from '../../../../core/wording.ts';
import type { LeagueReference } from '../../assignment/reference.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import { describeChange } from '../advice.ts';
import type { Candidates } from '../candidates.ts';
import { describeSlip } from '../trace/log.ts';
import { Observations, playKnownCase, Replays, type KnownCase } from './replays.ts';
import { omit, searchRules, type BestHypotheses } from './search.ts';
import { findSlips, hasSlip, mendSlips, type Slip } from './slips.ts';

const MOST_DOUBTS_TOLD = 3;

/**
 * Looks for mistakes under which `sim` prints exactly what a program did on the suite. It needs no program, so it serves
 * recorded outputs too. It mends slips of text first, and then searches the rule table.
 */
export class OutputExplainer {
  /** In the suite's order, without the foreign cases. */
  private readonly cases: readonly KnownCase[];
  private readonly comparison: OutputComparison;
  private readonly replays: Replays;

  constructor(
    private readonly reference: LeagueReference,
    { cases, comparison }: DiagnoserSetup<LeagueInput>,
  ) {
    this.cases = cases
      .filter(({ isForeign }) => !isForeign)
      .map((one) => playKnownCase(reference, one, comparison));
    this.comparison = comparison;
    this.replays = new Replays(reference, comparison);
  }

  /** A slip of text is told wherever it is seen. Wrong rules are told only if they reproduce some wrong output. */
  explain({ passed, failed }: SuiteOutcome, candidates: Candidates): Finding[] {
    const wrong = new Map(
      failed.flatMap(({ name, output }) => (output === undefined ? [] : [[name, output]])),
    );
    if (!this.cases.some(({ name }) => wrong.has(name))) return [];

    const outputs = this.cases
      .filter(({ name }) => wrong.has(name) || passed.includes(name))
      .sort((a, b) => a.right.work - b.right.work)
      .map((known) => ({ known, right: known.output, printed: wrong.get(known.name) ?? known.output }));
    const slips = findSlips(outputs);
    const mended = outputs.map(({ known, printed }) => ({
      known,
      printed: this.comparison.normalise(mendSlips(printed, slips, this.comparison.isExact)),
    }));
    const observed = new Observations(this.replays, mended);
    const best = searchRules(observed, candidates);

    const reproduced = new Set(best.reproduced.map(({ known }) => known));
    const explained = this.cases.filter((known) => reproduced.has(known) && wrong.has(known.name));
    const cases = explained.map(({ name }) => name);
    const failedNames = this.cases.map(({ name }) => name).filter((name) => wrong.has(name));
    const ofText = slips.map((slip) =>
      describeTextSlip(
        slip,
        failedNames.filter((name) => hasSlip(wrong.get(name)!, slip)),
      ),
    );
    if (explained.length === 0) return ofText;
    const ofRules = this.describeRules(best, ofText.length > 0, (keys) =>
      listAffected(explained, observed, best.mistakes[0]!, keys),
    );
    return [...ofText, ...ofRules].map((finding) =>
      finding.kind === 'text' && !finding.cases.some((name) => cases.includes(name))
        ? finding
        : { ...finding, reproduces: { cases, sentence: finding.title } },
    );
  }

  /** Gives a finding for each rule on which all the best hypotheses agree, and one for all the rules in doubt. */
  private describeRules(
    { mistakes, doubted }: BestHypotheses,
    hasSlips: boolean,
    listCases: (keys: readonly string[]) => string[],
  ): Finding[] {
    const listValues = (key: string): RuleValue[] => mistakes.flatMap((mistake) => mistake[key] ?? []);
    const isCertain = (key: string): boolean =>
      !doubted.includes(key) && mistakes.every((mistake) => mistake[key] === mistakes[0]![key]);
    const keys = distinct(mistakes.flatMap((mistake) => Object.keys(mistake)));
    const findings = keys.filter(isCertain).map((key): Finding => {
      const change = describeChange(this.reference, { key, value: mistakes[0]![key]! });
      return {
        kind: 'rule',
        ...change,
        title: this.advise(key, listValues(key), true),
        cases: listCases([key]),
      };
    });
    const doubts = keys.filter((key) => !isCertain(key));
    if (doubts.length === 0) return findings;

    const advice = doubts.map((key) => this.advise(key, listValues(key), false));
    const title = describeDoubt(advice, hasSlips || findings.length > 0);
    const suspects = doubts
      .slice(0, MOST_DOUBTS_TOLD)
      .map((key) => this.reference.findRule(key).rule.description);
    const topic = `A mistake that the outputs leave in doubt. It may be in: ${suspects.join('; ')}.`;
    return [...findings, { kind: 'rule', title, topic, cases: listCases(doubts) }];
  }

  /** `values` are all the values of the key that fit the outputs. */
  private advise(key: string, values: readonly RuleValue[], isCertain: boolean): string {
    const { rule, right } = this.reference.findRule(key);
    if (rule.kind === 'choice')
      return distinct(values.map((value) => describeChange(this.reference, { key, value }).title)).join(' ');
    const [least, most] = [Math.min(...values.map(Number)), Math.max(...values.map(Number))];
    const advice = `${rule.description} should be ${right}`;
    if (isCertain) return `${advice}, not ${least}.`;
    return `${advice}; your outputs fit ${least === most ? least : `several values from ${least} to ${most}`}.`;
  }
}

/** Lists the cases that would go otherwise if these keys of a mistake were right. */
function listAffected(
  cases: readonly KnownCase[],
  observed: Observations,
  mistake: RuleValues,
  keys: readonly string[],
): string[] {
  const [play, playMended] = [observed.under(mistake), observed.under(keys.reduce(omit, mistake))];
  return cases.filter((known) => play(known) !== playMended(known)).map(({ name }) => name);
}

const describeTextSlip = ({ right, wrong, beside }: Slip, cases: readonly string[]): Finding => ({
  kind: 'text',
  title:
    `Your program prints ${quote(wrong)} where it should print ${quote(right)}` +
    `${beside === undefined ? '' : `, in lines with ${quote(beside)}`}.`,
  topic: `${describeSlip(right, wrong)}.`,
  cases,
});

/** `advice` has a sentence for each rule in doubt. */
function describeDoubt(advice: readonly string[], isBesideOthers: boolean): string {
  const [rules, them] = advice.length === 1 ? ['this rule', 'it'] : ['these rules', 'them'];
  const untold = advice.length - MOST_DOUBTS_TOLD;
  return [
    `Your outputs leave ${isBesideOthers ? 'another' : 'the'} mistake in doubt, so check ${rules} and the code that applies ${them}:`,
    ...advice.slice(0, MOST_DOUBTS_TOLD),
    ...(untold > 0 ? [`${counted(untold, 'more rule')} would fit as well.`] : []),
  ].join(' ');
}
