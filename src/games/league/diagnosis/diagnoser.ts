import type {
  Diagnoser,
  DiagnoserSetup,
  Finding,
  Interaction,
  ProbeReport,
  SuiteOutcome,
} from '../../../core/diagnosis.ts';
import { unlessRefused } from '../../../core/input-error.ts';
import { given } from '../../../core/lists.ts';
import type { RuleValues } from '../../../core/rule-table.ts';
import { counted, grouped } from '../../../core/wording.ts';
import { LeagueReference } from '../assignment/reference.ts';
import type { LeagueInput } from '../vocabulary.ts';
import { keepKeys, listCandidates, type Candidates } from './candidates.ts';
import type { FailedGame } from './causes/cases.ts';
import { describeUnexplained } from './causes/findings.ts';
import { OutputExplainer } from './outputs/explainer.ts';
import { Prober, type ProbeResults } from './prober.ts';

/**
 * Finds a League program's mistakes from two kinds of evidence: its answers to probes, which are tiny games made for the
 * purpose, and its outputs for the suite's own cases. Recorded outputs give only the second.
 */
export class LeagueDiagnoser implements Diagnoser {
  private readonly reference: LeagueReference;
  // Each takes a while to build, and a class may need only one of them.
  private builtCandidates: Candidates | undefined;
  private prober: Prober | undefined;
  private explainer: OutputExplainer | undefined;

  constructor(private readonly setup: DiagnoserSetup<LeagueInput>) {
    this.reference = new LeagueReference(setup.changes);
  }

  *explain(outcome: SuiteOutcome): Interaction<Finding[]> {
    if (!outcome.canRun) return this.searchOutputs(outcome, this.candidates);

    // A program may fail a foreign case by playing it just as `sim` does.
    const scripts = new Map(
      this.setup.cases.flatMap((one) => (one.isForeign ? [] : [[one.name, one.script]])),
    );
    const failed = outcome.failed
      .filter(({ name }) => scripts.has(name))
      .map((one) => ({ ...one, script: scripts.get(one.name)! }));
    const { findings, refutes, suspects, played, total } = yield* this.runProbes(failed);
    const reproduced = this.listReproduced(collectChanges(findings), failed);
    const isAllExplained = failed.every(
      ({ name, output }) => output === undefined || reproduced.includes(name),
    );
    // The probes notice a change of any rule. So if all were played, the outputs need only weigh the keys that fit them.
    const candidates = played === total ? keepKeys(this.candidates, suspects) : this.candidates;
    const fromOutputs = isAllExplained ? [] : this.searchOutputs(outcome, candidates);

    // Outputs can fit a change of the rules by chance, so a probe that the program plays right overrules them.
    const isTrusted = !Object.entries(collectChanges(fromOutputs)).some(([key, value]) =>
      refutes({ key, value }),
    );
    const addsCases = fromOutputs.some(
      ({ reproduces }) => (reproduces?.cases.length ?? 0) > reproduced.length,
    );
    const all =
      isTrusted && addsCases ? combine(findings, fromOutputs) : markReproducing(findings, reproduced);
    const left = failed.filter(({ name }) => all.every(({ cases }) => !cases.includes(name)));
    return [...all, ...describeUnexplained(this.reference, left)]
      .map(addView)
      .sort((a, b) => Number(!a.example) - Number(!b.example) || b.cases.length - a.cases.length);
  }

  *probe(): Interaction<ProbeReport> {
    const results = yield* this.runProbes([]);
    const { findings, canPlay, right, total } = results;
    const isRight = right === total && findings.length === 0;
    return { findings: findings.map(addView), canPlay, isRight, summary: summarise(results) };
  }

  private get candidates(): Candidates {
    return (this.builtCandidates ??= listCandidates(this.reference, this.setup.options));
  }

  private runProbes(failed: readonly FailedGame[]): Interaction<ProbeResults> {
    return (this.prober ??= new Prober(this.reference, this.candidates, this.setup)).probe(failed);
  }

  private searchOutputs(outcome: SuiteOutcome, candidates: Candidates): Finding[] {
    this.explainer ??= new OutputExplainer(this.reference, this.setup);
    return this.explainer.explain(outcome, candidates);
  }

  /** Lists the failed cases on which `sim`, with these rules wrong, prints what the program did. */
  private listReproduced(mistake: RuleValues, failed: readonly FailedGame[]): string[] {
    const { comparison } = this.setup;
    const mistaken = this.reference.withMistake(mistake);
    const isReproduced = ({ script, output }: FailedGame): boolean | undefined =>
      output !== undefined &&
      unlessRefused(() => comparison.normalise(mistaken.play(script)) === comparison.normalise(output));
    return failed.filter(isReproduced).map(({ name }) => name);
  }
}

const addView = <Some extends Finding>(finding: Some): Some => ({ ...finding, view: '--explain' });

const collectChanges = (findings: readonly Finding[]): RuleValues =>
  Object.fromEntries(findings.flatMap(({ set = {} }) => Object.entries(set)));

/** Marks the changes of the rules that play a part in the cases that they reproduce together. */
const markReproducing = (findings: readonly Finding[], cases: readonly string[]): Finding[] =>
  findings.map((finding) =>
    finding.set && finding.cases.some((name) => cases.includes(name))
      ? { ...finding, reproduces: { cases, sentence: finding.title } }
      : finding,
  );

/**
 * Whether a finding from probes and one from outputs are the same mistake. Outputs may leave the rule in doubt. That
 * finding is then matched with a mistake of logic that shows in all of its cases.
 */
function isSameMistake(probed: Finding, fromOutputs: Finding): boolean {
  const namesNoRule = ({ kind, set }: Finding): boolean => kind === 'rule' && !set;
  return namesNoRule(fromOutputs)
    ? namesNoRule(probed) && fromOutputs.cases.every((name) => probed.cases.includes(name))
    : probed.topic === fromOutputs.topic;
}

/** Gives one finding for each mistake. Where both kinds of evidence show it, the probes' finding has the example. */
function combine(probed: readonly Finding[], fromOutputs: readonly Finding[]): Finding[] {
  const findings = [...probed];
  for (const finding of fromOutputs) {
    const at = findings.findIndex((other) => !other.reproduces && isSameMistake(other, finding));
    if (at === -1) findings.push(finding);
    else findings[at] = { ...findings[at]!, reproduces: finding.reproduces };
  }
  return findings;
}

function summarise({ findings, played, right, total }: ProbeResults): string[] {
  const games = counted(total, 'tiny game');
  if (findings.length === 0 && right === total)
    return [
      `The program played all ${games} right.`,
      'They show nothing of large games, or of the rules that the statement leaves open.',
    ];
  return given(
    findings.length === 0
      ? `The program played only ${grouped(right)} of ${games} right, and no cause was found.`
      : `${counted(findings.length, 'mistake')} found in ${games}.`,
    played < total ? `It did not get through ${grouped(total - played)} of them.` : undefined,
    findings.length > 0
      ? 'One mistake can hide another, so run this again once these are mended.'
      : undefined,
  );
}
