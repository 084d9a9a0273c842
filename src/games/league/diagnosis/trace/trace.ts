import { capitalised } from '../../../../core/wording.ts';
import type { LeagueReference } from '../../assignment/reference.ts';
import type { LeagueInput } from '../../vocabulary.ts';
import { compareLogs, listSlipSteps, listLineSteps, type LineFault } from './log.ts';
import {
  compareResults,
  parseHeroIds,
  parseNumbers,
  readOutput,
  type FieldDifference,
  type ParsedOutput,
} from './output.ts';
import type { RecordPool } from './pool.ts';
import { recordGame, type GameRecord } from './record.ts';
import { FIELDS, type ResultField, type HeroStep, type TraceStep } from './recorder.ts';

/** One thing that is wrong in an output, and is not merely the result of another that can be seen there. */
export interface OutputFault {
  /** Names the wrong field or line. It is the same under any rules. */
  readonly key: string;
  /** The id of the hero whose result is wrong. A wrong line has none. */
  readonly hero?: number;
  /** The steps that set the wrong value. */
  readonly steps: readonly TraceStep[];
  /** The `steps` that simpler probes do not test. They are the first to be suspected. */
  readonly blamed: readonly TraceStep[];
  /** The `steps`, and the earlier steps that led to them and that no output shows to be right. */
  readonly causes: readonly TraceStep[];
  /** The right line and the program's. Either is undefined if its output has no such line. */
  readonly expected: string | undefined;
  readonly actual: string | undefined;
  /** The difference in words, such as `Knight 1: HP 216, yours 300`. */
  readonly note?: string | undefined;
  /** True if the difference is as small as an error of rounding. */
  readonly isSlight?: boolean;
}

/** The hero whose result is wrong, or those that the wrong line names. */
export const listHeroes = ({ hero, expected, actual }: OutputFault): number[] =>
  hero === undefined ? parseHeroIds(expected ?? actual ?? '') : [hero];

export interface Examination {
  readonly faults: readonly OutputFault[];
  /** The steps that the output shows to be right. */
  readonly passed: readonly TraceStep[];
  /** True if the game ends in the right state, whatever its text. A longer game that begins with it can then be judged. */
  readonly isOnTrack: boolean;
}

/** Something wrong in an output, wherever in the game it comes from. */
export interface Deviation {
  /** The heroes whose result, or whose line of the log, is wrong. */
  readonly heroes: readonly number[];
  /** The step of a wrong line. A wrong result has none. */
  readonly lineStep?: TraceStep;
  /** True if only the line's words are wrong, so that no other mistake can be behind it. */
  readonly isSlip?: boolean | undefined;
  /** Describes the deviation as a fault of the game's last part. */
  readonly toFault: () => OutputFault;
}

const INCOMPLETE: TraceStep = {
  kind: 'text',
  subject: {
    words: 'The output lacks a readable result line for some hero',
    rule: 'The output ends with a line for each hero: its letter, and then "dead" or its level, XP, HP, row and column.',
  },
  conditions: [],
};

const UNLOGGED: TraceStep = {
  kind: 'text',
  subject: {
    words: 'The output has no log of the rounds, as if this were stage 1',
    rule: "Stage 2 adds strategies, angels and the Great Magician's log, which comes before the results.",
  },
  conditions: [],
};

const rankField = ({ field }: { readonly field: ResultField }): number => FIELDS.indexOf(field);

/**
 * Picks the steps to suspect first. Effects and strategies have probes without a fight, so after a fight the attacks
 * are suspected.
 */
function blamed(steps: readonly HeroStep[], isSlight: boolean): readonly HeroStep[] {
  const decisive = steps.filter(({ isLifeOrDeath }) => isLifeOrDeath);
  if (decisive.length > 0 && !isSlight) return decisive;
  const attacks = steps.filter(({ source, isLifeOrDeath }) => source && !isLifeOrDeath);
  return attacks.length > 0 ? attacks : steps.filter(({ isIdle }, at) => at === 0 || !(isSlight || isIdle));
}

/** Traces a probe, for `examine`. Most of a probe is angels that its parents have tested, so their steps are left out. */
export function traceGame(
  { rules, rulebook }: LeagueReference,
  script: LeagueInput,
  pool?: RecordPool,
): Trace {
  const record = recordGame(script, rules, rulebook, false);
  return new Trace(script, pool?.compact(record) ?? record);
}

/** Traces every step of a game, for `listDeviations`. */
export const traceWholeGame = ({ rules, rulebook }: LeagueReference, script: LeagueInput): Trace =>
  new Trace(script, recordGame(script, rules, rulebook, true));

/** A game as a right program plays it, step by step. */
export class Trace {
  /** What happens in each part of the game, in words to follow "when". */
  readonly events: GameRecord['events'];
  readonly allEvents: ReadonlySet<string>;
  readonly steps: readonly HeroStep[];
  readonly lastPart: number;
  readonly lastSteps: readonly HeroStep[];
  /** Most programs play most probes right, so the examination of the right output is kept. */
  private flawless: Examination | undefined;

  constructor(
    private readonly input: LeagueInput,
    private readonly record: GameRecord,
  ) {
    this.events = record.events;
    this.allEvents = new Set(record.events.flat());
    this.steps = record.steps;
    this.lastPart = record.events.length - 1;
    this.lastSteps = record.steps.filter(({ part }) => part === this.lastPart);
  }

  /** Judges the game's last part, given that the program has played the earlier parts right. */
  examine(text: string): Examination {
    return this.isRightOutput(text) ? (this.flawless ??= this.examineAfresh(text)) : this.examineAfresh(text);
  }

  private examineAfresh(text: string): Examination {
    const { log, results } = this.record;
    const output = readOutput(text, results.length);
    if (!output || this.isUnlogged(output))
      return { faults: [this.buildOutputFault(output)], passed: [], isOnTrack: false };
    const differences = this.listDifferences(output);
    const rank = Math.min(...differences.map(rankField));
    const first = differences.filter((difference) => rankField(difference) === rank);
    const isSpoilt = (step: HeroStep): boolean =>
      rankField(step) > rank ||
      first.some(({ hero, field, isOfLife }) => hero === step.hero && (field === step.field || isOfLife));
    const passed: TraceStep[] = this.lastSteps.filter((step) => !step.isMasked && !isSpoilt(step));
    const faults = first.map((difference) => this.buildFieldFault(difference, output, passed));
    if (differences.length > 0) return { faults, passed, isOnTrack: false };

    const wrongLines = this.listWrongLines(output);
    const rightLines = log.filter(
      (line) => line.part === this.lastPart && !wrongLines.some(({ expected }) => expected === line),
    );
    return {
      faults: wrongLines
        .filter(({ expected, isSlip }) => isSlip ?? (expected?.part ?? this.lastPart) === this.lastPart)
        .map((line) => this.buildLineFault(line, passed, wrongLines)),
      passed: [...passed, ...listLineSteps(rightLines)],
      isOnTrack: true,
    };
  }

  /** Lists all that is wrong in an output: first the results, in the order in which one spoils the next, and then the lines. */
  listDeviations(text: string): Deviation[] {
    const output = readOutput(text, this.record.results.length);
    if (!output || this.isUnlogged(output)) {
      const fault = this.buildOutputFault(output);
      return [{ heroes: [], lineStep: fault.steps[0]!, isSlip: true, toFault: () => fault }];
    }
    const ofResults = this.listDifferences(output)
      .sort((a, b) => rankField(a) - rankField(b))
      .map((difference) => ({
        heroes: [difference.hero],
        toFault: () => this.buildFieldFault(difference, output, []),
      }));
    const ofLines = this.listWrongLines(output).map((line) => ({
      heroes: line.isSlip ? [] : parseHeroIds(line.expected?.text ?? line.actual!),
      lineStep: line.step,
      isSlip: line.isSlip,
      toFault: () => this.buildLineFault(line, [], [line]),
    }));
    return [...ofResults, ...ofLines];
  }

  /** Lists the steps of these heroes, and those of each hero that they met, up to the meeting. The latest come first. */
  listStepsLeadingTo(heroes: readonly number[]): HeroStep[] {
    const { steps } = this.record;
    const until = new Map(heroes.map((hero) => [hero, steps.length]));
    const leading: HeroStep[] = [];
    for (let at = steps.length - 1; at >= 0; at--) {
      const step = steps[at]!;
      if (at >= (until.get(step.hero) ?? 0)) continue;
      leading.push(step);
      const { source } = step;
      if (source) until.set(source.hero, Math.max(source.steps, until.get(source.hero) ?? 0));
    }
    return leading;
  }

  /**
   * Lists the other steps that can go wrong at these heroes' cost: their own attacks, which decide whether they kill, and
   * any hero's moves, which can bring about a fight.
   */
  listStepsAround(heroes: readonly number[]): HeroStep[] {
    return this.steps.filter(
      ({ field, source }) => field === 'cell' || (source && heroes.includes(source.hero)),
    );
  }

  /** Whether the HP that a step sets is lost by the end of the game, as it is to a new level. */
  isOverwritten({ hero, field, part, isMasked, isLifeOrDeath }: HeroStep): boolean {
    const overwrites = (later: HeroStep): boolean =>
      later.hero === hero && later.part > part && (later.field === 'refill' || later.isMasked === true);
    return isMasked === true || (field === 'hp' && !isLifeOrDeath && this.record.steps.some(overwrites));
  }

  /** Whether a text has just the right lines, apart from empty ones. */
  private isRightOutput(text: string): boolean {
    let at = 0;
    function comesNext(line: string): boolean {
      if (!text.startsWith(line, at)) return false;
      const end = (at += line.length);
      while (text[at] === '\n') at++;
      return at > end || at === text.length;
    }
    const { log, results } = this.record;
    return log.every((line) => comesNext(line.text)) && results.every(comesNext) && at === text.length;
  }

  private buildOutputFault(output: ParsedOutput | undefined): OutputFault {
    const steps = [output ? UNLOGGED : INCOMPLETE];
    const expected = output ? this.record.log[0]!.text : this.record.results.at(-1);
    return { key: 'output', steps, blamed: steps, causes: steps, expected, actual: undefined };
  }

  private isUnlogged({ log }: ParsedOutput): boolean {
    return log.length === 0 && this.record.log.length > 0;
  }

  private listDifferences({ results }: ParsedOutput): FieldDifference[] {
    return this.record.results.flatMap((expected, hero) => {
      if (expected === results[hero]) return [];
      const isRefilled = this.lastSteps.some((step) => step.hero === hero && step.field === 'refill');
      return compareResults(hero, expected, results[hero]!, isRefilled);
    });
  }

  private listWrongLines({ log, results }: ParsedOutput): LineFault[] {
    const slips = this.record.results.flatMap((text, hero) => {
      const actual = results[hero]!;
      if (text === actual || parseNumbers(text).length !== parseNumbers(actual).length) return [];
      const expected = { text, part: this.lastPart };
      return listSlipSteps(text, actual).map((step) => ({ step, expected, actual, isSlip: true }));
    });
    const isRight =
      log.length === this.record.log.length && this.record.log.every(({ text }, at) => text === log[at]);
    return [...(isRight ? [] : compareLogs(this.record.log, log)), ...slips];
  }

  private buildFieldFault(
    { hero, field, note, isOfLife, isSlight = false }: FieldDifference,
    { results }: ParsedOutput,
    passed: readonly TraceStep[],
  ): OutputFault {
    const steps = this.lastSteps.filter(
      (step) => step.hero === hero && step.field === field && (isOfLife ?? !step.isLifeOrDeath),
    );
    // In a run of angels, the level that one brings comes before the XP of the next.
    const last = steps.length > 0 ? this.lastSteps.indexOf(steps.at(-1)!) : 0;
    const comesFirst = (step: HeroStep): boolean => this.lastSteps.indexOf(step) < last;
    return {
      key: `${field === 'refill' ? 'hp' : field} ${hero}`,
      hero,
      steps,
      blamed: blamed(steps, isSlight),
      causes: this.listUnseenCauses([hero], passed).filter(
        (step) => comesFirst(step) || rankField(step) <= rankField({ field }),
      ),
      expected: this.record.results[hero],
      actual: results[hero],
      note: `${capitalised(this.input.heroes[hero]!.class)} ${hero}: ${note}`,
      isSlight,
    };
  }

  /** One mistake may spoil several lines, as a needless visit does, so each is a cause of the later ones. */
  private buildLineFault(
    fault: LineFault,
    passed: readonly TraceStep[],
    all: readonly LineFault[],
  ): OutputFault {
    const { step, expected, actual, isSlip, note } = fault;
    const earlier = all
      .slice(0, all.indexOf(fault))
      .flatMap((other) => (other.isSlip || !other.expected !== !expected ? [] : other.step));
    const line = expected?.text ?? actual!;
    const causes = [
      step,
      ...(isSlip ? [] : [...earlier, ...this.listUnseenCauses(parseHeroIds(line), passed)]),
    ];
    return {
      key: `${step.subject.words}: ${line}`,
      steps: [step],
      blamed: [step],
      causes,
      expected: expected?.text,
      actual,
      note,
    };
  }

  /**
   * Lists the steps behind these heroes that no output shows to be right. Any hero's move counts, since a wrong one may
   * bring about a fight.
   */
  private listUnseenCauses(heroes: readonly number[], passed: readonly TraceStep[]): HeroStep[] {
    const moves = this.lastSteps.filter(({ field }) => field === 'cell');
    return [...this.listStepsLeadingTo(heroes), ...moves].filter((step) =>
      step.part === this.lastPart ? !passed.includes(step) : step.isMasked,
    );
  }
}
